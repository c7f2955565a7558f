"""From text to numbered rows of cells, and how a place in them is named."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from comet_cards.game.text import t
from comet_cards.records.errors import RecordError, placed

SEPARATORS = "\t;,|"
MAX_COLUMNS = 52

_END = "\x1a"


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    """As a spreadsheet counts: from 1, empty rows included."""
    cells: tuple[str, ...]

    def __getitem__(self, column: int) -> str:
        return self.cells[column].strip() if column < len(self.cells) else ""

    @property
    def filled(self) -> dict[int, str]:
        """The cells that are not blank, by column."""
        return {column: cell.strip() for column, cell in enumerate(self.cells) if cell.strip()}

    def place(self, column: int | None = None, name: str | None = None) -> str:
        if column is None:
            return t("row {row}", row=self.number)
        if name:
            return t("row {row}, column {column} ({name})", row=self.number, column=column_letters(column), name=name)
        return t("row {row}, column {column}", row=self.number, column=column_letters(column))

    def error(self, problem: str, column: int | None = None) -> RecordError:
        return RecordError(placed(self.place(column), problem))


def column_letters(column: int) -> str:
    more, last = divmod(column, len(ascii_uppercase))
    return (column_letters(more - 1) if more else "") + ascii_uppercase[last]


def split_rows(text: str, separator: str) -> Iterator[Row]:
    """The rows that are not empty."""
    text = re.sub(rf'(?<={re.escape(separator)}) +(?="[^"])', "", text.replace(_END, ""))
    number = 0
    try:
        # The reader says nothing of a quote that is never closed, so a last line of our own shows it up.
        for number, cells in enumerate(csv.reader(io.StringIO(f"{text}\n{_END}", None), delimiter=separator), start=1):
            if not cells:
                continue
            if cells == [_END]:
                return
            if cells[-1].endswith(_END):
                raise Row(number, ()).error(t('a quote (") opens here and is never closed'), len(cells) - 1)
            if "".join(cells[MAX_COLUMNS:]).strip():
                raise Row(number, ()).error(t("the limit for a score sheet is {limit} columns", limit=MAX_COLUMNS))
            if "".join(cells).strip():
                yield Row(number, tuple(cells[:MAX_COLUMNS]))
    except csv.Error as error:
        raise Row(number + 1, ()).error(t('a cell is too long, or a quote (") is never closed')) from error
