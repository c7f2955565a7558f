"""The tables that the environments on the kernel keep."""

import secrets
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from comet_cards.adapters.checks import checked_reward, checked_rules, checked_switch
from comet_cards.adapters.encoding import MOVES, SIZE
from comet_cards.adapters.rewards import Reward
from comet_cards.engine.batch import tables
from comet_cards.engine.bits import seeded
from comet_cards.engine.convert import house_of
from comet_cards.game import CometError, SetupError
from comet_cards.game.errors import quoted
from comet_cards.game.numbers import checked_seed, whole_number

MAX_TABLES = 1 << 20

Seeds = int | Sequence[int | None] | None


class KernelTables:
    """So many tables under the same house rules. A table's deals depend only on the seed and its row."""

    def __init__(self, size: int, reward: Reward, skip_forced: bool, rules: Mapping[str, Any]) -> None:
        count = whole_number(size)
        if count is None or not 1 <= count <= MAX_TABLES:
            raise SetupError(f"the number of tables must be 1 to {MAX_TABLES:,}, not {quoted(size)}")
        self.size, self.rules = count, checked_rules(rules)
        if self.rules.rounds != 1:
            raise SetupError("an episode on the kernel is one round: leave out target and rounds, or use env()")
        self.settings = tables.Settings(
            house_of(self.rules),
            self.rules.stock,
            rotates=int(self.rules.first_lead == "rotate"),
            zero_sum=int(checked_reward(reward) == "margin"),
            skips_forced=int(checked_switch("skip_forced", skip_forced)),
        )
        self._rows: tables.Integers | None = None

    @property
    def rows(self) -> tables.Integers:
        if self._rows is None:
            raise CometError("call reset() before step()")
        return self._rows

    def deal(self, seed: Seeds, which: NDArray[np.bool_] | None = None) -> None:
        """Cut and deal at every table, or at those in `which`. With no seed, a table's deals go on from its last."""
        seeds = self._seed_for_each(seed)
        if self._rows is None:
            if which is not None and not which.all():
                raise CometError("the first reset() must deal at every table")
            self._rows = np.zeros((self.size, tables.COLUMNS), np.int64)
            root = secrets.randbits(64)
            seeds = {n: (root, n) for n in range(self.size)} | seeds
        seeds = {n: each for n, each in seeds.items() if which is None or which[n]}
        for column, purpose in ((tables.RNG, "table"), (tables.OPPONENTS_RNG, "opponents")):
            self._rows[list(seeds), column] = [seeded(root, purpose, place) for root, place in seeds.values()]
        chosen = slice(None) if which is None else which
        dealt = self._rows[chosen]
        tables.start(dealt, self.settings)
        self._rows[chosen] = dealt

    def _seed_for_each(self, seed: Seeds) -> dict[int, tuple[int, int]]:
        """For each table that is given a seed: that seed, and the table's place among those that share it."""
        if seed is None:
            return {}
        if isinstance(seed, str) or not np.iterable(seed):
            root = checked_seed(seed)
            return {n: (root, n) for n in range(self.size)}
        seeds = list(seed)
        if len(seeds) != self.size:
            raise SetupError(f"give one seed, or one for each of the {self.size:,} tables, and not {len(seeds):,}")
        return {n: (checked_seed(each), 0) for n, each in enumerate(seeds) if each is not None}

    def observe(self) -> tuple[NDArray[np.int8], NDArray[np.bool_], NDArray[np.int64]]:
        """New arrays: the observation, the mask and the number of the seat to move at each table."""
        size = self.size
        seen = np.zeros((size, SIZE), np.int8), np.zeros((size, len(MOVES)), np.bool_), np.empty(size, np.int64)
        tables.observe(self.rows, self.settings.house, *seen)
        return seen
