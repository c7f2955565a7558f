"""Many tables stepped at once on the kernel, with NumPy arrays in and out. It needs no extra."""

import secrets
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from comet_cards.adapters.checks import Reward, checked_reward, checked_rules
from comet_cards.adapters.encoding import MOVES, SIZE
from comet_cards.engine.batch import tables
from comet_cards.engine.bits import seeded
from comet_cards.engine.convert import house_of
from comet_cards.game import CometError, IllegalMoveError, SetupError
from comet_cards.game.errors import quoted
from comet_cards.game.numbers import checked_seed, whole_number

__all__ = ["BatchEnv", "Step"]

MAX_TABLES = 1 << 20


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
        count = whole_number(size)
        if count is None or not 1 <= count <= MAX_TABLES:
            raise SetupError(f"the number of tables must be 1 to {MAX_TABLES:,}, not {quoted(size)}")
        if not isinstance(skip_forced, bool):
            raise SetupError(f"skip_forced must be true or false, not {quoted(skip_forced)}")
        if "seed" in rules:
            raise SetupError("give the seed to reset(), and not to BatchEnv()")
        self.size, self.rules = count, checked_rules(rules)
        if self.rules.rounds != 1:
            raise SetupError("an episode of BatchEnv is one round: leave out target and rounds, or use PettingZoo's")
        switches = self.rules.first_lead == "rotate", checked_reward(reward) == "margin", skip_forced
        self._settings = tables.Settings(house_of(self.rules), self.rules.stock, *map(int, switches))
        self._tables: tables.Integers | None = None

    def reset(self, seed: int | None = None) -> Step:
        """Deal afresh at every table. With no seed, the deals go on from the last seed, if there was one."""
        if seed is not None or self._tables is None:
            root = secrets.randbits(64) if seed is None else checked_seed(seed)
            self._tables = np.zeros((self.size, tables.COLUMNS), np.int64)
            self._tables[:, tables.RNG] = [seeded(root, "table", n) for n in range(self.size)]
        tables.start(self._tables, self._settings)
        return self._seen(self._tables, *self._no_results())

    def step(self, actions: ArrayLike) -> Step:
        """Take one action at every table. If any is illegal, no table changes."""
        if self._tables is None:
            raise CometError("call reset() before step()")
        try:
            given = np.asarray(actions)
        except ValueError:  # Its rows are of unequal lengths.
            given = np.asarray(actions, object)
        if given.shape != (self.size,) or given.dtype.kind not in "iu":
            raise IllegalMoveError(
                f"the actions must be whole numbers of shape ({self.size},), not {given.dtype} of shape {given.shape}"
            )
        rewards, done = self._no_results()
        refused = tables.step(self._tables, self._settings, given.astype(np.int64), rewards, done)
        if refused >= 0:
            (mask,) = self._seen(self._tables[refused : refused + 1], rewards, done).masks
            allowed = ", ".join(f"{action} ({MOVES[action]})" for action in np.flatnonzero(mask))
            raise IllegalMoveError(f"action {given[refused]} is illegal at table {refused}, which allows {allowed}")
        return self._seen(self._tables, rewards, done)

    def _no_results(self) -> tuple[NDArray[np.float32], NDArray[np.bool_]]:
        return np.zeros((self.size, self.rules.players), np.float32), np.zeros(self.size, np.bool_)

    def _seen(self, rows: tables.Integers, rewards: NDArray[np.float32], done: NDArray[np.bool_]) -> Step:
        count = len(rows)
        seen = np.zeros((count, SIZE), np.int8), np.zeros((count, len(MOVES)), np.bool_), np.empty(count, np.int64)
        tables.observe(rows, self._settings.house, *seen)
        return Step(*seen, rewards, done)
