"""Moves and their notation."""

from __future__ import annotations

from dataclasses import dataclass

from comet_cards.game.cards import PACK, Card, checked_card
from comet_cards.game.errors import NotationError, quoted
from comet_cards.game.notebook import with_card_faces
from comet_cards.game.text import t


@dataclass(frozen=True, slots=True)
class Move:
    """A card laid on a pile (0 is the first, 1 the second), or a pass, whose card is None."""

    card: Card | None
    pile: int = 0

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read `pass`, a card, or a card on the second pile: `10H@2`."""
        if not isinstance(text, str):
            raise NotationError(f"{quoted(text)} is not a move")
        if known := _BY_NOTATION.get(text):
            return known
        card, at, pile = (part.strip() for part in text.partition("@"))
        if card.lower() == "pass" and not at:
            return PASS
        if at and pile not in ("1", "2"):
            raise NotationError(t("{text} names no pile; write @1 or @2 after the card", text=quoted(text)))
        return cls(Card.parse(card), 1 if pile == "2" else 0)

    def __str__(self) -> str:
        if self.card is None:
            return "pass"
        return f"{self.card}@{self.pile + 1}" if self.pile else str(self.card)

    def __repr__(self) -> str:
        return f"Move.parse('{self}')"

    def _repr_html_(self) -> str:
        return with_card_faces(str(self))


PASS = Move(None)
LAY = tuple({card: Move(card, pile) for card in PACK} for pile in (0, 1))
"""`LAY[pile][card]` is the one Move that the referee uses for that card on that pile."""
_BY_NOTATION = {str(move): move for move in (PASS, *LAY[0].values(), *LAY[1].values())}


def as_move(move: Move | str) -> Move:
    if isinstance(move, Move):
        card = None if move.card is None else checked_card(move.card)
        return move if card is move.card else Move(card, move.pile)
    if isinstance(move, Card):
        return Move(checked_card(move))
    if isinstance(move, str):
        return Move.parse(move)
    raise NotationError(f"{quoted(move)} is not a move")
