"""The playout policy: a small network that scores each legal move. `scripts/tune_policy.py` makes its weights."""

import functools
from importlib import resources

import numpy as np
from numpy.typing import NDArray

from comet_cards.engine.bits import lowest
from comet_cards.engine.jit import kernel
from comet_cards.engine.position import NOBODY, Position, legal, play
from comet_cards.engine.search.features import OUTPUT, ROWS, chain_row, look, move_rows
from comet_cards.engine.search.neurons import WIDTH, Weights, plus, response, row

SCALE = 256
"""A weight of 1 is stored as this."""
MOST_MOVES = 51

Scores = NDArray[np.float64]


@functools.cache
def trained_weights() -> Weights:
    with resources.files(__package__).joinpath("policy.npy").open("rb") as file:
        return aligned(np.load(file))


def aligned(values: NDArray[np.generic]) -> Weights:
    """The weights with each row in one cache line."""
    space = np.empty((ROWS + 1) * WIDTH, np.int16)
    start = -space.ctypes.data % 64 // 2
    weights = space[start : start + ROWS * WIDTH].reshape(ROWS, WIDTH)
    weights[:] = values
    return weights


@kernel
def favourite(position: Position, weights: Weights, scores: Scores) -> int:
    """The best-scoring legal move. `scores` gets the log-odds of each legal move, from the lowest bit up."""
    sight, rows = look(position)
    seen = row(weights, rows[0])
    for index in rows[1:]:
        seen = plus(seen, weights, index)
    chains = sight.chains
    while chains:
        chains, index = chain_row(sight.own, chains)
        seen = plus(seen, weights, index)

    best, top, count = 0, -(1 << 62), 0
    moves = legal(position)
    while moves:
        move = lowest(moves)
        moves ^= move
        layer = seen
        for index in move_rows(position, sight, move):
            layer = plus(layer, weights, index)
        score = response(layer, weights, OUTPUT)
        scores[count] = score / SCALE**2
        count += 1
        if score > top:
            best, top = move, score
    return best


@kernel
def play_out(position: Position, move: int, weights: Weights, scores: Scores) -> Position:
    """The end of the round after `move`, when every seat plays the policy's favourite. `scores` is scratch."""
    while True:
        position = play(position, move)
        if position.winner != NOBODY:
            return position
        move = legal(position)
        if move & move - 1:
            move = favourite(position, weights, scores)
