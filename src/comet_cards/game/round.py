"""One round of Comet: the rule book as code. `bookkeeping.py` moves the cards about, and decides nothing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain

from comet_cards.game.bookkeeping import Draft, Position
from comet_cards.game.cards import COMET, Card
from comet_cards.game.deal import Cards, Deal, Hand, stream
from comet_cards.game.drafts import constructed_when_unpickled
from comet_cards.game.errors import SetupError, quoted
from comet_cards.game.events import Event, Tops, WentOut, blocked, moves_in, passed, played
from comet_cards.game.moves import LAY, PASS, Move
from comet_cards.game.numbers import whole_number
from comet_cards.game.rules import Rules
from comet_cards.game.scoring import hand_points

_COMET_ON_EACH_PILE = (LAY[0][COMET], LAY[1][COMET])
_ONLY_PASS = (PASS,)


@constructed_when_unpickled
@dataclass(frozen=True, slots=True, kw_only=True)
class Round(Position):
    """The referee's whole knowledge of a round. It never changes: `play` returns a new one."""

    rules: Rules
    dealt: Deal = field(repr=False)
    hands: tuple[Hand, ...]
    stock: tuple[Card, ...]
    tops: Tops
    turn: int
    lead_pile: int | None
    history: tuple[Event, ...] = field(default=(), repr=False)

    @classmethod
    def deal(cls, rules: Rules, seed: int | None = None, starter: int = 0) -> Round:
        """Shuffle and deal. With no seed, the operating system's randomness does the shuffling."""
        return cls.begin(rules, Deal.shuffled(rules, starter, stream(seed, "deal")))

    @classmethod
    def from_hands(cls, rules: Rules, hands: Sequence[Cards], starter: int = 0, stock: Cards = "") -> Round:
        """Start from the given hands and stock (top card first). All other cards count as gone."""
        return cls.begin(rules, Deal.checked(rules, starter, hands, stock))

    @classmethod
    def begin(cls, rules: Rules, deal: Deal) -> Round:
        """The piles are empty, and the starter is to lead on the first."""
        tops = (None,) * rules.sequences
        return cls(
            rules=rules, dealt=deal, hands=deal.hands, stock=deal.stock, tops=tops, turn=deal.starter, lead_pile=0
        )

    def _find_legal_moves(self) -> tuple[Move, ...]:
        seat = self.turn
        if self.winner is not None:
            return ()
        if self.lead_pile is not None:  # Any card may be led.
            on_pile = LAY[self.lead_pile]
            return tuple([on_pile[card] for card in self.hands[seat]])
        follows: tuple[Move, ...] = ()
        for card in self.needed:  # The next card of either pile may be laid.
            if card and self._holders[card] == seat:
                follows += (LAY[self.needed.index(card)][card],)
        # The Comet is wild on any pile. Only a player who holds no next card may pass.
        comets = _COMET_ON_EACH_PILE[: self.rules.sequences] if self._holders.get(COMET) == seat else ()
        return follows + comets if follows else comets + _ONLY_PASS

    def play(self, move: Move | str) -> Round:
        """The round after the seat to move has made `move`, given as a Move or in notation."""
        move, after = self._checked(move), self._draft()
        if move.card is None:
            self._pass(after)
        else:
            self._lay(after, move.card, move.pile)
        return after.frozen_like(self)

    def _pass(self, after: Draft) -> None:
        """A pass draws the top card of the stock, if there is one, and ends the turn."""
        after.history += (passed(self.turn, self.needed, bool(self.stock)),)
        if self.stock:
            after.draw(self.turn)
        after.turn = self.rules.left_of(self.turn)

    def _lay(self, after: Draft, card: Card, pile: int) -> None:
        """A card goes on a pile. The first case below that applies says who moves next, and whether they lead."""
        seat, left = self.turn, self.rules.left_of(self.turn)
        after.history += (played(seat, card, pile, self.lead_pile is not None),)
        after.lay(seat, card, pile)

        if not after.hands[seat]:  # The first empty hand wins at once.
            after.history += (WentOut(seat, _points_left(after)),)
            after.winner, after.lead_pile = seat, None
        elif card == COMET:  # Its player leads any card on top of it.
            after.turn, after.lead_pile = seat, pile
        elif not after.anyone_holds(after.needed):  # Play is blocked, and the player of the last card leads again.
            after.history += (blocked(seat, after.tops, after.needed),)
            after.clear_piles()
            after.turn, after.lead_pile = seat, 0
        elif None in after.tops:  # With two piles, the next player leads on the second.
            after.turn, after.lead_pile = left, after.tops.index(None)
        elif self.rules.runs and card.next in after.hands[seat]:  # Under Runs, the same player goes again.
            after.turn, after.lead_pile = seat, None
        else:
            after.turn, after.lead_pile = left, None

    @property
    def points(self) -> int:
        """What the winner scored, or 0 until the round is over."""
        return 0 if self.winner is None else _points_left(self)

    @property
    def starter(self) -> int:
        return self.dealt.starter

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves made so far."""
        return moves_in(self.history)

    def rewind(self, moves: int) -> Round:
        """This round as it stood after its first `moves` moves."""
        if whole_number(moves) is None:
            raise SetupError(f"a number of moves must be a whole number, not {quoted(moves)}")
        round_ = Round.begin(self.rules, self.dealt)
        for move in self.moves[:moves]:
            round_ = round_.play(move)
        return round_


def _points_left(position: Position) -> int:
    """The winner scores the cards in all other hands. The stock scores nothing."""
    return hand_points(chain(*position.hands), position.rules)
