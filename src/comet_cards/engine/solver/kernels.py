"""Filling a table of every lead that can come of a position, from the end of the round backwards.

A *chain* is a stretch of consecutive cards still in play. Unless the Comet steps in, a lead plays its chain out to
the top, and the holder of the top card, the *closer*, leads next. So a *state* is just how many cards each chain has
left. Read as the digits of a number, those are its index, and every lead goes to a lower one.

The Comet is played once. It is led, or it *cuts* a sequence and leaves one chain in two parts. That gives three passes:

1. `fill` values every state as if the Comet were gone, which is also what leading it is worth.
2. `fill_cuts` does the same for each place where a chain can be cut, and keeps only the best cut after each lead.
3. `fill` values every state with the Comet in hand, whose holder takes that cut or lets the chain run.

`values[seat, index]` is the result for `seat` when it is to lead. Seat 0 holds the Comet.
"""

import numpy as np
from numpy.typing import NDArray

from comet_cards.engine.bits import COMET_BIT, highest, index_of, lowest, pips, popcount
from comet_cards.engine.jit import inline, kernel
from comet_cards.engine.simd import LANES, add_below, load, maximum, multiply, splat, store_maximum

Int16s = NDArray[np.int16]
Chains = NDArray[np.int64]
"""A row for each chain: its cards, what one of them adds to the index, and where its part of the cuts begins."""
MASK, STRIDE, CUTS = range(3)
Game = tuple[int, int, int]
"""The hands of seats 0 and 1 at the root, and the Comet's points."""

BEATEN = -10_000
"""Less than any result. Where the other hand is empty, a seat's value is this less its own points: the other went out
in mid-sequence, so the seat also pays for the cards that it had yet to lay, and only the state before knows those."""


@kernel
def fill(values: Int16s, chains: Chains, game: Game, cuts: Int16s, live: int) -> None:
    """Raise `values` to the best lead in a chain, counting up through the states from the one with the cards `live`."""
    first, second, comet_points = game
    comet, last = first & COMET_BIT, len(chains) - 1
    index, chain = _state_index(live, chains), 0
    while chain >= 0:
        if live:
            _lead_chain(values, chains, game, cuts, live, index, chain)
        if not ((first & live) | comet) or not second & live:
            points = pips(live | comet, comet_points)
            values[0, index] = points if second & live else BEATEN - points
            values[1, index] = points if (first & live) | comet else BEATEN - points
        elif chain < last and not comet:
            _lead_last_chain(values, index, chains[last, MASK], first)
            live |= chains[last, MASK]
            index += popcount(chains[last, MASK])
        live, chain = _next_state(live, chains)
        index += 1


@inline
def _lead_chain(values: Int16s, chains: Chains, game: Game, cuts: Int16s, live: int, index: int, chain: int) -> None:
    """Try the leads of a chain that has just grown, in all the states until it grows again.

    Those lie side by side, and so do the states that any one lead takes them to. So they go by whole vectors.
    """
    first, stride = game[0], chains[chain, STRIDE]
    closer, unlaid, after, cut, cut_step = _sequence(chains, first, live, index, chain)
    for at in range(0, stride, LANES):
        best_0 = best_1 = splat(BEATEN)
        cards, led = live & chains[chain, MASK], 0
        while cards:
            result = add_below(load(values[closer], after + led * stride + at), BEATEN + 1, -BEATEN - unlaid)
            result = multiply(result, 1 - 2 * closer)
            if first & COMET_BIT and cards & (cards - 1):
                result = maximum(result, load(cuts, cut + led * cut_step + at))
            if lowest(cards) & first:
                best_0 = maximum(best_0, result)
            else:
                best_1 = maximum(best_1, multiply(result, -1))
            cards, led = cards & (cards - 1), led + 1
        store_maximum(values[0], index + at, best_0, stride - at)
        store_maximum(values[1], index + at, best_1, stride - at)


@inline
def _lead_last_chain(values: Int16s, index: int, cards: int, first: int) -> None:
    """A short cut through the states of the last chain, where there is no Comet and neither hand can run out.

    Each offers the leads of the one before and one more, so running maxima find the best: `keep` is a seat's best
    lead if it is the closer, and `give` its best if the other is.
    """
    keep_0 = give_0 = keep_1 = give_1 = BEATEN
    value_0, value_1 = values[0, index], values[1, index]
    while cards:
        index += 1
        at = np.uint64(index)  # Unsigned, to spare the test for an index from the end.
        if lowest(cards) & first:
            keep_0, give_0 = max(keep_0, value_0), max(give_0, -value_1)
            value_0, value_1 = max(values[0, at], keep_0), max(values[1, at], give_1)
        else:
            keep_1, give_1 = max(keep_1, value_1), max(give_1, -value_0)
            value_0, value_1 = max(values[0, at], give_0), max(values[1, at], keep_1)
        values[0, at], values[1, at] = value_0, value_1
        cards &= cards - 1


