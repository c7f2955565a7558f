"""Any point of a two-player round. A lead is looked up in a table, and a sequence is played on until it reaches one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from comet_cards.engine.bits import COMET_BIT, FOLLOWERS, bit_of, card_of, cards_of, mask_of
from comet_cards.engine.solver.cache import TABLES
from comet_cards.engine.solver.tablebase import Lead
from comet_cards.game import COMET, PASS, Move, Rules, View
from comet_cards.game.scoring import hand_points


class OpenPosition(NamedTuple):
    """A position with nothing hidden: the mover's hand, the other hand, and the next card, which is 0 at a lead."""

    mine: int
    theirs: int
    needed: int
    rules: Rules

    @classmethod
    def seen_in(cls, view: View) -> OpenPosition:
        hands = mask_of(view.hand), mask_of(view.unseen)
        mine, theirs = hands if view.seat == view.turn else hands[::-1]
        return cls(mine, theirs, mask_of(view.needed) if view.lead_pile is None else 0, view.rules)

    def move_values(self) -> dict[Move, int]:
        """Each legal move's value, in the referee's order."""
        for lead in self._leads_ahead():
            TABLES.check_room(lead)
        return self._values()

    def best_line(self, values: dict[Move, int]) -> Iterator[Move]:
        """Best moves to the end of the round, given this position's `move_values`."""
        move = max(values, key=values.__getitem__)
        position = self
        while True:
            yield move
            position, _ = position._after(move)
            if not position.mine:
                return
            moves = position._replies() if position.needed else []
            if len(moves) == 1:
                move = moves[0]
            else:
                values = position._values()
                move = max(values, key=values.__getitem__)

    def _values(self) -> dict[Move, int]:
        if not self.needed:
            values = TABLES.lead_values(self._lead())
            return {Move(card): value for card, value in zip(cards_of(self.mine), values, strict=True)}
        return {move: self._value_of(move) for move in self._replies()}

    def _value_of(self, move: Move) -> int:
        after, sign = self._after(move)
        if not after.mine:
            return hand_points(cards_of(after.theirs), self.rules)
        return sign * max(map(after._value_of, after._replies()) if after.needed else TABLES.lead_values(after._lead()))

    def _leads_ahead(self) -> Iterator[Lead]:
        """This position if it is a lead, or else every lead to which its sequence can come."""
        if self.needed:
            for move in self._replies():
                yield from self._after(move)[0]._leads_ahead()
        elif self.mine:
            yield self._lead()

    def _lead(self) -> Lead:
        return Lead(self.mine, self.theirs, self.rules.comet_points, self.rules.runs)

    def _replies(self) -> list[Move]:
        comet = [Move(COMET)] if self.mine & COMET_BIT else []
        return [Move(card_of(self.needed)), *comet] if self.mine & self.needed else [*comet, PASS]

    def _after(self, move: Move) -> tuple[OpenPosition, int]:
        """The next position, and 1 if the same seat moves in it or -1 if the other does. A winner keeps the turn."""
        if move.card is None:
            return OpenPosition(self.theirs, self.mine, self.needed, self.rules), -1
        card = bit_of(move.card)
        mine = self.mine ^ card
        needed = (card << 1) & FOLLOWERS & (mine | self.theirs) if mine else 0
        if not needed or (self.rules.runs and needed & mine):
            return OpenPosition(mine, self.theirs, needed, self.rules), 1
        return OpenPosition(self.theirs, mine, needed, self.rules), -1
