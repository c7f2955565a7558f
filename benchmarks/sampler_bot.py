"""`sampler`, the yardstick for the bots: plain Monte Carlo with rule-of-thumb playouts, for the standard rules.

It samples 200 deals that agree with the passes it has seen, plays every legal move out on each, and takes the move
with the best mean margin. Try it with `comet arena benchmarks/sampler_bot.py expert`.
"""

from typing import cast

import numba
import numpy as np
from numpy.typing import NDArray

from comet_cards import Move, Passed, SetupError, View
from comet_cards.bots import bot
from comet_cards.engine.bits import COMET_BIT, index_of, lowest, mask_of, popcount, seeded
from comet_cards.engine.convert import determinize, move_of_bit
from comet_cards.engine.dealing import pick_many
from comet_cards.engine.jit import Function
from comet_cards.engine.position import FOLLOWING, NOBODY, Position, give, hand, legal, margin, play, with_cards

SAMPLES = 200


def compiled(function: Function) -> Function:
    """Not cached: Numba's cache holds a module's name, and the arena may load this file under another."""
    return cast(Function, numba.njit(error_model="numpy", forceinline=True)(function))


@compiled
def steady(position: Position) -> int:
    """Keep the Comet until two cards are left. Lead the run that sheds most and wins the lead back."""
    own, moves = hand(position.hands, position.turn), legal(position)
    if moves == COMET_BIT or (moves & COMET_BIT and popcount(own) <= 2):
        return COMET_BIT
    moves &= ~COMET_BIT
    if position.lead_pile == FOLLOWING:
        return moves
    chains = position.hands.held & ~COMET_BIT
    best, top = 0, -999
    while moves:
        card = lowest(moves)
        moves ^= card
        run = ((chains + card) ^ chains) & chains
        worth = 2 * (position.house.players - 1) * popcount(run & own) - 2 * popcount(run & ~own)
        worth += 6 if ((run + card) >> 1) & own else 0
        if worth > top:
            best, top = card, worth
    return best


@compiled
def redealt(rng: int, position: Position, lacks: NDArray[np.int64]) -> tuple[int, Position]:
    """The other hands dealt afresh, until nobody holds a card on which they passed."""
    while True:
        hands, fits = position.hands, True
        left = hands.held & ~hand(hands, position.turn)
        for seat in range(position.house.players):
            if seat != position.turn:
                rng, cards = pick_many(rng, left, popcount(hand(position.hands, seat)))
                hands, left, fits = give(hands, seat, cards), left ^ cards, fits and not cards & lacks[seat]
        if fits:
            return rng, with_cards(position, hands, position.stock)


@compiled
def sampled_move(rng: int, position: Position, lacks: NDArray[np.int64], samples: int) -> int:
    """Only the sizes of the other hands in `position` count. Of equal moves it takes the lowest."""
    sums = np.zeros(64)
    for _ in range(1 if position.house.players == 2 else samples):
        rng, world = redealt(rng, position, lacks)
        moves = legal(position)
        while moves:
            end = play(world, lowest(moves))
            while end.winner == NOBODY:
                end = play(end, steady(end))
            sums[index_of(moves)] += margin(end, position.turn)
            moves &= moves - 1
    moves = legal(position)
    best = lowest(moves)
    while moves:
        if sums[index_of(moves)] > sums[index_of(best)]:
            best = lowest(moves)
        moves &= moves - 1
    return best


class Sampler(bot.SeededBot):
    def __init__(self, seed: int = 0) -> None:
        super().__init__(seed)

    def decide(self, view: View, seed: int) -> Move:
        if view.rules.stock or view.rules.sequences > 1 or view.rules.runs:
            raise SetupError("sampler plays without a stock, a second sequence or Runs")
        unseen = list(view.unseen)
        hands = [
            view.hand if seat == view.seat else [unseen.pop() for _ in range(size)]
            for seat, size in enumerate(view.hand_sizes)
        ]
        lacks = np.zeros(view.rules.players, np.int64)
        for event in view.history:
            if isinstance(event, Passed):
                lacks[event.seat] |= mask_of(event.needed)
        return move_of_bit(sampled_move(seeded(seed), determinize(view, hands), lacks, SAMPLES), view)
