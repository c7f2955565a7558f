"""Filling a table of every lead that can come of a position, from the end of the round backwards.

A *chain* is a stretch of consecutive cards still in play. Unless the Comet steps in, a lead plays its chain out to
the top, and the holder of the top card, the *closer*, leads next. So a *state* is just how many cards each chain has
left. Read as the digits of a number, those are its index, and every lead goes to a lower one.

The Comet is played once. It is led, or it *cuts* a sequence and leaves one chain in two parts. That gives three passes:

1. `fill_plain` values every state as if the Comet were gone, a row of states at a time.
2. `fill_cuts` does the same for each place where a chain can be cut, and keeps only the best cut after each lead.
3. `fill_with_comet` values every state with the Comet in hand, whose holder takes that cut or lets the chain run.

`values[seat, index]` is the result for `seat` when it is to lead. Seat 0 holds the Comet.
"""

import numpy as np
from numpy.typing import NDArray

from comet_cards.engine.bits import COMET_BIT, highest, lowest, pips, popcount
from comet_cards.engine.jit import inline, kernel
from comet_cards.engine.solver.lanes import add_below, larger, load, spread, store, times

Values = NDArray[np.int16]
Chains = NDArray[np.int64]
"""A row for each chain: its cards, what one of them adds to the index, and where its part of the cuts begins."""
MASK, STRIDE, CUTS = range(3)
Game = tuple[int, int, int]
"""The hands of seats 0 and 1 at the root, and the Comet's points."""

BEATEN = -10_000
"""Less than any result. Where the other hand is empty, a seat's value is this less its own points: the other went out
in mid-sequence, so the seat also pays for the cards that it had yet to lay, and only the state before knows those."""


@kernel
def fill_plain(values: Values, chains: Chains, live: int, game: Game) -> None:
    """Value the states from `live` on, with no Comet. A row's states differ only in the last chain."""
    first, second = game[0] & ~COMET_BIT, game[1]
    outer = len(chains) - 1
    inner = chains[outer, MASK]
    for row in range(_index_of(live, chains), _count_states(chains), popcount(inner) + 1):
        if live & first and live & second:
            _lead_outer_chains(values, chains, row, live, first)
            _lead_inner_chain(values, row, inner, first)
        else:
            state, none = live, values[0, :0]
            for index in range(row, row + popcount(inner) + 1):
                best = _settle(none, 0, index, state, values, chains, (first, second, 0), none, none)
                values[0, index], values[1, index] = best
                state |= lowest(inner & ~state)
        live = _next_state(live, chains, outer)


@inline
def _lead_outer_chains(values: Values, chains: Chains, row: int, live: int, first: int) -> None:
    """Set a whole row to the best of the leads that go to other rows. Spare lanes spill into rows still to come."""
    best_0 = best_1 = spread(BEATEN)
    for chain in range(len(chains) - 1):
        cards = live & chains[chain, MASK]
        if not cards:
            continue
        closer = 0 if highest(cards) & first else 1
        rivals = live & (first if closer else ~first)
        unlaid = 0 if rivals & ~cards else _unlaid(cards, rivals)
        after = row - popcount(cards) * chains[chain, STRIDE]
        while cards:
            result = add_below(load(values, closer, after), BEATEN + 1, -BEATEN - unlaid)
            if lowest(cards) & first:
                best_0 = larger(best_0, times(result, 1 - 2 * closer))
            else:
                best_1 = larger(best_1, times(result, 2 * closer - 1))
            after += chains[chain, STRIDE]
            cards &= cards - 1
    store(values, 0, row, best_0)
    store(values, 1, row, best_1)


@inline
def _lead_inner_chain(values: Values, row: int, cards: int, first: int) -> None:
    """Finish a row. Each state offers the leads of the one before and one more, so running maxima find the best.

    `keep` is a seat's best lead if it is the closer, and `give` its best if the other is.
    """
    keep_0 = give_0 = keep_1 = give_1 = BEATEN
    value_0, value_1 = int(values[0, row]), int(values[1, row])
    while cards:
        row += 1
        at = np.uint64(row)  # Unsigned, to spare the test for an index from the end.
        if lowest(cards) & first:
            keep_0, give_0 = max(keep_0, value_0), max(give_0, -value_1)
            value_0, value_1 = max(values[0, at], keep_0), max(values[1, at], give_1)
        else:
            keep_1, give_1 = max(keep_1, value_1), max(give_1, -value_0)
            value_0, value_1 = max(values[0, at], give_0), max(values[1, at], keep_1)
        values[0, at], values[1, at] = value_0, value_1
        cards &= cards - 1


