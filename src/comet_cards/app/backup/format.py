"""The backup file: JSON Lines, with a header and then one thing a line. docs/operators/hosting.md describes it."""

from typing import Annotated, Final, Literal

from pydantic import BaseModel, ConfigDict, Field

from comet_cards.bots.lessons import IdeaKey
from comet_cards.game.text import t
from comet_cards.records.errors import RecordError
from comet_cards.records.files import check_json_parts
from comet_cards.storage.duplicate import StoredTry
from comet_cards.wire import SeatNumber

FORMAT: Final = "comet-backup"
VERSION: Final = 2
MAX_BACKUP_BYTES = 50_000_000
MAX_LINE_BYTES = 3_000_000
MAX_JSON_PARTS = 80_000

Kept = Annotated[dict[str, Annotated[str, Field(max_length=200_000)]], Field(max_length=20)]
"""What the browser itself stores, which only the pages understand."""
Time = Annotated[float, Field(ge=0, le=1e11)]
Place = tuple[float, str]
"""A thing's time and name. Things are saved in that order, the latest first."""
_Count = Annotated[int, Field(ge=0, le=10**9)]
_Points = Annotated[float, Field(ge=-1e6, le=1e6)]
_Comparison = tuple[_Points, _Points, _Points, _Points, _Points]
Reviews = Annotated[
    tuple[tuple[_Count, SeatNumber, _Count, _Points, _Comparison, dict[IdeaKey, _Points] | None], ...],
    Field(fail_fast=True),
]
"""For each reviewed round, its index, the seat, and the fields of `storage.reviews.RoundCost`."""


class _Line(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class LeftOut(_Line):
    unreadable: _Count = 0
    """How many things are missing, or not whole, because they are damaged or too long for a line."""
    in_play: _Count = 0
    """How many matches lack their round in play, since another device has a hand in it."""
    rest: Place | None = None
    """Where the next file begins, if this one is full."""


class Header(_Line):
    format: Literal["comet-backup"] = FORMAT
    version: Literal[1, 2] = VERSION
    lines: _Count
    """How many follow, so that a file that is cut short is noticed."""
    browser: Kept
    left_out: LeftOut = LeftOut()


class MatchLine(_Line):
    kind: Literal["match"] = "match"
    id: Annotated[str, Field(pattern=r"^[0-9a-z]{5,32}(-[0-9a-f]{8})?$")]
    seat: SeatNumber | None
    updated: Time
    record: str
    """In Base64 if there is a `table`, so that opening the file shows no hand in play."""
    table: str | None
    """The stored state of its table, if the match can be played on."""
    played: Annotated[tuple[tuple[_Count, SeatNumber], ...], Field(fail_fast=True)] | None = None
    """The index and seat of each round that the device played. Version 1 has only `seat`."""
    reviews: Reviews = ()


class PadLine(_Line):
    kind: Literal["pad"] = "pad"
    code: Annotated[str, Field(pattern=r"^[A-Z]{6}$")]
    updated: Time
    document: Annotated[str, Field(max_length=400_000)]


class TryLine(_Line):
    kind: Literal["try"] = "try"
    first_try: StoredTry
    counts: bool = True
    """False if it parted from the try that counts."""


Line = MatchLine | PadLine | TryLine


def first_id(match_id: str) -> str:
    """The id that a match began with. A copy that is restored beside it has that id, a dash and more."""
    return match_id.partition("-")[0]


def check_line(text: bytes) -> bytes:
    """Refuse a line that could not be read in little memory."""
    if len(text) > MAX_LINE_BYTES:
        raise RecordError(t("it is longer than the limit of {limit} MB", limit=MAX_LINE_BYTES // 1_000_000))
    check_json_parts(text, MAX_JSON_PARTS)
    return text


def line_bytes(line: Header | Line) -> bytes:
    return check_line(line.model_dump_json().encode() + b"\n")
