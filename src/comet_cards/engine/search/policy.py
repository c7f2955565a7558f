"""The playout policy: a small network that scores each legal move. `scripts/tune_policy.py` makes its weights."""

import functools
from collections.abc import Sequence
from importlib import resources
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray

from comet_cards.engine.bits import lowest
from comet_cards.engine.convert import determinize
from comet_cards.engine.jit import kernel
from comet_cards.engine.position import NOBODY, Position, legal, play, points
from comet_cards.engine.search.features import LAYOUT, OUTPUT, ROWS, chain_row, move_rows, position_rows
from comet_cards.engine.simd import NEURONS, add_row, load_row, relu_dot
from comet_cards.game import Card, Round, View

SCALE = 256
"""A weight of 1 is stored as this."""
MOST_MOVES = 51

Scores = NDArray[np.float64]
Weights = NDArray[np.int16]
"""NEURONS numbers a row, in C order."""

_STAMP = f"{LAYOUT}/{NEURONS}/{SCALE}"


@functools.cache
def trained_weights() -> Weights:
    with resources.files(__package__).joinpath("policy.npy").open("rb") as file:
        return load_weights(file)


def load_weights(file: IO[bytes] | Path) -> Weights:
    stored = np.load(file)
    if not stored.dtype.names or stored["stamp"].item() != _STAMP:
        raise RuntimeError("these weights were trained for another layout of features: run scripts/tune_policy.py")
    return aligned(stored["weights"])


def save_weights(path: Path, weights: Weights) -> None:
    np.save(path, np.array((_STAMP, weights), [("stamp", "<U32"), ("weights", "<i2", weights.shape)]))


def aligned(values: NDArray[np.generic]) -> Weights:
    """The weights with each row in one cache line."""
    space = np.empty((ROWS + 1) * NEURONS, np.int16)
    start = -space.ctypes.data % 64 // 2
    weights = space[start : start + ROWS * NEURONS].reshape(ROWS, NEURONS)
    weights[:] = values
    return weights


def play_to_the_end(state: Round | View, hands: Sequence[Sequence[Card]], stock: Sequence[Card]) -> tuple[int, int]:
    """The winner and the points, when the policy takes every seat of an unfinished round with these cards."""
    position, weights, scores = determinize(state, hands, stock), trained_weights(), np.empty(MOST_MOVES)
    end = rollout(position, greedy_move(position, weights, scores), weights, scores)
    return end.winner, points(end)


@kernel
def greedy_move(position: Position, weights: Weights, scores: Scores) -> int:
    """The best-scoring legal move. `scores` gets the log-odds of each legal move, from the lowest bit up."""
    summary, rows = position_rows(position)
    seen = load_row(weights, rows[0])
    for index in rows[1:]:
        seen = add_row(seen, weights, index)
    chains = summary.chains
    while chains:
        chains, index = chain_row(summary.own, chains)
        seen = add_row(seen, weights, index)

    best, top, count = 0, -(1 << 62), 0
    moves = legal(position)
    while moves:
        move = lowest(moves)
        moves ^= move
        layer = seen
        for index in move_rows(position, summary, move):
            layer = add_row(layer, weights, index)
        score = relu_dot(layer, weights, OUTPUT)
        scores[count] = score / SCALE**2
        count += 1
        if score > top:
            best, top = move, score
    return best


@kernel
def rollout(position: Position, move: int, weights: Weights, scores: Scores) -> Position:
    """The end of the round after `move`, when every seat plays the policy's best move. `scores` is scratch."""
    while True:
        position = play(position, move)
        if position.winner != NOBODY:
            return position
        move = legal(position)
        if move & (move - 1):
            move = greedy_move(position, weights, scores)
