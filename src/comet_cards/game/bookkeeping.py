"""Where each card of a round lies, and what each seat sees of it. The rules are in `round.py`.

Each move brings what follows from a round's fields up to date, so that no view has to work it out again.
"""

from bisect import insort
from dataclasses import fields, replace
from itertools import filterfalse
from typing import Any, TypeVar

from comet_cards.game.cards import NEXT, PACK, Card
from comet_cards.game.deal import Deal, Hand
from comet_cards.game.drafts import draft_of
from comet_cards.game.errors import IllegalMoveError
from comet_cards.game.events import Event, Passed, Tops
from comet_cards.game.moves import LAY, Move, as_move
from comet_cards.game.notebook import with_card_faces
from comet_cards.game.refusals import why_not
from comet_cards.game.rules import Rules
from comet_cards.game.view import View, standing, written

Frozen = TypeVar("Frozen", bound="Position")
_ViewDraft = draft_of(View)


class Position:
    """The slots that a `Round` and its `Draft` share: the round's fields, and then what follows from them."""

    rules: Rules
    dealt: Deal
    hands: tuple[Hand, ...]
    stock: tuple[Card, ...]
    tops: Tops
    turn: int
    lead_pile: int | None
    history: tuple[Event, ...]
    winner: int | None
    """The seat that went out, or None until the round is over."""
    needed: Tops
    """The next card of each pile, unless all can see that there is none."""
    _holders: dict[Card, int | None]
    """The seat that holds each card in play, or None for the stock. Rounds share it, so it is copied to be changed."""
    _gone: tuple[Card, ...]
    _hand_sizes: tuple[int, ...]
    _drawn: tuple[Hand, ...]
    _legal_moves: tuple[Move, ...]

    __slots__ = (
        "_drawn", "_gone", "_hand_sizes", "_holders", "_legal_moves", "dealt", "hands", "history", "lead_pile",
        "needed", "rules", "stock", "tops", "turn", "winner",
    )  # fmt: skip

    def __post_init__(self) -> None:
        holders = {card: seat for seat, hand in enumerate(self.hands) for card in hand} | dict.fromkeys(self.stock)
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
        object.__setattr__(self, "_legal_moves", self._find_legal_moves())

    def _find_legal_moves(self) -> tuple[Move, ...]:
        raise NotImplementedError("only a Round knows the rules")

    def legal_moves(self) -> tuple[Move, ...]:
        """What the seat to move may do: next cards first, then the Comet, then a pass."""
        return self._legal_moves

    def _checked(self, move: Move | str) -> Move:
        for legal in self._legal_moves:
            if legal is move:
                return legal
        if (move := as_move(move)) not in self._legal_moves:
            raise IllegalMoveError(why_not(self.view(self.turn), move))
        return move if move.card is None else LAY[int(move.pile)][move.card]

    def _draft(self) -> "Draft":
        draft = Draft()
        draft.rules, draft.dealt, draft.history = self.rules, self.dealt, self.history
        draft.hands, draft.stock, draft.tops = self.hands, self.stock, self.tops
        draft.turn, draft.lead_pile, draft.winner = self.turn, self.lead_pile, self.winner
        draft.needed, draft._holders, draft._gone = self.needed, self._holders, self._gone
        draft._hand_sizes, draft._drawn = self._hand_sizes, self._drawn
        return draft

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
        view.legal_moves = self._legal_moves if seat == self.turn else ()
        view.seat, view.rules, view.starter = seat, self.rules, self.dealt.starter
        view.turn, view.lead_pile, view.winner = self.turn, self.lead_pile, self.winner
        view.tops, view.needed, view.gone = self.tops, self.needed, self._gone
        view.hand_sizes, view.stock_size = self._hand_sizes, len(self.stock)
        view.history, view.totals, view.round_number = self.history, totals, round_number
        view.__class__ = View
        return view  # type: ignore[no-any-return]

    def __str__(self) -> str:
        hands = [f"seat {seat}: {written(hand)}" for seat, hand in enumerate(self.hands)]
        stock = [f"stock: {written(self.stock)}"] if self.stock else []
        return "\n".join([standing(self.view(None)), *hands, *stock])

    def _repr_html_(self) -> str:
        return with_card_faces(str(self))


class Draft(Position):
    """A copy of a round for one move to change. Nobody else sees it until it is frozen."""

    __slots__ = ()

    def draw(self, seat: int) -> None:
        """Move the top card of the stock to a hand."""
        card, self.stock = self.stock[0], self.stock[1:]
        hands, drawn = [*self.hands], [*self._drawn]
        hands[seat], drawn[seat] = _with(hands[seat], card), (*drawn[seat], card)
        self.hands, self._hand_sizes, self._drawn = tuple(hands), tuple(map(len, hands)), tuple(drawn)
        self._holders = self._holders | {card: seat}

    def lay(self, seat: int, card: Card, pile: int) -> None:
        """Move a card from a hand to the top of a pile."""
        hand, hands, sizes, tops = [*self.hands[seat]], [*self.hands], [*self._hand_sizes], [*self.tops]
        hand.remove(card)
        hands[seat], sizes[seat], tops[pile] = tuple(hand), len(hand), card
        self.hands, self._hand_sizes, self.tops = tuple(hands), tuple(sizes), tuple(tops)
        self._gone, self._holders = _with(self._gone, card), self._holders.copy()
        del self._holders[card]
        self.needed = _needed(self.tops, self._holders)

    def clear_piles(self) -> None:
        self.tops = self.needed = (None,) * len(self.tops)

    def anyone_holds(self, cards: Tops) -> bool:
        for card in cards:  # noqa: SIM110 - `any` would cost a tenth of a move.
            if card and self._holders[card] is not None:
                return True
        return False

    def frozen_like(self: Any, before: Frozen) -> Frozen:
        """This draft as a round of the same class as `before`. Only a user's subclass goes through its constructor."""
        kind: Any = type(before)
        if kind.__base__ is not Position:
            names = {field.name for field in fields(kind)}.intersection(Position.__slots__)
            return replace(before, **{name: getattr(self, name) for name in names})  # type: ignore[type-var]
        if self.winner is not None:
            self._holders = {}  # A match keeps its finished rounds, so they are made small.
        self._legal_moves = kind._find_legal_moves(self)
        self.__class__ = kind
        return self  # type: ignore[no-any-return]


def _needed(tops: Tops, in_play: dict[Card, int | None]) -> Tops:
    needed: Tops = ()
    for top in tops:
        card = top and NEXT.get(top)
        needed += (card if card in in_play else None,)
    return needed


def _with(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    changed = [*cards]
    insort(changed, card)
    return tuple(changed)
