"""What people type at a prompt. English is understood whatever the language on the screen."""

import re
import unicodedata

from comet_cards.game import COMET, PASS, Card, Move, NotationError, View
from comet_cards.game.text import ENGLISH, Catalogue, t, tc, translate
from comet_cards.locales.typed_cards import folded, read_card
from comet_cards.table.closed_stack import check_move
from comet_cards.terminal.keyboard import MAX_LINE

# Translators: in "typed" entries, the spellings that are understood have / between them.
_PASS = tc("typed", "pass/p")
_VERBS = tc("typed", "play/lead/lay")
_BEFORE_A_PILE = tc("typed", "on pile/pile/on")


def tidy(line: str) -> str:
    """A line in lower case, without invisible characters, spare spaces, or quotes and stops around it."""
    if len(line) > MAX_LINE:
        raise NotationError(t("that is too long (the limit is {limit} characters)", limit=MAX_LINE))
    letters = unicodedata.normalize("NFKC", line).lower()
    visible = "".join(letter for letter in letters if unicodedata.category(letter) != "Cf" and letter not in "\0\x1a")
    return " ".join(visible.split()).strip("\"'`\u2018’“”«»„.,;!¡ ")


def says(text: str, words: str, catalogue: Catalogue) -> bool:
    """Whether a tidy line is one of `words`, a `Text` such as "pass/p"."""
    return folded(text) in _spellings(words, catalogue)


def first_spelling(words: str, catalogue: Catalogue) -> str:
    return translate(words, catalogue).partition("/")[0]


def spelling(move: Move, catalogue: Catalogue) -> str:
    """One way to type a move, with no pile."""
    if move.card is None:
        return first_spelling(_PASS, catalogue)
    return (translate(COMET.symbol, catalogue) if move.card == COMET else str(move.card)).lower()


def moves_meant(text: str, view: View, catalogue: Catalogue = ENGLISH) -> list[Move]:
    """The legal moves that a tidy line can mean: one, or two for the Comet with no pile named."""
    verb, _, rest = text.partition(" ")
    card, pile = _card_and_pile(rest if rest and says(verb, _VERBS, catalogue) else text, catalogue)
    meant = [move for move in view.legal_moves if move.card == card and pile in (None, move.pile)]
    if not meant:
        check_move(view, Move(card, (view.lead_pile or 0) if pile is None else pile) if card else PASS)
    return meant


def pile_meant(text: str, catalogue: Catalogue) -> str | None:
    """The number in a tidy line such as "2" or "pile 2"."""
    named = re.fullmatch(f"{_before_a_pile(catalogue)}[@ ]*([0-9]+)", folded(text))
    return named[1] if named else None


def _card_and_pile(text: str, catalogue: Catalogue) -> tuple[Card | None, int | None]:
    if says(text, _PASS, catalogue):
        return None, None
    try:
        return read_card(text), None
    except NotationError:
        if named := re.fullmatch(f"(.+?)(?: ?@ ?| {_before_a_pile(catalogue)} ?)([0-9])", folded(text)):
            return read_card(named[1]), int(named[2]) - 1
        raise


def _before_a_pile(catalogue: Catalogue) -> str:
    return f"(?:{'|'.join(map(re.escape, _spellings(_BEFORE_A_PILE, catalogue)))})?"


def _spellings(words: str, catalogue: Catalogue) -> list[str]:
    return folded(f"{words}/{translate(words, catalogue)}").split("/")
