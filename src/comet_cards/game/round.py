"""One round of Comet: the rule book as code."""

from __future__ import annotations

from bisect import insort
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from itertools import chain, filterfalse
from typing import Any, TypeVar

from comet_cards.game.cards import COMET, NEXT, PACK, Card
from comet_cards.game.deal import Cards, Deal, Hand, stream
from comet_cards.game.drafts import constructed_when_unpickled, draft_of
from comet_cards.game.errors import IllegalMoveError, SetupError, quoted
from comet_cards.game.events import Event, Passed, Tops, WentOut, blocked, moves_in, passed, played
from comet_cards.game.moves import LAY, PASS, Move, as_move
from comet_cards.game.notebook import with_card_faces
from comet_cards.game.numbers import whole_number
from comet_cards.game.printing import round_lines
from comet_cards.game.refusals import why_not
from comet_cards.game.rules import Rules
from comet_cards.game.scoring import hand_points
from comet_cards.game.view import View

Item = TypeVar("Item")
Holders = dict[Card, int | None]

_COMET_MOVES = (LAY[0][COMET], LAY[1][COMET])
_ONLY_PASS = (PASS,)


class _Consequences:
    """What follows from a round's fields. Each move brings these up to date, so that no view has to work them out."""

    __slots__ = ("_drawn", "_gone", "_hand_sizes", "_holders", "_legal_moves", "needed", "winner")

    winner: int | None
    """The seat that went out, or None until the round is over."""
    needed: Tops
    """The next card of each pile, unless all can see that there is none."""
    _holders: Holders
    """The seat that holds each card in play, or None for the stock. Rounds share it, so it is copied to be changed."""
    _gone: tuple[Card, ...]
    _hand_sizes: tuple[int, ...]
    _drawn: tuple[tuple[Card, ...], ...]
    _legal_moves: tuple[Move, ...]


