"""A batch of shuffled packs, and what comes of playing them in different ways."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from comet_cards.engine.bits import COMET_BIT, seeded
from comet_cards.engine.convert import house_of
from comet_cards.engine.study.rounds import IN_STOCK, Numbers, play_packs, shuffle
from comet_cards.engine.study.styles import Style
from comet_cards.game import PACK, Rules

ORDINARY = Style()


class Outcomes(NamedTuple):
    """One figure for each pack."""

    winner: Numbers
    points: Numbers
    turns: Numbers
    blocks: Numbers

    def scores(self, seat: int | Numbers, players: int) -> Numbers:
        """Two rows: the seat's margin and whether it won, both times `players - 1` so that they stay whole."""
        won = self.winner == seat
        return np.stack([np.where(won, self.points * (players - 1), -self.points), won * (players - 1)])


def dealt(rules: Rules, starter: int = 0) -> tuple[int, ...]:
    """Who gets each card of a pack. The stock is the last of them, so the rest go as they would without one."""
    return (*((starter + place) % rules.players for place in range(len(PACK) - rules.stock)), *[IN_STOCK] * rules.stock)


class Packs:
    def __init__(self, count: int, seed: int) -> None:
        self.count, self.seed = count, seed
        self.cards, self.tie_breaks = np.empty((count, len(PACK)), np.int64), np.empty(count, np.int64)
        shuffle(seeded(seed, "packs"), self.cards, self.tie_breaks)
        self._played: dict[object, Outcomes] = {}

    def play(
        self, rules: Rules, styles: Sequence[Style] = (), starter: int = 0, owners: tuple[int, ...] = ()
    ) -> Outcomes:
        """A round from each pack: unless told otherwise, with ordinary play, and dealt from the starter."""
        styles, owners = tuple(styles) or (ORDINARY,) * rules.players, owners or dealt(rules, starter)
        if (key := (rules, styles, starter, owners)) not in self._played:
            results = np.empty((self.count, len(Outcomes._fields)), np.int64)
            places, seats = np.array(owners, np.int64), np.array(styles, np.int64)
            play_packs(house_of(rules), self.cards, self.tie_breaks, places, starter, seats, results)
            self._played[key] = Outcomes(*results.T)
        return self._played[key]

    def comet_holders(self, rules: Rules) -> Numbers:
        return np.array(dealt(rules), np.int64)[np.nonzero(self.cards == COMET_BIT)[1]]
