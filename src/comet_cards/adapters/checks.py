"""Checks on what users hand to the environments."""

import dataclasses
from collections.abc import Mapping
from typing import Any, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from comet_cards.adapters.rewards import Reward
from comet_cards.engine.actions import MOVES
from comet_cards.game import IllegalMoveError, Move, Rules, SetupError
from comet_cards.game.errors import quoted
from comet_cards.game.numbers import whole_number

RENDER_MODES = ("ansi", "human")

_RULE_NAMES = tuple(field.name for field in dataclasses.fields(Rules))


def names_a_match(given: Mapping[str, Any]) -> bool:
    return given.get("target") is not None or given.get("rounds") is not None


def checked_rules(given: Mapping[str, Any]) -> Rules:
    """The rules of an episode, which is one round unless they say otherwise."""
    if "seed" in given:
        raise SetupError("give the seed to reset(), and not with the house rules")
    for name in given:
        if name not in _RULE_NAMES:
            raise SetupError(f"there is no house rule {quoted(name)}; the rules are {', '.join(_RULE_NAMES)}")
    return Rules(**given if names_a_match(given) else {**given, "rounds": 1})


def checked_reward(reward: Reward) -> Reward:
    if reward not in get_args(Reward):
        raise SetupError(f"reward must be 'margin' or 'points', not {quoted(reward)}")
    return reward


def checked_switch(name: str, value: bool) -> bool:
    if not isinstance(value, bool):
        raise SetupError(f"{name} must be true or false, not {quoted(value)}")
    return value


def checked_actions(actions: ArrayLike, size: int) -> NDArray[np.int64]:
    """One whole number for each of so many tables."""
    try:
        given = np.asarray(actions)
    except ValueError:  # Its rows are of unequal lengths.
        given = np.asarray(actions, object)
    if given.shape != (size,) or given.dtype.kind not in "iu":
        raise IllegalMoveError(
            f"the actions must be whole numbers of shape ({size},), not {given.dtype} of shape {given.shape}"
        )
    return given.astype(np.int64)


def move_of(action: object) -> Move:
    number = whole_number(action)
    if number is None or not 0 <= number < len(MOVES):
        raise IllegalMoveError(f"an action is a whole number from 0 to {len(MOVES) - 1}, not {quoted(action)}")
    return MOVES[number]
