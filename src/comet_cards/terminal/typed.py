"""What people type at a prompt."""

import re
import unicodedata

from comet_cards.game import PASS, Card, IllegalMoveError, Move, NotationError, View
from comet_cards.game.refusals import why_not
from comet_cards.terminal.keyboard import MAX_LINE

_VERB = re.compile(r"^(?:play|lead|lay) ")
_PILE = re.compile(r"(?P<card>.+?)(?: ?@ ?| (?:on )?(?:pile ?)?)(?P<pile>[0-9])")


def tidy(line: str) -> str:
    """A line in lower case, without invisible characters, spare spaces, or quotes and stops around it."""
    if len(line) > MAX_LINE:
        raise NotationError(f"that is too long (the limit is {MAX_LINE} characters)")
    letters = unicodedata.normalize("NFKC", line).lower()
    visible = "".join(letter for letter in letters if unicodedata.category(letter) != "Cf" and letter not in "\0\x1a")
    return " ".join(visible.split()).strip("\"'`\u2018’“”.,;! ")


def moves_meant(text: str, view: View) -> list[Move]:
    """The legal moves that a tidy line can mean: one, or two for the Comet with no pile named."""
    card, pile = _card_and_pile(_VERB.sub("", text))
    meant = [move for move in view.legal_moves if move.card == card and pile in (None, move.pile)]
    if not meant:
        attempt = Move(card, (view.lead_pile or 0) if pile is None else pile) if card else PASS
        raise IllegalMoveError(why_not(view, attempt))
    return meant


def _card_and_pile(text: str) -> tuple[Card | None, int | None]:
    if text in ("pass", "p"):
        return None, None
    try:
        return Card.parse(text), None
    except NotationError:
        if named := _PILE.fullmatch(text):
            return Card.parse(named["card"]), int(named["pile"]) - 1
        raise