@constructed_when_unpickled
@dataclass(frozen=True, slots=True, kw_only=True)
class Round(_Consequences):
    """The referee's whole knowledge of a round. It never changes: `play` returns a new one."""

    rules: Rules
    dealt: Deal = field(repr=False)
    hands: tuple[Hand, ...]
    stock: tuple[Card, ...]
    tops: Tops
    turn: int
    lead_pile: int | None
    history: tuple[Event, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        holders: Holders = {card: seat for seat, hand in enumerate(self.hands) for card in hand}
        holders |= dict.fromkeys(self.stock)
        drawn: list[Hand] = [()] * len(self.hands)
        passers = [event.seat for event in self.history if isinstance(event, Passed)]
        for card, seat in zip(self.dealt.stock, passers, strict=False):
            drawn[seat] += (card,)
        object.__setattr__(self, "winner", self.hands.index(()) if () in self.hands else None)
        object.__setattr__(self, "needed", _needed(self.tops, holders))
        object.__setattr__(self, "_holders", holders)
        object.__setattr__(self, "_gone", tuple(filterfalse(holders.__contains__, PACK)))
        object.__setattr__(self, "_hand_sizes", tuple(map(len, self.hands)))
        object.__setattr__(self, "_drawn", tuple(drawn))
        object.__setattr__(self, "_legal_moves", _legal_moves(self))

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
    def points(self) -> int:
        """What the winner scored, or 0 until the round is over."""
        return 0 if self.winner is None else _points_left(self.hands, self.rules)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves made so far."""
        return moves_in(self.history)

    def legal_moves(self) -> tuple[Move, ...]:
        """What the seat to move may do: next cards first, then the Comet, then a pass."""
        return self._legal_moves

    def play(self, move: Move | str) -> Round:
        """The round after the seat to move has made `move`, given as a Move or in notation."""
        for legal in self._legal_moves:
            if legal is move:
                break
        else:
            legal = self._checked(as_move(move))
        return self._pass() if legal.card is None else self._lay(legal.card, legal.pile)

    def _checked(self, move: Move) -> Move:
        if move not in self._legal_moves:
            raise IllegalMoveError(why_not(self.view(self.turn), move))
        return move if move.card is None else LAY[int(move.pile)][move.card]

    def _pass(self) -> Round:
        seat, after = self.turn, self._draft()
        after.history += (passed(seat, self.needed, bool(self.stock)),)
        after.turn = self.rules.left_of(seat)
        if self.stock:
            drawn, after.stock = self.stock[0], self.stock[1:]
            after.hands = _put(self.hands, seat, tuple(sorted((*self.hands[seat], drawn))))
            after._hand_sizes = _put(self._hand_sizes, seat, len(after.hands[seat]))
            after._holders = self._holders | {drawn: seat}
            after._drawn = _put(self._drawn, seat, (*self._drawn[seat], drawn))
        return self._frozen(after)

    def _lay(self, card: Card, pile: int) -> Round:
        seat, after = self.turn, self._draft()
        hand = _without(self.hands[seat], card)
        after.hands = _put(self.hands, seat, hand)
        after._hand_sizes = _put(self._hand_sizes, seat, len(hand))
        after._holders = holders = self._holders.copy()
        del holders[card]
        after._gone = _with(self._gone, card)
        after.tops = tops = _put(self.tops, pile, card)
        after.needed = needed = _needed(tops, holders)
        after.history += (played(seat, card, pile, self.lead_pile is not None),)
        after.lead_pile = None

        if not hand:
            after.winner, after._holders = seat, {}
            after.history += (WentOut(seat, _points_left(after.hands, self.rules)),)
        elif card == COMET:
            after.lead_pile = pile
        elif not _any_is_held(needed, holders):
            after.history += (blocked(seat, tops, needed),)
            after.tops = after.needed = (None,) * len(tops)
            after.lead_pile = 0
        elif None in tops:
            after.turn, after.lead_pile = self.rules.left_of(seat), tops.index(None)
        elif not (self.rules.runs and card.next in hand):
            after.turn = self.rules.left_of(seat)
        return self._frozen(after)

    def _draft(self) -> Any:
        """A copy for a move to change, which nobody else sees until it is frozen."""
        draft = _RoundDraft()
        draft.rules, draft.dealt, draft.history = self.rules, self.dealt, self.history
        draft.hands, draft.stock, draft.tops = self.hands, self.stock, self.tops
        draft.turn, draft.lead_pile, draft.winner = self.turn, self.lead_pile, self.winner
        draft.needed, draft._holders, draft._gone = self.needed, self._holders, self._gone
        draft._hand_sizes, draft._drawn = self._hand_sizes, self._drawn
        return draft

    def _frozen(self, draft: Any) -> Round:
        if type(self) is not Round:
            return replace(self, **{field.name: getattr(draft, field.name) for field in fields(Round)})
        draft._legal_moves = _legal_moves(draft)
        draft.__class__ = Round
        return draft  # type: ignore[no-any-return]

    def view(self, seat: int | None) -> View:
        """What `seat` may know, or with None, what a spectator may."""
        return self.view_in_match(seat, None, None)

    def view_in_match(self, seat: int | None, totals: tuple[int, ...] | None, round_number: int | None) -> View:
        view = _ViewDraft()
        if seat is None:
            view.hand = view.drawn = ()
        else:
            if seat is not self.turn:
                seat = self.rules.check_seat(seat)
            view.hand, view.drawn = self.hands[seat], self._drawn[seat]
        view.seat = seat
        view.rules = self.rules
        view.legal_moves = self._legal_moves if seat == self.turn else ()
        view.starter = self.dealt.starter
        view.turn = self.turn
        view.lead_pile = self.lead_pile
        view.tops = self.tops
        view.needed = self.needed
        view.hand_sizes = self._hand_sizes
        view.stock_size = len(self.stock)
        view.gone = self._gone
        view.history = self.history
        view.winner = self.winner
        view.totals = totals
        view.round_number = round_number
        view.__class__ = View
        return view  # type: ignore[no-any-return]

    def rewind(self, moves: int) -> Round:
        """This round as it stood after its first `moves` moves."""
        if whole_number(moves) is None:
            raise SetupError(f"a number of moves must be a whole number, not {quoted(moves)}")
        round_ = Round.begin(self.rules, self.dealt)
        for move in self.moves[:moves]:
            round_ = round_.play(move)
        return round_

    def __str__(self) -> str:
        return round_lines(self)

    def _repr_html_(self) -> str:
        return with_card_faces(str(self))


_RoundDraft, _ViewDraft = draft_of(Round), draft_of(View)


def _legal_moves(round_: Round) -> tuple[Move, ...]:
    seat, holders = round_.turn, round_._holders
    if round_.winner is not None:
        return ()
    if round_.lead_pile is not None:
        return tuple(map(LAY[round_.lead_pile].__getitem__, round_.hands[seat]))
    follows: tuple[Move, ...] = ()
    for card in round_.needed:
        if card and holders[card] == seat:
            follows += (LAY[round_.needed.index(card)][card],)
    comets = _COMET_MOVES[: len(round_.tops)] if holders.get(COMET) == seat else ()
    return follows + comets if follows else comets + _ONLY_PASS


def _needed(tops: Tops, holders: Holders) -> Tops:
    needed: Tops = ()
    for top in tops:
        card = top and NEXT.get(top)
        needed += (card if card in holders else None,)
    return needed


def _any_is_held(needed: Tops, holders: Holders) -> bool:
    for card in needed:  # noqa: SIM110 - `any` would cost a tenth of a move.
        if card and holders[card] is not None:
            return True
    return False


def _points_left(hands: tuple[Hand, ...], rules: Rules) -> int:
    return hand_points(chain(*hands), rules)


def _put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def _with(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    changed = list(cards)
    insort(changed, card)
    return tuple(changed)


def _without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    changed = list(cards)
    changed.remove(card)
    return tuple(changed)