@kernel
def fill_cuts(cuts: Values, chains: Chains, game: Game, runs: bool, split: Values, parts: Chains) -> None:
    """Raise `cuts` to what the Comet's holder gets by its best cut. `split` and `parts` are room to work in."""
    first, second, _ = game
    # Before one of its own cards the holder always has a turn. Before the other's, only if that seat has just played.
    turns = first if runs else first | second & second << 1
    for chain in range(len(chains)):
        cards = chains[chain, MASK]
        places = turns & cards & cards << 1
        filled = False
        while places:
            uncovered = highest(places)
            places ^= uncovered
            rest = _split(parts, chains, chain, uncovered)
            # Going down the chain, the states with no upper part are left over from the cut before.
            fill_plain(split, parts, uncovered if filled else 0, game)
            filled = True
            laid = popcount(cards & uncovered - 1)
            for height in range(laid + 1, popcount(cards) + 1):
                source = (height - laid) * parts[0, STRIDE]
                _raise(cuts[chains[chain, CUTS] + _first_lead(height) * rest :], split[0, source:], laid * rest)


@inline
def _split(parts: Chains, chains: Chains, chain: int, uncovered: int) -> int:
    """List a cut chain's upper and lower parts, and then the other chains. Return how many states those others have."""
    cards = chains[chain, MASK]
    parts[0, MASK], parts[1, MASK] = cards & -uncovered, cards & (uncovered >> 1) - 1
    stride = 1
    for part in range(len(parts) - 1, -1, -1):
        if part >= 2:
            parts[part, MASK] = chains[part - 2 if part - 2 < chain else part - 1, MASK]
        parts[part, STRIDE] = stride
        stride *= popcount(parts[part, MASK]) + 1
    return int(parts[1, STRIDE])


@inline
def _raise(target: Values, source: Values, count: int) -> None:
    for at in range(count):
        target[at] = max(target[at], source[at])


@kernel
def fill_with_comet(values: Values, chains: Chains, game: Game, cuts: Values, plain: Values) -> None:
    """Value every state with the Comet still to be played. `plain` is seat 0's part of the first pass."""
    live = 0
    for index in range(_count_states(chains)):
        values[0, index], values[1, index] = _settle(cuts[:0], 0, index, live, values, chains, game, cuts, plain)
        live = _next_state(live, chains, len(chains))


@kernel
def look_up(
    worth: Values, hand: int, live: int, values: Values, chains: Chains, game: Game, cuts: Values, plain: Values
) -> None:
    """Set `worth` to the value of leading each card of `hand`, from the lowest bit up, in the state `live`."""
    _settle(worth, hand, _index_of(live, chains), live, values, chains, game, cuts, plain)


@kernel
def _settle(
    worth: Values,
    hand: int,
    index: int,
    live: int,
    values: Values,
    chains: Chains,
    game: Game,
    cuts: Values,
    plain: Values,
) -> tuple[int, int]:
    """Value one state for both seats by trying every lead, and note in `worth` the value of each card of `hand`."""
    first, second, comet_points = game[0] & (live | COMET_BIT), game[1] & live, game[2]
    if not first or not second:
        points = pips(first | second, comet_points)
        return points if second else BEATEN - points, points if first else BEATEN - points
    comet = first & COMET_BIT
    best_0, best_1 = plain[index] if comet else BEATEN, BEATEN
    if hand & comet:
        worth[popcount(hand & comet - 1)] = best_0
    for chain in range(len(chains)):
        cards, stride = live & chains[chain, MASK], chains[chain, STRIDE]
        if not cards:
            continue
        closer = 0 if highest(cards) & first else 1
        rivals = first if closer else second
        unlaid = 0 if rivals & ~cards else _unlaid(cards, rivals)
        after = index - popcount(cards) * stride
        cut = rest = 0
        if comet:
            digits = popcount(chains[chain, MASK]) + 1
            rest = _count_states(chains) // digits
            cut = chains[chain, CUTS] + _first_lead(popcount(cards)) * rest + after // stride // digits * stride
            cut += after % stride
        while cards:
            card = lowest(cards)
            result = int(values[closer, after])
            if result <= BEATEN:
                result -= BEATEN + unlaid
            result *= 1 - 2 * closer
            if comet:
                result = max(result, cuts[cut])
            if card & first:
                best_0 = max(best_0, result)
            else:
                best_1 = max(best_1, -result)
            if card & hand:
                worth[popcount(hand & card - 1)] = result if card & first else -result
            cards, after, cut = cards ^ card, after + stride, cut + rest
    return best_0, best_1


@inline
def _unlaid(cards: int, rivals: int) -> int:
    """The points of a chain's cards above the last of `rivals`."""
    return pips(cards & -highest(rivals), 0) - pips(highest(rivals), 0)


@inline
def _first_lead(height: int) -> int:
    """A chain's cuts are in order of its height, then of the card led, then of the state of the other chains."""
    return height * (height - 1) // 2


@inline
def _count_states(chains: Chains) -> int:
    return int(chains[0, STRIDE]) * (popcount(chains[0, MASK]) + 1)


@inline
def _index_of(live: int, chains: Chains) -> int:
    index = 0
    for chain in range(len(chains)):
        index += popcount(live & chains[chain, MASK]) * chains[chain, STRIDE]
    return index


@inline
def _next_state(live: int, chains: Chains, count: int) -> int:
    """Count up by one, with the first `count` chains as digits."""
    for chain in range(count - 1, -1, -1):
        missing = chains[chain, MASK] & ~live
        if missing:
            return live | lowest(missing)
        live &= ~chains[chain, MASK]
    return live
