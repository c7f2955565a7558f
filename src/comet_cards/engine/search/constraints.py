"""What a view says about where each card was dealt.

A deal puts every card in a slot. The slots are numbered through the hands as they were dealt, seat by seat, and then
through the stock from its top. Everything that a seat has seen narrows the slots that some card may have had.
"""

from dataclasses import dataclass, field
from itertools import accumulate

from comet_cards.game import COMET, Blocked, Card, Event, Passed, Played, View, WentOut
from comet_cards.game.scoring import hand_points


@dataclass(slots=True)
class Constraints:
    """Sets of slots are bit masks."""

    hand_sizes: list[int]
    """As dealt."""
    slots: dict[Card, int]
    """The slots that each card may have had."""
    either: list[tuple[Card, Card, int]] = field(default_factory=list)
    """At least one of the two cards had one of these slots: play went on, so some hand held a next card."""
    undrawn: int = 0
    """The slots that are still in the stock."""
    undrawn_points: int | None = None
    """What the cards in those slots count, once the round's score has told."""


def read_constraints(view: View) -> Constraints:
    reader = _Reader(view)
    following = (*view.history[1:], None)
    for event, after in zip(view.history, following, strict=False):
        reader.read(event, after)
    reader.settle()
    return reader.constraints


class _Reader:
    def __init__(self, view: View) -> None:
        self.view = view
        laid = [event for event in view.history if isinstance(event, Played)]
        sizes = list(view.hand_sizes)
        for event in view.history:
            if isinstance(event, Played):
                sizes[event.seat] += 1
            elif isinstance(event, Passed) and event.drew:
                sizes[event.seat] -= 1
        cards = (*view.hand, *view.unseen, *(event.card for event in laid))
        everywhere = (1 << len(cards)) - 1

        self.held = [(1 << end) - (1 << (end - size)) for size, end in zip(sizes, accumulate(sizes), strict=True)]
        self.constraints = Constraints(sizes, dict.fromkeys(cards, everywhere), undrawn=everywhere - sum(self.held))
        self.live = set(cards)
        self.tops: list[Card | None] = [None] * view.rules.sequences
        self.own_draws = iter(view.drawn)
        if view.seat is not None:
            own = {*view.hand, *(event.card for event in laid if event.seat == view.seat)}
            for card in own.difference(view.drawn):
                self.constraints.slots[card] = self.held[view.seat]

    def read(self, event: Event, after: Event | None) -> None:
        if isinstance(event, Passed):
            self._read_pass(event)
        elif isinstance(event, Played):
            self._read_card(event, after)
        elif isinstance(event, Blocked):
            for card in self._needed():
                self.constraints.slots[card] &= self.constraints.undrawn
            self.tops = [None] * len(self.tops)
        elif self.constraints.undrawn:
            self.constraints.undrawn_points = hand_points(self.live, self.view.rules) - event.points

    def settle(self) -> None:
        """Where one card of a pair cannot have been held, the other was. Keep only the pairs that stay open."""
        slots = self.constraints.slots
        while settled := [
            (a, b, held) for a, b, held in self.constraints.either if not (slots[a] & held and slots[b] & held)
        ]:
            for a, b, held in settled:
                slots[a if slots[a] & held else b] &= held
                self.constraints.either.remove((a, b, held))
        self.constraints.either = [
            (a, b, held) for a, b, held in self.constraints.either if slots[a] & ~held and slots[b] & ~held
        ]

    def _read_pass(self, event: Passed) -> None:
        constraints = self.constraints
        for card in event.needed:
            constraints.slots[card] &= ~self.held[event.seat]
        if event.drew:
            top = constraints.undrawn & -constraints.undrawn
            constraints.undrawn ^= top
            self.held[event.seat] |= top
            if event.seat == self.view.seat:
                constraints.slots[next(self.own_draws)] &= top

    def _read_card(self, event: Played, after: Event | None) -> None:
        slots, held = self.constraints.slots, self.held[event.seat]
        slots[event.card] &= held
        self.live.remove(event.card)
        self.tops[event.pile] = event.card
        if event.card == COMET or isinstance(after, Blocked | WentOut):
            return
        needed = self._needed()
        self.constraints.either.append((needed[0], needed[-1], sum(self.held)))
        if len(needed) == 1:
            slots[needed[0]] &= sum(self.held)
        if self.view.rules.runs and None not in self.tops and (card := event.card.next) and card in self.live:
            kept_turn = (after.seat if after else self.view.turn) == event.seat
            slots[card] &= held if kept_turn else ~held

    def _needed(self) -> list[Card]:
        return [card for top in self.tops if top and (card := top.next) and card in self.live]
