"""Deals that fit a view.

Cards are placed one at a time, those with the fewest slots first, each in a free slot that the constraints allow. The
product of the numbers of choices is the deal's weight: with it, every deal that fits counts the same.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comet_cards.engine.bits import bit_of, card_of, index_of, pick, pips, popcount, seeded, uniform
from comet_cards.engine.convert import house_of
from comet_cards.engine.jit import kernel
from comet_cards.engine.position import NO_HANDS, NO_STOCK, House, Position, begin, give, stacked
from comet_cards.engine.search.constraints import read_constraints
from comet_cards.game import Deal, SetupError, View

Integers = NDArray[np.int64]

ATTEMPTS = 2_000_000
"""So many dead ends in a row, about a second's worth, mean that no deal fits."""
CANDIDATES = 64
"""An unweighted deal is one of so many, chosen by weight."""

UNKNOWN = -1


class Dealer(NamedTuple):
    """A view's constraints as a kernel reads them, with room to work in. It serves one thread."""

    house: House
    starter: int
    hand_sizes: Integers
    cards: Integers
    """In the order of placing: the card, the slots allowed to it, and the slot that it has just been given."""
    either: Integers
    """The later card's turn to be placed, the earlier's, and slots of which one of them must have one. Sorted."""
    undrawn: int
    undrawn_points: int
    by_slot: Integers
    """The deal just made."""


def dealer_for(view: View) -> Dealer:
    constraints = read_constraints(view)
    order = sorted(constraints.slots, key=lambda card: (constraints.slots[card].bit_count(), card))
    either = sorted((*sorted(map(order.index, (a, b)), reverse=True), held) for a, b, held in constraints.either)
    return Dealer(
        house_of(view.rules),
        view.starter,
        np.array(constraints.hand_sizes, np.int64),
        np.array([(bit_of(card), constraints.slots[card], 0) for card in order], np.int64),
        np.array(either, np.int64).reshape(-1, 3),
        constraints.undrawn,
        UNKNOWN if constraints.undrawn_points is None else constraints.undrawn_points,
        np.zeros(len(order), np.int64),
    )


def no_deal_fits() -> SetupError:
    return SetupError(f"no deal that fits this view turned up in {ATTEMPTS:,} tries")


def sample_deals(view: View, count: int, seed: int) -> list[Deal]:
    """Independent deals from which the moves seen lead to this view, each such deal about as likely as the next."""
    dealer = dealer_for(view)
    chosen = np.empty_like(dealer.by_slot)
    rng, deals = seeded(seed, "deals"), []
    for _ in range(count):
        rng, found = _unweighted(rng, dealer, chosen)
        if not found:
            raise no_deal_fits()
        cards = map(card_of, chosen.tolist())
        hands = tuple(tuple(sorted(next(cards) for _ in range(size))) for size in dealer.hand_sizes)
        deals.append(Deal(view.starter, hands, tuple(cards)))
    return deals


@kernel
def place_cards(rng: int, dealer: Dealer, attempts: int) -> tuple[int, float]:
    """Fill `dealer.by_slot`. Gives the generator's next state and the deal's weight, which is 0 if none was found."""
    cards, either = dealer.cards, dealer.either
    for _ in range(attempts):
        free, weight, pair, undrawn = (1 << len(cards)) - 1, 1.0, 0, 0
        for n in range(len(cards)):
            slots = cards[n, 1] & free
            while pair < len(either) and either[pair, 0] == n:
                if not cards[either[pair, 1], 2] & either[pair, 2]:
                    slots &= either[pair, 2]
                pair += 1
            if not slots:
                break
            rng, slot = pick(rng, slots)
            free, weight = free ^ slot, weight * popcount(slots)
            cards[n, 2], dealer.by_slot[index_of(slot)] = slot, cards[n, 0]
            undrawn |= cards[n, 0] if slot & dealer.undrawn else 0
        points = dealer.undrawn_points
        if not free and (points == UNKNOWN or points == pips(undrawn, dealer.house.comet_points)):
            return rng, weight
    return rng, 0.0


@kernel
def as_dealt(dealer: Dealer) -> Position:
    """The round that the deal just made begins."""
    hands, stock, slot = NO_HANDS, NO_STOCK, 0
    for seat in range(dealer.house.players):
        cards = 0
        for _ in range(dealer.hand_sizes[seat]):
            cards, slot = cards | dealer.by_slot[slot], slot + 1
        hands = give(hands, seat, cards)
    for deepest in range(len(dealer.by_slot) - 1, slot - 1, -1):
        stock = stacked(stock, dealer.by_slot[deepest])
    return begin(dealer.house, hands, stock, dealer.starter)


@kernel
def _unweighted(rng: int, dealer: Dealer, chosen: Integers) -> tuple[int, bool]:
    total = 0.0
    for _ in range(CANDIDATES):
        rng, weight = place_cards(rng, dealer, ATTEMPTS // CANDIDATES if total else ATTEMPTS)
        if not weight:
            break
        total += weight
        rng, luck = uniform(rng)
        if luck * total < weight:
            for slot in range(len(chosen)):
                chosen[slot] = dealer.by_slot[slot]
    return rng, total > 0
