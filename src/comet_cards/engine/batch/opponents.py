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
from comet_cards.engine.convert import bit_of_action
from comet_cards.engine.jit import kernel
from comet_cards.engine.policies import choice
from comet_cards.engine.position import NOBODY, Position, legal
from comet_cards.engine.search.policy import Scores, Weights

Flags = NDArray[np.bool_]

LEARNER = 0


class Opponents(NamedTuple):
    policies: Integers
    """For each seat after the learner's, its place in POLICIES."""
    weights: Weights
    scores: Scores
    """Scratch space for the network."""


class Results(NamedTuple):
    """A row for each table. All must come in as zeros."""

    rewards: NDArray[np.float32]
    done: Flags
    illegal: Flags
    final_observations: NDArray[np.int8]
    skipped_rounds: Integers
    """The rounds that were dealt and ended before the learner had a choice."""
    skipped_rewards: NDArray[np.float32]


@kernel
def open_rounds(tables: Integers, which: Flags, settings: Settings, opponents: Opponents, results: Results) -> None:
    """Play these tables, which have just been dealt, up to the learner's first choice."""
    for n in range(len(tables)):
        if which[n]:
            _open_round(tables[n], settings, opponents, results, n)


@kernel
def next_rounds(tables: Integers, which: Flags, settings: Settings, opponents: Opponents, results: Results) -> None:
    """Deal the next round at these tables, and open it."""
    for n in range(len(tables)):
        if which[n]:
            deal_round(tables[n], settings, settings.rotates)
            _open_round(tables[n], settings, opponents, results, n)


@kernel
def step(
    tables: Integers, which: Flags, settings: Settings, opponents: Opponents, actions: Integers, results: Results
) -> None:
    """Take an action at these tables, and play on to the learner's next choice. An illegal action ends its round."""
    for n in range(len(tables)):
        if not which[n]:
            continue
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
            policy = opponents.policies[position.turn - 1]
            row[OPPONENTS_RNG], move = choice(row[OPPONENTS_RNG], position, policy, opponents.weights, opponents.scores)
        position = play_and_remember(row, position, move)
    return position
