"""What one cell of a score sheet may hold: a hand, a heading or a name."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Literal

from comet_cards.game import Card, CometError, NotationError, parse_cards, write_cards
from comet_cards.game.errors import quoted
from comet_cards.game.text import t
from comet_cards.records.sheets.sheet import Left

Heading = Literal["round", "note", "points", "other"]

NOT_COUNTED = "not counted"

_OUT = frozenset({"out", "went out", "-", "--", "–", "—", "−"})
_NUMBER = re.compile(r"\+?([0-9]{1,9}(?:[.,][0-9]{0,9})?(?:e\+0?[0-9])?)(?: ?(?:points?|pts?)\.?)?")
_DIGITS_ALONE = re.compile(r"(?=.*[0-9])[-−+()0-9.,' ]+")
_HEADINGS: dict[Heading, re.Pattern[str]] = {
    "round": re.compile(r"(rounds?|rnd|rd)[ _.]*(#|no|nr|number)?|#"),
    "note": re.compile(r"date|notes?|comments?|remarks?"),
    "points": re.compile(r"(grand |running |final |sub-?)?(totals?|sum|scores?|points)( points| scores?)?"),
    "other": re.compile(r"time|day|deal|game|hand|no|nr|dealer|starter|winner|went out"),
}
_TRUTH_VALUES = frozenset({"true", "false", "wahr", "falsch", "vrai", "faux", "verdadero", "falso", "vero", "waar"})
_WORDS = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")


def folded(cell: str) -> str:
    """A cell without the differences of case, width and spacing that mean nothing."""
    text = unicodedata.normalize("NFKC", cell).replace("\u200b", "").replace("\ufeff", "")
    return " ".join(text.casefold().split())


def read_hand(cell: str, parse: Callable[[str], tuple[Card, ...]] = parse_cards) -> Left:
    """The cards or the total in a cell, and no cards for the winner."""
    text = folded(cell).removeprefix("'")
    if text.rstrip("!.") in _OUT or not text:
        return ()
    if (number := _NUMBER.fullmatch(text)) and (total := float(number[1].replace(",", "."))).is_integer():
        return int(total) or ()
    if _DIGITS_ALONE.fullmatch(text):
        raise NotationError(
            t("{text} cannot be a hand's total, which is one whole number like 25", text=quoted(cell.strip()))
        )
    if cards := parse(text):
        return cards
    raise NotationError(t("{text} is neither cards nor a total", text=quoted(cell.strip())))


@lru_cache(maxsize=256)  # Finding the header asks about each cell many times.
def hand_in(cell: str) -> Left | None:
    """The hand in a cell, or None if it holds anything else."""
    try:
        return read_hand(cell)
    except CometError:
        return None


def holds_cards(cell: str) -> bool:
    hand = hand_in(cell)
    return isinstance(hand, tuple) and hand != ()


def write_hand(hand: Left) -> str:
    return str(hand) if isinstance(hand, int) else write_cards(hand) or "out"


def heading_of(cell: str) -> Heading | None:
    """What a heading that names no player stands over."""
    text = folded(cell).rstrip(":. ")
    return next((kind for kind, pattern in _HEADINGS.items() if pattern.fullmatch(text)), None)


def is_total_label(cell: str) -> bool:
    return heading_of(cell) == "points" or re.match(r"(totals?|sum)\b", folded(cell)) is not None


def write_name(name: str) -> str:
    """In brackets, unless it is a plain word. Some spreadsheets drop a leading apostrophe, but none a bracket."""
    is_plain = _WORDS.fullmatch(name) and folded(name) not in _TRUTH_VALUES
    return name if is_plain and heading_of(name) is None and hand_in(name) is None else f"[{name}]"


def read_name(cell: str) -> str:
    text = cell.strip()
    return text[1:-1] if text.startswith("[") and text.endswith("]") else text
