"""Tables at which a learner has seat 0, and the other seats are played inside the kernel."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comet_cards.engine.batch.tables import (
    OPPONENTS_RNG,
    Integers,
    Settings,
    deal_round,
    play_and_remember,
    position_in,
    reward_of,
    store,
    write_observation,
)
from comet_cards.engine.bits import pick
from comet_cards.engine.convert import bit_of_action
from comet_cards.engine.jit import inline, kernel
from comet_cards.engine.position import NOBODY, Position, legal
from comet_cards.engine.search.policy import Scores, Weights, greedy_move
from comet_cards.engine.study.styles import ANY_LEAD, FOR_THE_LAST_CARD, Style, choose, knowledge_of

LEARNER = 0
KINDS = ("random", "medium", "network")
_RANDOM, _MEDIUM, _NETWORK = range(len(KINDS))

MEDIUM_STYLE = Style(ANY_LEAD, FOR_THE_LAST_CARD)
"""The rule of thumb of the `medium` bot."""


class Opponents(NamedTuple):
    kinds: Integers
    """For each seat after the learner's, its place in KINDS."""
    weights: Weights
    scores: Scores
    """Scratch space for the network."""


class Results(NamedTuple):
    """A row for each table. All must come in as zeros."""

    rewards: NDArray[np.float32]
    done: NDArray[np.bool_]
    illegal: NDArray[np.bool_]
    final_observations: NDArray[np.int8]
    skipped_rounds: Integers
    """The rounds that were dealt and ended before the learner had a choice."""
    skipped_rewards: NDArray[np.float32]


@kernel
def open_rounds(tables: Integers, settings: Settings, opponents: Opponents, results: Results) -> None:
    """Play every table that has just been dealt up to the learner's first choice."""
    for n in range(len(tables)):
        _open_round(tables[n], settings, opponents, results, n)


@kernel
def step(tables: Integers, settings: Settings, opponents: Opponents, actions: Integers, results: Results) -> None:
    """Take an action at every table, and play on to the learner's next choice. An illegal action ends its round."""
    for n in range(len(tables)):
        row = tables[n]
        position = position_in(row, settings.house)
        move = bit_of_action(position, actions[n]) & legal(position)
        if not move:
            results.illegal[n] = True
        else:
            position = _play_on(row, play_and_remember(row, position, move), opponents)
            if position.winner == NOBODY:
                store(row, position)
                continue
            results.rewards[n] = reward_of(position, LEARNER, settings)
        results.done[n] = True
        write_observation(results.final_observations[n], row, position, LEARNER)
        deal_round(row, settings, settings.rotates)
        _open_round(row, settings, opponents, results, n)


@kernel
def _open_round(row: Integers, settings: Settings, opponents: Opponents, results: Results, n: int) -> None:
    while True:
        position = _play_on(row, position_in(row, settings.house), opponents)
        if position.winner == NOBODY:
            store(row, position)
            return
        results.skipped_rounds[n] += 1
        results.skipped_rewards[n] += reward_of(position, LEARNER, settings)
        deal_round(row, settings, settings.rotates)


@kernel
def _play_on(row: Integers, position: Position, opponents: Opponents) -> Position:
    """The position at the learner's next choice, or at the end of the round."""
    while position.winner == NOBODY:
        move = legal(position)
        if move & (move - 1):
            if position.turn == LEARNER:
                break
            row[OPPONENTS_RNG], move = _choice(row[OPPONENTS_RNG], position, opponents)
        position = play_and_remember(row, position, move)
    return position


@inline
def _choice(rng: int, position: Position, opponents: Opponents) -> tuple[int, int]:
    kind = opponents.kinds[position.turn - 1]
    if kind == _NETWORK:
        return rng, greedy_move(position, opponents.weights, opponents.scores)
    if kind == _MEDIUM:
        return choose(rng, MEDIUM_STYLE, knowledge_of(position))
    return pick(rng, legal(position))
