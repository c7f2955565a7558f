"""Train the playout policy by self-play, from nothing, and write its weights into the package.

    python scripts/tune_policy.py [--steps N] [--seed S] [--out FILE]

Rounds are played under a mix of house rules. At a choice, the moves are each played out on the true cards, which is
a fair sample of their worth, since the policy cannot see those cards. The policy then takes one step of Adam up its
expected margin, with a bonus for entropy that keeps its scores in proportion to points.
"""

import argparse
import time
from pathlib import Path
from typing import cast

import numba
import numpy as np
from numpy.typing import NDArray

from comet_cards.engine.bits import below, nth_bit, popcount, seeded, uniform
from comet_cards.engine.dealing import deal
from comet_cards.engine.jit import Function
from comet_cards.engine.position import FOLLOWING, NOBODY, House, Position, legal, margin, play
from comet_cards.engine.search import features, policy
from comet_cards.engine.search.features import OUTPUT, ROWS, SHAPES, chain_row, move_rows, position_rows
from comet_cards.engine.search.policy import (
    MOST_MOVES,
    SCALE,
    Scores,
    Weights,
    aligned,
    greedy_move,
    rollout,
    save_weights,
)
from comet_cards.engine.simd import NEURONS

ROUNDS_A_STEP = 64
FOLLOWS_STUDIED = 0.5
RATE = 0.006
ENTROPY = 4.0, 1.5
"""Points for a unit of entropy, at the start and at the end."""

Floats = NDArray[np.float32]


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(fastmath=True, error_model="numpy")(function))


