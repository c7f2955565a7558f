"""From text to numbered rows of cells, and how a place in them is named."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_uppercase

from comet_cards.records.errors import RecordError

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
            return f"row {self.number}"
        return f"row {self.number}, column {column_letters(column)}" + (f" ({name})" if name else "")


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
                place = Row(number, ()).place(len(cells) - 1)
                raise RecordError(f'{place}: a quote (") opens here and is never closed')
            if "".join(cells[MAX_COLUMNS:]).strip():
                raise RecordError(f"row {number}: the limit for a score sheet is {MAX_COLUMNS} columns")
            if "".join(cells).strip():
                yield Row(number, tuple(cells[:MAX_COLUMNS]))
    except csv.Error as error:
        raise RecordError(f'row {number + 1}: a cell is too long, or a quote (") is never closed') from error
