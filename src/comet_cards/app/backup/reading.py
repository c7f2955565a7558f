"""Reading a backup, with every deal and move checked. Each line is read by itself, so damage to one costs no other."""

import base64
import codecs
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field, TypeAdapter

from comet_cards.app.backup.course import Course, course_of
from comet_cards.app.backup.format import (
    FORMAT,
    MAX_BACKUP_BYTES,
    MAX_JSON_PARTS,
    VERSION,
    Header,
    Line,
    MatchLine,
    PadLine,
    TryLine,
    check_line,
)
from comet_cards.app.pads.document import parse_pad
from comet_cards.app.tries import check_try
from comet_cards.duplicate.deal_set import deal_set
from comet_cards.game import CometError, Match
from comet_cards.game.text import message_of, t, tn
from comet_cards.records.errors import RecordError, newer_version
from comet_cards.records.files import check_json_parts, check_size, encoding_of
from comet_cards.records.reading import parse_record
from comet_cards.records.writing import record_text
from comet_cards.storage.summary import summary_text
from comet_cards.storage.tables import parse_state
from comet_cards.table.credit import rounds_of
from comet_cards.table.state import Seat, Table

MAX_DAMAGED_LINES = 20_000
_NAMED_LINES = 5
_RUBBISH_LINES = 100
_OPENING = 4000
_TEXT = re.compile(rb"[^\s\0\x1a][^\r\n\0\x1a]*")
"""A line without its end. Zeros end one too, since they may have taken the place of its end."""
_LINES: TypeAdapter[Line] = TypeAdapter(Annotated[Line, Field(discriminator="kind")])


@dataclass(frozen=True, slots=True)
class CheckedMatch:
    """It holds no rounds, since thousands of them would make each garbage collection hold up every table."""

    line: MatchLine
    summary: str
    course: Course
    table: Table | None
    """Its people have no device yet."""


@dataclass(slots=True)
class Backup:
    browser: dict[str, str] = field(default_factory=dict)
    matches: list[CheckedMatch] = field(default_factory=list)
    pads: list[PadLine] = field(default_factory=list)
    tries: list[TryLine] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def read_backup(data: bytes, encoding: str | None = None) -> Backup:
    check_size(data, MAX_BACKUP_BYTES, t("backup"))
    if (encoding := encoding or encoding_of(data[:_OPENING])).startswith("utf-16"):  # As an editor may save it.
        data = data.decode(encoding, "replace").encode()
    backup, header, read = Backup(), None, 0
    damaged: list[tuple[int, str]] = []
    for index, (number, text) in enumerate(_numbered_lines(data)):
        if index == 0 and (header := _header(text)):
            continue
        try:
            _add(backup, _LINES.validate_json(check_line(text)))
            read += 1
        except ValueError as error:
            damaged.append((number, message_of(error) if isinstance(error, CometError) else t("it is damaged")))
            if len(damaged) > MAX_DAMAGED_LINES:
                break
    if not header and not read:
        raise RecordError(t("it is not a backup that Comet saved"))
    if len(damaged) > (MAX_DAMAGED_LINES if read else _RUBBISH_LINES):
        raise RecordError(t("it is too damaged to be restored"))
    backup.browser = header.browser if header else {}
    backup.problems = _problems(header, read, damaged, ends_whole=data[-100:].rstrip().endswith(b"}"))
    return backup


def _numbered_lines(data: bytes) -> Iterator[tuple[int, bytes]]:
    number, counted = 1, len(codecs.BOM_UTF8) if data.startswith(codecs.BOM_UTF8) else 0
    for found in _TEXT.finditer(data, counted):
        number += data.count(b"\n", counted, found.start()) or data.count(b"\r", counted, found.start())
        counted = found.end()
        yield number, found[0]


def _header(text: bytes) -> Header | None:
    """None if the line is damaged, or is no header."""
    version = VERSION
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        document = json.loads(check_line(text).decode())
        if document["format"] == FORMAT and (version := document["version"]) <= VERSION:
            return Header.model_validate_json(text)
    if isinstance(version, int) and version > VERSION:
        raise newer_version(version, VERSION)
    return None


def _problems(header: Header | None, read: int, damaged: list[tuple[int, str]], *, ends_whole: bool) -> list[str]:
    """What was not read, and why. Only the first few lines are named."""
    missing = header.lines - read if header else 0
    is_cut = missing > 0 and not (damaged and ends_whole)
    if is_cut and not ends_whole:
        damaged = damaged[:-1]
    damaged = list(dict(damaged).items())  # Zeros cut one line into several pieces.
    named = damaged[:_NAMED_LINES]
    problems: list[str] = [
        t("line {number} was left out: {cause}", number=number, cause=cause) for number, cause in named
    ]
    if more := max(len(damaged), 0 if is_cut else missing) - len(named):
        problems.append(
            tn("{count} more line is damaged or missing", "{count} more lines are damaged or missing", more)
        )
    if is_cut:
        problems.append(t("the file is cut short, so only what comes before the cut was restored"))
    if header is None:
        problems.append(t("the start of the file is damaged, so more may be missing"))
    elif header.left_out.rest:
        problems.append(t("this backup goes on in another file, so restore that one too"))
    return problems


def _add(backup: Backup, line: Line) -> None:
    match line:
        case MatchLine():
            backup.matches.append(_checked(line))
        case PadLine():
            check_json_parts(line.document.encode(), MAX_JSON_PARTS)
            parse_pad(line.code, "", line.document)
            backup.pads.append(line)
        case TryLine():
            check_try(line.first_try)
            backup.tries.append(line)


def _checked(line: MatchLine) -> CheckedMatch:
    match = parse_record(line.record if line.table is None else base64.b64decode(line.record).decode(), limited=False)
    if line.seat is not None:
        match.rules.check_seat(line.seat)
    table = None
    if line.table is not None:
        check_json_parts(line.table.encode(), MAX_JSON_PARTS)
        table = parse_state("", line.id, line.table)
        if table.rules != match.rules or len(table.seats) != match.rules.players:
            raise RecordError(t("it is damaged"))
        if table.duplicate is not None and deal_set(table.duplicate).rules != match.rules:
            raise RecordError(t("it is damaged"))
        table = replace(table, seats=_seats(match, table))
    course = course_of(match)
    played = rounds_of(match, line.seat) if line.played is None and line.seat is not None else line.played or ()
    places = {
        name: tuple(row for row in rows if row[0] < course.finished_rounds and row[1] < match.rules.players)
        for name, rows in (("played", played), ("reviews", line.reviews))
    }
    tidied = line.model_copy(update={"record": record_text(match, one_line=True), **places})
    return CheckedMatch(tidied, summary_text(match), course, table)


def _seats(match: Match, table: Table) -> tuple[Seat, ...]:
    """Who sits where is taken from the record, which has been checked. Only a person's preferences are the table's."""
    seats = []
    for number, (owner, seat) in enumerate(zip(match.owners, table.seats, strict=True)):
        bot, device = match.mover(number, len(match.rounds), 0).bot, None if owner.bot else ""
        seats.append(Seat(owner.name, device, bot, pile=seat.pile, autoplay=seat.autoplay, covered=seat.covered))
    return tuple(seats)