@compiled
def any_round(rng: int) -> tuple[int, Position]:
    """A deal under the standard rules more often than not, and seldom for two, whom the solver mostly serves."""
    rng, table = below(rng, 10)
    players = 2 + (table + 2) // 3
    rng, dice = below(rng, 5**4)
    sequences = 2 if players >= 4 and dice % 5 == 0 else 1
    house = House(players, sequences, int(dice // 5 % 5 == 0), 36 if dice // 25 % 5 == 0 else 18)
    rng, stock = below(rng, 20)
    return deal(rng, house, stock + 1 if dice // 125 < (3 if players == 2 else 1) else 0, 0)


@compiled
def add_gradient(position: Position, pulls: Scores, weights: Floats, gradient: Floats, scratch: Floats) -> None:
    """Add the gradient of the sum of each legal move's score times its pull."""
    seen, layer, shared = scratch[0], scratch[1], scratch[2]
    summary, rows = position_rows(position)
    state = list(rows)
    chains = summary.chains
    while chains:
        chains, index = chain_row(summary.own, chains)
        state.append(index)
    scratch[:] = 0
    for index in state:
        for j in range(NEURONS):
            seen[j] += weights[index, j]
    moves = legal(position)
    for n in range(popcount(moves)):
        pull = np.float32(pulls[n])
        if abs(pull) < 1e-3:
            continue
        own_rows = move_rows(position, summary, nth_bit(moves, n))
        for j in range(NEURONS):
            layer[j] = seen[j]
        for index in own_rows:
            for j in range(NEURONS):
                layer[j] += weights[index, j]
        for j in range(NEURONS):
            gradient[OUTPUT, j] += pull * max(layer[j], np.float32(0))
            layer[j] = pull * weights[OUTPUT, j] * np.float32(layer[j] > 0)
            shared[j] += layer[j]
        for index in own_rows:
            for j in range(NEURONS):
                gradient[index, j] += layer[j]
    for index in state:
        for j in range(NEURONS):
            gradient[index, j] += shared[j]


@compiled
def study(
    rng: int,
    position: Position,
    best: int,
    chances: Scores,
    count: int,
    entropy: float,
    rounded: Weights,
    pulls: Scores,
    scores: Scores,
) -> int:
    """Set each move's pull. An unlikely move is played out only now and then, and counts for more when it is."""
    moves, seat = legal(position), position.turn
    usual = margin(rollout(position, best, rounded, scores), seat)
    mean = 0.0
    for n in range(count):
        pulls[n] = -entropy * np.log(chances[n] + 1e-12)
        share = min(1.0, 12 * chances[n])
        rng, luck = uniform(rng)
        if nth_bit(moves, n) != best and luck < share:
            pulls[n] += (margin(rollout(position, nth_bit(moves, n), rounded, scores), seat) - usual) / share
        mean += chances[n] * pulls[n]
    for n in range(count):
        pulls[n] = chances[n] * (pulls[n] - mean)
    return rng


@compiled
def self_play(rng: int, entropy: float, weights: Floats, rounded: Weights, gradient: Floats) -> int:
    chances, pulls, scores = np.empty(MOST_MOVES), np.empty(MOST_MOVES), np.empty(MOST_MOVES)
    scratch = np.empty((3, NEURONS), np.float32)
    for _ in range(ROUNDS_A_STEP):
        rng, position = any_round(rng)
        while position.winner == NOBODY:
            moves = legal(position)
            count, n = popcount(moves), 0
            if count > 1:
                best = greedy_move(position, rounded, chances)
                top, total = chances[popcount(moves & (best - 1))], 0.0
                for i in range(count):
                    chances[i] = np.exp(chances[i] - top)
                    total += chances[i]
                for i in range(count):
                    chances[i] /= total
                rng, luck = uniform(rng)
                if position.lead_pile != FOLLOWING or luck < FOLLOWS_STUDIED:
                    rng = study(rng, position, best, chances, count, entropy, rounded, pulls, scores)
                    add_gradient(position, pulls, weights, gradient, scratch)
                rng, luck = uniform(rng)
                while n < count - 1 and luck >= chances[n]:
                    luck, n = luck - chances[n], n + 1
            position = play(position, nth_bit(moves, n))
    return rng


@compiled
def climb(
    weights: Floats, rounded: Weights, gradient: Floats, mean: Floats, square: Floats, rate: float, step: int
) -> None:
    """One step of Adam, with a little decay."""
    stride = np.float32(rate * np.sqrt(1 - 0.999**step) / (1 - 0.9**step))
    for i in range(ROWS):
        for j in range(NEURONS):
            mean[i, j] += np.float32(0.1) * (gradient[i, j] - mean[i, j] + np.float32(1e-9))
            square[i, j] += np.float32(0.001) * (gradient[i, j] ** 2 - square[i, j] + np.float32(1e-9))
            pace = mean[i, j] / (np.sqrt(square[i, j]) + np.float32(1))
            weights[i, j] += stride * (pace - np.float32(0.01) * weights[i, j])
            rounded[i, j] = np.rint(weights[i, j] * np.float32(SCALE))
            gradient[i, j] = 0


def untrained(seed: int) -> Floats:
    """Small random weights, in which a lead swaps its chain's row for that of what it leaves."""
    weights = np.random.default_rng(seed).normal(0, 0.05, (ROWS, NEURONS)).astype(np.float32)
    weights[OUTPUT] = np.resize([0.3, -0.3], NEURONS)
    chains = weights[features.CHAIN :][:SHAPES]
    weights[features.LEAD_CHAIN :][:SHAPES], weights[features.LEAD_REST :][:SHAPES] = -chains, chains
    return weights


def train(steps: int, seed: int) -> Weights:
    weights = untrained(seed)
    rounded = aligned(np.rint(weights * SCALE))
    gradient, mean, square = np.zeros((3, ROWS, NEURONS), np.float32)
    rng = seeded(seed, "training")
    for step in range(1, steps + 1):
        to_go = 1 - step / steps
        entropy = ENTROPY[1] + (ENTROPY[0] - ENTROPY[1]) * to_go**2
        rng = self_play(rng, entropy, weights, rounded, gradient)
        climb(weights, rounded, gradient, mean, square, RATE * to_go, step)
        if step % max(1, steps // 10) == 0:
            print(f"step {step} of {steps}, {time.process_time():.0f} CPU-seconds", flush=True)
    return rounded


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=24_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=Path(policy.__file__).with_suffix(".npy"))
    options = parser.parse_args()
    save_weights(options.out, train(options.steps, options.seed))
