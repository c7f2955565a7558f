"""The backup file: JSON Lines, with a header and then one thing a line. docs/hosts/hosting.md describes it."""

import base64
import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from comet_cards.app.pads.document import parse_pad
from comet_cards.app.pads.pad import Pad
from comet_cards.app.tries import check_try
from comet_cards.duplicate.deal_set import deal_set
from comet_cards.game import CometError, Match
from comet_cards.game.text import message_of, t
from comet_cards.records.errors import RecordError, newer_version
from comet_cards.records.files import check_size, decode
from comet_cards.records.reading import parse_record
from comet_cards.records.writing import record_text
from comet_cards.storage.duplicate import StoredTry, Try
from comet_cards.storage.summary import summary_text
from comet_cards.storage.tables import parse_state
from comet_cards.table.state import Seat, Table
from comet_cards.table.wire import SeatNumber

FORMAT = "comet-backup"
VERSION = 1
MAX_BACKUP_BYTES = 50_000_000
MAX_PROBLEMS = 100

Kept = Annotated[dict[str, Annotated[str, Field(max_length=200_000)]], Field(max_length=20)]
"""What the browser itself stores, which only the pages understand."""
Time = Annotated[float, Field(ge=0, le=1e11)]


class _Line(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Header(_Line):
    format: Literal["comet-backup"] = "comet-backup"
    version: Literal[1] = 1
    lines: int
    """How many follow, so that a file that is cut short is noticed."""
    browser: Kept


class MatchLine(_Line):
    kind: Literal["match"] = "match"
    id: Annotated[str, Field(pattern=r"^[0-9a-z]{5,32}$")]
    seat: SeatNumber | None
    updated: Time
    record: str
    """In Base64 if there is a `table`, so that opening the file shows no hand in play."""
    table: str | None
    """The stored state of its table, if the match can be played on."""


class PadLine(_Line):
    kind: Literal["pad"] = "pad"
    code: Annotated[str, Field(pattern=r"^[A-Z]{6}$")]
    updated: Time
    document: str


class TryLine(_Line):
    kind: Literal["try"] = "try"
    first_try: StoredTry


Line = MatchLine | PadLine | TryLine
_LINES: TypeAdapter[Line] = TypeAdapter(Annotated[Line, Field(discriminator="kind")])


@dataclass(frozen=True, slots=True)
class CheckedMatch:
    """It holds no rounds, since thousands of them would make each garbage collection hold up every table."""

    line: MatchLine
    summary: str
    table: Table | None
    """Its people have no device yet."""


@dataclass(slots=True)
class Backup:
    browser: dict[str, str]
    matches: list[CheckedMatch] = field(default_factory=list)
    pads: list[tuple[PadLine, Pad]] = field(default_factory=list)
    tries: list[Try] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def first_id(match_id: str) -> str:
    """A match that another device has on the same host is restored as a copy, whose id is this and a dash and more."""
    return match_id.partition("-")[0]


def backup_bytes(browser: dict[str, str], lines: Sequence[Line]) -> bytes:
    header = Header(lines=len(lines), browser=browser)
    return "".join(f"{line.model_dump_json()}\n" for line in (header, *lines)).encode()


def read_backup(data: bytes) -> Backup:
    """Every deal and move is checked. A line that cannot be read is reported, and costs no other."""
    check_size(data, MAX_BACKUP_BYTES, t("backup"))
    if b"\0" not in data and not data.rstrip().endswith(b"}"):  # Cut short, perhaps within a letter.
        data = data[: data.rfind(b"\n") + 1]
    texts = decode(data).replace("\r\n", "\n").replace("\r", "\n").strip("\ufeff\x1a").split("\n")
    numbered = ((number, text) for number, text in enumerate(texts, 1) if text.strip())
    header, found = _header(next(numbered, (0, ""))[1]), 0
    backup = Backup(header.browser)
    for number, text in numbered:
        found += 1
        try:
            _add(backup, _LINES.validate_json(text))
        except ValueError as error:
            cause = message_of(error) if isinstance(error, CometError) else t("it is damaged")
            backup.problems.append(t("line {number} was left out: {cause}", number=number, cause=cause))
            if len(backup.problems) == MAX_PROBLEMS:
                raise RecordError(t("it is too damaged to be restored")) from error
    if found < header.lines:
        backup.problems.append(t("the file is cut short, so only what comes before the cut was restored"))
    return backup


def _header(text: str) -> Header:
    try:
        document = json.loads(text)
        if document["format"] != FORMAT:
            raise ValueError("another format")
        if (version := document["version"]) <= VERSION:
            return Header.model_validate_json(text)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise RecordError(t("it is not a backup that Comet saved")) from error
    raise newer_version(version, VERSION)


def _add(backup: Backup, line: Line) -> None:
    match line:
        case MatchLine():
            backup.matches.append(_checked(line))
        case PadLine():
            backup.pads.append((line, parse_pad(line.code, "", line.document)))
        case TryLine():
            check_try(line.first_try)
            backup.tries.append(line.first_try)


def _checked(line: MatchLine) -> CheckedMatch:
    match = parse_record(line.record if line.table is None else base64.b64decode(line.record), limited=False)
    if line.seat is not None:
        match.rules.check_seat(line.seat)
    table = None if line.table is None else parse_state("", line.id, line.table)
    if table and (table.rules != match.rules or len(table.seats) != match.rules.players):
        raise RecordError(t("it is damaged"))
    if table and table.duplicate is not None and deal_set(table.duplicate).rules != match.rules:
        raise RecordError(t("it is damaged"))
    tidied = line.model_copy(update={"record": record_text(match, one_line=True)})
    return CheckedMatch(tidied, summary_text(match), table and replace(table, seats=_seats(match, table)))


def _seats(match: Match, table: Table) -> tuple[Seat, ...]:
    """Who sits where is taken from the record, which has been checked. Only a person's preferences are the table's."""
    seats = []
    for number, (owner, seat) in enumerate(zip(match.owners, table.seats, strict=True)):
        bot, device = match.mover(number, len(match.rounds), 0).bot, None if owner.bot else ""
        seats.append(Seat(owner.name, device, bot, pile=seat.pile, autoplay=seat.autoplay, covered=seat.covered))
    return tuple(seats)