@kernel
def fill_cuts(cuts: Int16s, chains: Chains, game: Game, runs: bool, split: Int16s, parts: Chains) -> None:
    """Raise `cuts` to what the Comet's holder gets by its best cut. `split` and `parts` are room to work in."""
    first, second = game[0] & ~COMET_BIT, game[1]
    # Before one of its own cards the holder always has a turn. Before the other's, only if that seat has just played.
    turns = first if runs else first | (second & (second << 1))
    for chain in range(len(chains)):
        cards = chains[chain, MASK]
        places = turns & cards & (cards << 1)
        resume = False
        while places:
            place = highest(places)
            places ^= place
            _split(parts, chains, chain, place)
            # Going down the chain, the states with no upper part are still there from the cut before.
            for index in range(parts[0, STRIDE] if resume else 0, _count_states(parts)):
                split[0, np.uint64(index)] = split[1, np.uint64(index)] = BEATEN
            fill(split, parts, (first, second, 0), cuts, place if resume else 0)
            resume = True
            below = popcount(cards & (place - 1))
            for height in range(below + 1, popcount(cards) + 1):
                source, target = (height - below) * parts[0, STRIDE], _first_cut(chains, chain, height)
                for at in range(0, parts[0, STRIDE], LANES):
                    store_maximum(cuts, target + at, load(split[0], source + at), parts[0, STRIDE] - at)


@inline
def _split(parts: Chains, chains: Chains, chain: int, place: int) -> None:
    """List the upper and lower parts of a chain that is cut before the card `place`, and then the other chains."""
    cards = chains[chain, MASK]
    parts[0, MASK], parts[1, MASK] = cards & -place, cards & ((place >> 1) - 1)
    stride = 1
    for part in range(len(parts) - 1, -1, -1):
        if part >= 2:
            parts[part, MASK] = chains[part - 2 if part - 2 < chain else part - 1, MASK]
        parts[part, STRIDE] = stride
        stride *= popcount(parts[part, MASK]) + 1


@kernel
def look_up(worth: Int16s, values: Int16s, chains: Chains, game: Game, cuts: Int16s, live: int) -> int:
    """Set `worth`, by bit, to seat 0's result when each card of the state `live` is led. Return the state's index."""
    index = _state_index(live, chains)
    for chain in range(len(chains)):
        cards = live & chains[chain, MASK]
        if cards:
            closer, unlaid, after, cut, cut_step = _sequence(chains, game[0], live, index, chain)
            for led in range(popcount(cards)):
                result = values[closer, after + led * chains[chain, STRIDE]]
                result = (result - BEATEN - unlaid if result <= BEATEN else result) * (1 - 2 * closer)
                if game[0] & COMET_BIT and led < popcount(cards) - 1:
                    result = max(result, cuts[cut + led * cut_step])
                worth[index_of(cards) + led] = result
    return index


@inline
def _sequence(chains: Chains, first: int, live: int, index: int, chain: int) -> tuple[int, int, int, int, int]:
    """What all leads in a chain share, and where the lowest goes.

    That is the closer, the points of the closer's cards at the top, the index after the lowest lead, the place of that
    lead in the cuts, and the step from there to the next lead's.
    """
    cards, stride = live & chains[chain, MASK], chains[chain, STRIDE]
    closer = 0 if highest(cards) & first else 1
    unlaid = pips(cards & (-2 * highest((cards & (first if closer else ~first)) | 1)), 0)
    after = index - popcount(cards) * stride
    if not first & COMET_BIT:
        return closer, unlaid, after, 0, 0
    digits = popcount(chains[chain, MASK]) + 1
    others = after // (stride * digits) * stride + after % stride
    return closer, unlaid, after, _first_cut(chains, chain, popcount(cards)) + others, _count_states(chains) // digits


@inline
def _first_cut(chains: Chains, chain: int, height: int) -> int:
    """A chain's cuts go by its height, then by the card led, then by the other chains. A top card's lead has none."""
    other_states = _count_states(chains) // (popcount(chains[chain, MASK]) + 1)
    return int(chains[chain, CUTS]) + (height - 1) * (height - 2) // 2 * other_states


@inline
def _count_states(chains: Chains) -> int:
    return int(chains[0, STRIDE]) * (popcount(chains[0, MASK]) + 1)


@inline
def _state_index(live: int, chains: Chains) -> int:
    index = 0
    for chain in range(len(chains)):
        index += popcount(live & chains[chain, MASK]) * chains[chain, STRIDE]
    return index


@inline
def _next_state(live: int, chains: Chains) -> tuple[int, int]:
    """Count up by one: the next state, and the chain that has grown, or -1 after the last state."""
    for chain in range(len(chains) - 1, -1, -1):
        missing = chains[chain, MASK] & ~live
        if missing:
            return live | lowest(missing), chain
        live &= ~chains[chain, MASK]
    return live, -1
