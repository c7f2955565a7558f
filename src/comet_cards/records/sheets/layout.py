"""Finding a sheet's separator, its header row and its players' columns."""

import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from comet_cards.game.players import check_distinct, clean_name
from comet_cards.game.rules import MAX_PLAYERS, MIN_PLAYERS
from comet_cards.game.text import t
from comet_cards.records.errors import RecordError, at
from comet_cards.records.sheets.cells import Heading, folded, hand_in, heading_of, holds_cards, read_name
from comet_cards.records.sheets.languages import in_english
from comet_cards.records.sheets.rows import SEPARATORS, Row, column_letters, split_rows
from comet_cards.records.sheets.version import is_version_row, read_version_row

_ROWS_EXAMINED = 30
_ONE_QUOTED_CELL = re.compile(r'"(?:[^"]|"")*"')
_SEP_LINE = re.compile(r'\A\s*"?sep=([^\w"\r\n])', re.IGNORECASE)


@dataclass(frozen=True)
class Layout:
    text: str
    separator: str
    header: Row
    version_row: Row | None
    multilingual: bool
    """Whether words of other languages than English are understood."""

    @cached_property
    def headings(self) -> dict[int, Heading]:
        """The columns that are headed, but not by a player."""
        headings = _headings(self.header)
        if self.multilingual:
            top = [in_english(row) for row in _top_rows(self.text, self.separator) if row.number > self.header.number]
            for column, kind in _headings(in_english(self.header)).items():
                plays = any(row[column].lower() == "out" or holds_cards(row[column]) for row in top)
                if not plays and not (kind == "round" and kind in headings.values()):  # Ronda may be a player.
                    headings[column] = kind
        return dict(sorted(headings.items()))

    @cached_property
    def columns(self) -> tuple[int, ...]:
        """Each seat's column."""
        return tuple(column for column in self.header.filled if column not in self.headings)

    @cached_property
    def names(self) -> tuple[str, ...]:
        if not MIN_PLAYERS <= len(self.columns) <= MAX_PLAYERS:
            raise self.header.error(
                t(
                    "the header must name {least} to {most} players, not {number}; "
                    "other columns are headed Round, Date or Notes",
                    least=MIN_PLAYERS,
                    most=MAX_PLAYERS,
                    number=len(self.columns),
                )
            )
        names = []
        for column in self.columns:
            with at(self.header.place(column)):
                names.append(clean_name(read_name(self.header[column])))
                check_distinct(names)
        return tuple(names)

    def body(self) -> Iterator[Row]:
        rows = (row for row in split_rows(self.text, self.separator) if row.number > self.header.number)
        return map(in_english, rows) if self.multilingual else rows

    def label(self, row: Row) -> str:
        """What a row has in the Round column, or in an unheaded first column."""
        rounds = (column for column, kind in self.headings.items() if kind == "round")
        column = next(rounds, None if self.header[0] else 0)
        return "" if column is None else row[column]

    def place(self, row: Row, seat: int) -> str:
        return row.place(self.columns[seat], self.names[seat])

    def place_of_hands(self, row: Row) -> str:
        first, last = column_letters(self.columns[0]), column_letters(self.columns[-1])
        return t("row {row}, columns {first} to {last}", row=row.number, first=first, last=last)


def find_layout(text: str, *, multilingual: bool) -> Layout:
    """Try each separator, and take the one under which the top of the sheet makes most sense."""
    declared = _SEP_LINE.match(text)
    found = []
    for separator in dict.fromkeys((declared[1] if declared else "") + SEPARATORS):
        top = _top_rows(text, separator)
        version_row = next(filter(is_version_row, top), None)
        if version_row:
            read_version_row(version_row)  # A newer version may have any layout, and must be refused as newer.
        written = {row.number: row for row in top if not is_version_row(row) and not _SEP_LINE.match(row[0])}
        rows = [in_english(row) if multilingual else row for row in written.values()]
        if header := _header(rows):
            layout = Layout(text, separator, written[header.number], version_row, multilingual)
            found.append((_sense(layout, rows), layout))
    if not found:
        raise RecordError(t("no header row names the players: start with a row like Round,North,East"))
    return max(found, key=lambda scored: scored[0])[1]


def unwrapped(text: str) -> str:
    """A spreadsheet that expected semicolons puts each line in one cell, and may save that cell in quotes."""
    lines = [line.rstrip(";") for line in text.splitlines()]
    wrapped = [line for line in lines if line.startswith('"')]
    if not wrapped or not all(map(_ONE_QUOTED_CELL.fullmatch, wrapped)):
        return text
    inside = "\n".join(line[1:-1].replace('""', '"') if line.startswith('"') else line for line in lines)
    return inside if any(re.match('"(round|comet-sheet),', line, re.IGNORECASE) for line in wrapped) else text


def _headings(header: Row) -> dict[int, Heading]:
    return {column: kind for column, cell in header.filled.items() if (kind := heading_of(cell))}


def _top_rows(text: str, separator: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(RecordError):  # If this is the sheet's separator, reading the rounds meets the fault again.
        rows.extend(itertools.islice(split_rows(text, separator), _ROWS_EXAMINED))
    return rows


def _header(rows: Sequence[Row]) -> Row | None:
    """Of the rows above the first round, the one most like a header. Of equals the last, as titles come first."""
    best: tuple[tuple[bool, int], Row] | None = None
    for row, below in itertools.zip_longest(rows, rows[1:]):
        cells = row.filled.values()
        words = [cell for cell in cells if hand_in(cell) is None]
        if len(cells) > MIN_PLAYERS and any(heading_of(cell) == "round" for cell in cells):
            return row
        if "out" in map(folded, cells) or (best and not words):
            break
        if len(cells) >= MIN_PLAYERS and all(cell in words or holds_cards(cell) for cell in cells):
            likeness = (len(words) == len(cells) and _stands_over(row, below), len(words))
            if best is None or likeness >= best[0]:
                best = likeness, row
    return best[1] if best else None


def _stands_over(header: Row, row: Row | None) -> bool:
    """Whether `row` holds hands under the players of `header`, and nothing elsewhere."""
    if row is None:
        return True
    players = [column for column, cell in header.filled.items() if heading_of(cell) is None]
    return row.filled.keys() <= header.filled.keys() and all(hand_in(row[column]) is not None for column in players)


def _sense(layout: Layout, rows: Sequence[Row]) -> tuple[bool, int, int]:
    below = (row for row in rows if row.number > layout.header.number)
    hands = sum(hand_in(row[column]) is not None for row in below for column in layout.columns if row[column])
    return "round" in layout.headings.values(), hands, len(layout.header.filled)
