"""A score sheet's headings and hands in other languages, put into the English that the reader knows."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache

from comet_cards.game import NotationError, write_cards
from comet_cards.game.text import tc
from comet_cards.locales.typed_cards import folded, read_cards, spellings
from comet_cards.records.sheets.cells import hand_in, heading_of
from comet_cards.records.sheets.rows import Row

_LONGEST_CELL = 500
_WORDS = {
    # Translators: what may head a score sheet's column of round numbers, with / between spellings.
    "Round": tc("sheet", "round/rounds"),
    # Translators: what may head a column of remarks or dates.
    "Notes": tc("sheet", "date/note/notes/comment/comments/remark/remarks"),
    # Translators: what may head a column, or start a row, of totals.
    "Total": tc("sheet", "total/totals/sum/score/points"),
    # Translators: other headings that name no player.
    "Dealer": tc("sheet", "time/day/deal/game/dealer/starter/winner"),
    # Translators: what may stand in the cell of the player who went out.
    "out": tc("sheet", "out/went out"),
}
# Translators: what may follow a hand's total, as in "25 points".
_POINTS = tc("sheet", "point/points/pt/pts")


def in_english(row: Row) -> Row:
    return replace(row, cells=tuple(map(_cell_in_english, row.cells)))


def means_round(cell: str) -> bool:
    return heading_of(_cell_in_english(cell)) == "round"


def _cell_in_english(cell: str) -> str:
    if len(cell) > _LONGEST_CELL or hand_in(cell) is not None or heading_of(cell):
        return cell
    words = " ".join(folded(cell).split()).rstrip(":!. ")
    if words in _dictionary():
        return _dictionary()[words]
    if (total := re.fullmatch(r"([0-9]+) ?(\D+)", words)) and total[2] in spellings(_POINTS):
        return total[1]
    with suppress(NotationError):
        if cards := read_cards(cell):
            return " " * cell.startswith(" ") + write_cards(cards)  # The space tells an unquoted comma from a column.
    return cell


@cache
def _dictionary() -> dict[str, str]:
    return {word: english for english, words in _WORDS.items() for word in spellings(words)}
