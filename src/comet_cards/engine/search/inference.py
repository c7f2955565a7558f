"""Opponent modelling: how likely the other seats' choices were, had the cards been dealt a given way.

Each seat is taken to keep to one of three styles, and its own choices show which. So a beginner is not misread.

- *Sharp* chooses much as the policy does.
- *Thrifty* leads with less care, and saves the Comet until it takes the hand out.
- *Careless* saves the Comet too, and leads anything.
"""

import math
from typing import NamedTuple

import numpy as np

from comet_cards.engine.bits import bit_of, popcount
from comet_cards.engine.jit import inline, kernel
from comet_cards.engine.position import COMET_MOVES, COMET_ON_SECOND, FOLLOWING, PASS_BIT, Position, hand, legal, play
from comet_cards.engine.search.deals import Integers
from comet_cards.engine.search.policy import MOST_MOVES, Scores, Weights, greedy_move
from comet_cards.game import COMET, Passed, Played, View
from comet_cards.game.rules import MAX_PLAYERS


class OpponentModel(NamedTuple):
    """What is assumed of the other seats. `scripts/tune_inference.py` fits it."""

    sharp: float
    """The share of sharp seats. The rest are thrifty or careless, half and half."""
    sharpness: float
    """What a sharp seat multiplies the policy's log-odds by. A thrifty seat takes half of it."""
    slips: float
    """The share of any seat's choices that are made at random."""


OPPONENT_MODEL = OpponentModel(0.5, 1.0, 0.06)
RANDOM_OPPONENTS = OpponentModel(0.0, 0.0, 1.0)

_STYLES = 3
SCRATCH = MOST_MOVES + _STYLES * MAX_PLAYERS
"""The room that `replay` needs: for the scores of moves, then for each seat's chance in each style."""


def history_of(view: View) -> Integers:
    """The moves so far, as the kernel writes them."""
    moves = []
    for event in view.history:
        if isinstance(event, Passed):
            moves.append(PASS_BIT)
        elif isinstance(event, Played):
            on_second = event.card == COMET and event.pile and not event.lead
            moves.append(COMET_ON_SECOND if on_second else bit_of(event.card))
    return np.array(moves, np.int64)


@kernel
def replay(
    position: Position, history: Integers, seat: int, model: OpponentModel, network: Weights, scratch: Scores
) -> tuple[Position, float]:
    """The position after the moves, and the chance that the seats but `seat` would have chosen as they did."""
    for at in range(MOST_MOVES, SCRATCH):
        scratch[at] = 1.0
    for n in range(len(history)):
        moves = legal(position)
        if moves != history[n] and position.turn != seat and model.slips < 1:
            chances = _chances(position, history[n], model.sharpness, network, scratch)
            for style in range(_STYLES):
                chance = (1 - model.slips) * chances[style] + model.slips / popcount(moves)
                scratch[MOST_MOVES + _STYLES * position.turn + style] *= chance
        position = play(position, history[n])
    chance = 1.0
    for at in range(MOST_MOVES, SCRATCH, _STYLES):
        chance *= model.sharp * scratch[at] + (1 - model.sharp) * (scratch[at + 1] + scratch[at + 2]) / 2
    return position, chance


@inline
def _chances(
    position: Position, move: int, sharpness: float, network: Weights, scores: Scores
) -> tuple[float, float, float]:
    """The chance that a seat of each style makes this move."""
    moves, best = legal(position), greedy_move(position, network, scores)
    top = scores[popcount(moves & (best - 1))]
    total = squares = 0.0
    for n in range(popcount(moves)):
        scores[n] = math.exp(sharpness / 2 * (scores[n] - top))
        total, squares = total + scores[n], squares + scores[n] * scores[n]
    odds = scores[popcount(moves & (move - 1))]

    goes_out = moves & COMET_MOVES and popcount(hand(position.hands, position.turn)) <= 2
    considered = moves & COMET_MOVES if goes_out else moves & ~COMET_MOVES
    careless = 1 / popcount(considered) if move & considered else 0.0
    return odds * odds / squares, careless if position.lead_pile == FOLLOWING else odds / total, careless
