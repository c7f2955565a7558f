"""Many tables stepped at once on the kernel, with NumPy arrays in and out. It needs no extra."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from comet_cards.adapters.checks import checked_actions
from comet_cards.adapters.encoding import MOVES
from comet_cards.adapters.kernel import KernelTables
from comet_cards.adapters.rewards import Reward
from comet_cards.engine.batch import tables
from comet_cards.game import IllegalMoveError

__all__ = ["BatchEnv", "Step"]


class Step(NamedTuple):
    """New arrays, with a row for each table. Where `done`, the first three belong to the next round."""

    observations: NDArray[np.int8]
    masks: NDArray[np.bool_]
    seats: NDArray[np.int64]
    """The seat to move, whose observation and mask these are."""
    rewards: NDArray[np.float32]
    """A column for each seat, and 0 unless `done`."""
    done: NDArray[np.bool_]
    """Whether this step ended a round."""


class BatchEnv:
    """So many tables under the same house rules. An episode is one round, and the next is dealt as it ends."""

    def __init__(self, size: int, *, reward: Reward = "margin", skip_forced: bool = False, **rules: Any) -> None:
        self._tables = KernelTables(size, reward, skip_forced, rules)
        self.size, self.rules = self._tables.size, self._tables.rules

    def reset(self, seed: int | None = None) -> Step:
        """Deal afresh at every table. With no seed, the deals go on from the last seed, if there was one."""
        self._tables.deal(seed)
        return Step(*self._tables.observe(), *self._no_results())

    def step(self, actions: ArrayLike) -> Step:
        """Take one action at every table. If any is illegal, no table changes."""
        rows, given = self._tables.rows, checked_actions(actions, self.size)
        rewards, done = self._no_results()
        refused = tables.step(rows, self._tables.settings, given, rewards, done)
        step = Step(*self._tables.observe(), rewards, done)
        if refused >= 0:
            allowed = ", ".join(f"{action} ({MOVES[action]})" for action in np.flatnonzero(step.masks[refused]))
            raise IllegalMoveError(f"action {given[refused]} is illegal at table {refused}, which allows {allowed}")
        return step

    def _no_results(self) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        return np.zeros((self.size, self.rules.players), np.float32), np.zeros(self.size, np.bool_)
