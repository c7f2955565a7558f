"""Rows in which commas between cards were typed without quotes, and so split a hand over several cells."""

import itertools
import re
from dataclasses import replace

from comet_cards.game.text import t
from comet_cards.records.sheets.cells import folded, hand_in, holds_cards
from comet_cards.records.sheets.layout import Layout
from comet_cards.records.sheets.rows import Row

_MISTYPED_CARD = re.compile(r"[0-9]{1,2}[^\s0-9]")


def rejoined(row: Row, layout: Layout) -> Row:
    """The row with each hand in one cell. Where there is more than one way to read it, it is refused."""
    if layout.separator != "," or not _spills(row, layout):
        return row
    by_spacing = _joined(row, layout, only_after_space=True)
    for mended in (by_spacing, _joined(row, layout, only_after_space=False)):
        hands = [hand_in(mended[column]) for column in layout.columns]
        whole = len(mended.cells) > layout.columns[-1] and None not in hands and hands.count(()) == 1
        overflowed = mended is by_spacing or len(row.cells) > len(layout.header.cells)
        if whole and overflowed and mended != row and not _spills(mended, layout):
            return mended
    beyond = layout.columns[-1] + 1
    problem = t('there are more hands than players; put quotes round a cell that holds commas, as in "KH, 9D"')
    raise row.error(problem, beyond)


def _spills(row: Row, layout: Layout) -> bool:
    """Whether a hand stands after the last player's column, and a comma further left may have pushed it there."""
    beyond = layout.columns[-1] + 1
    is_note = row[beyond] in ("", "-") or (folded(row[beyond]) == "comet" and layout.header[beyond])
    if is_note or layout.headings.get(beyond) in ("points", "round"):
        return False
    if hand_in(row[beyond]) is None and not _MISTYPED_CARD.fullmatch(row[beyond]):
        return False
    pairs = itertools.pairwise(row[column] for column in range(layout.columns[0], beyond + 1))
    return any(
        (holds_cards(left) and holds_cards(right)) or (left.isdecimal() and right in ("0", "00"))
        for left, right in pairs
    )


def _joined(row: Row, layout: Layout, *, only_after_space: bool) -> Row:
    first = layout.columns[0]
    cells = list(row.cells[: first + 1])
    for cell in row.cells[first + 1 :]:
        if holds_cards(cell) and holds_cards(cells[-1]) and (cell.startswith(" ") or not only_after_space):
            cells[-1] += f",{cell}"
        else:
            cells.append(cell)
    return replace(row, cells=tuple(cells))
