"""One round of Comet: the rule book as code."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import filterfalse

from comet_cards.game.cards import COMET, PACK, Card
from comet_cards.game.deal import Cards, Deal, Hand, stream
from comet_cards.game.errors import IllegalMoveError
from comet_cards.game.events import Blocked, Event, Passed, Played, Stop, WentOut, moves_in, stop_reason
from comet_cards.game.moves import PASS, Move, as_move
from comet_cards.game.refusals import why_not
from comet_cards.game.rules import Rules
from comet_cards.game.scoring import hand_points
from comet_cards.game.view import View

Tops = tuple[Card | None, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Round:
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
        return cls(
            rules=rules,
            dealt=deal,
            hands=deal.hands,
            stock=deal.stock,
            tops=(None,) * rules.sequences,
            turn=deal.starter,
            lead_pile=0,
        )

    @property
    def starter(self) -> int:
        return self.dealt.starter

    @property
    def winner(self) -> int | None:
        """The seat that went out, or None until the round is over."""
        return self.hands.index(()) if () in self.hands else None

    @property
    def points(self) -> int:
        """What the winner scored, or 0 until the round is over."""
        return 0 if self.winner is None else _points_left(self.hands, self.rules)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves made so far."""
        return moves_in(self.history)

    @property
    def needed(self) -> Tops:
        """The next card of each pile, unless all can see that there is none."""
        following = (top and top.next for top in self.tops)
        return tuple(
            card if card and (card in self.stock or _is_held(card, self.hands)) else None for card in following
        )

    def legal_moves(self) -> tuple[Move, ...]:
        """What the seat to move may do: next cards first, then the Comet, then a pass."""
        if self.winner is not None:
            return ()
        hand = self.hands[self.turn]
        if self.lead_pile is not None:
            return tuple(Move(card, self.lead_pile) for card in hand)
        follows = [Move(top.next, pile) for pile, top in enumerate(self.tops) if top and top.next in hand]
        comets = [Move(COMET, pile) for pile in range(self.rules.sequences)] if COMET in hand else []
        return (*follows, *comets) if follows else (*comets, PASS)

    def play(self, move: Move | str) -> Round:
        """The round after the seat to move has made `move`, given as a Move or in notation."""
        move = as_move(move)
        if move not in self.legal_moves():
            raise IllegalMoveError(why_not(self.view(self.turn), move))
        return self._pass() if move.card is None else self._lay(move.card, int(move.pile))

    def _pass(self) -> Round:
        hand = tuple(sorted(self.hands[self.turn] + self.stock[:1]))
        passed = Passed(self.turn, tuple(filter(None, self.needed)), drew=bool(self.stock))
        return replace(
            self,
            hands=self._hands_with(hand),
            stock=self.stock[1:],
            turn=self.rules.left_of(self.turn),
            history=(*self.history, passed),
        )

    def _lay(self, card: Card, pile: int) -> Round:
        seat = self.turn
        hand = tuple(held for held in self.hands[seat] if held != card)
        hands = self._hands_with(hand)
        tops = (*self.tops[:pile], card, *self.tops[pile + 1 :])
        events: list[Event] = [Played(seat, card, pile, lead=self.lead_pile is not None)]
        turn, lead_pile = seat, None

        if not hand:
            events.append(WentOut(seat, _points_left(hands, self.rules)))
        elif card == COMET:
            lead_pile = pile
        elif not any(top and _is_held(top.next, hands) for top in tops):
            events.append(Blocked(seat, self._stops(tops)))
            tops, lead_pile = (None,) * self.rules.sequences, 0
        elif None in tops:
            turn, lead_pile = self.rules.left_of(seat), tops.index(None)
        elif not (self.rules.runs and card.next in hand):
            turn = self.rules.left_of(seat)

        history = (*self.history, *events)
        return replace(self, hands=hands, tops=tops, turn=turn, lead_pile=lead_pile, history=history)

    def _hands_with(self, hand: Hand) -> tuple[Hand, ...]:
        return (*self.hands[: self.turn], hand, *self.hands[self.turn + 1 :])

    def _stops(self, tops: Tops) -> tuple[Stop, ...]:
        return tuple(
            Stop(pile, top, stop_reason(top, next_is_gone=top.next not in self.stock))
            for pile, top in enumerate(tops)
            if top
        )

    def view(self, seat: int | None) -> View:
        """What `seat` may know, or with None, what a spectator may."""
        if seat is not None:
            seat = self.rules.check_seat(seat)
        in_play = set(self.stock).union(*self.hands)
        passers = (event.seat for event in self.history if isinstance(event, Passed))
        return View(
            seat=seat,
            rules=self.rules,
            hand=() if seat is None else self.hands[seat],
            drawn=tuple(card for card, by in zip(self.dealt.stock, passers, strict=False) if by == seat),
            legal_moves=self.legal_moves() if seat == self.turn else (),
            starter=self.starter,
            turn=self.turn,
            lead_pile=self.lead_pile,
            tops=self.tops,
            needed=self.needed,
            hand_sizes=tuple(map(len, self.hands)),
            stock_size=len(self.stock),
            gone=tuple(filterfalse(in_play.__contains__, PACK)),
            history=self.history,
            winner=self.winner,
        )

    def rewind(self, moves: int) -> Round:
        """This round as it stood after its first `moves` moves."""
        round_ = Round.begin(self.rules, self.dealt)
        for move in self.moves[:moves]:
            round_ = round_.play(move)
        return round_


def _is_held(card: Card | None, hands: tuple[Hand, ...]) -> bool:
    return any(card in hand for hand in hands)


def _points_left(hands: tuple[Hand, ...], rules: Rules) -> int:
    return sum(hand_points(hand, rules) for hand in hands)
