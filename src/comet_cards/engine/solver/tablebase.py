"""A tablebase of every lead that can come of one position: its shape, its memory, and looking a lead up."""

from __future__ import annotations

import math
import mmap
import sys
from typing import NamedTuple

import numpy as np

from comet_cards.engine.bits import COMET_BIT
from comet_cards.engine.simd import LANES
from comet_cards.engine.solver import kernels

_SMALL = 16_384


class Lead(NamedTuple):
    """A position in which the holder of `mine` is to lead."""

    mine: int
    theirs: int
    comet_points: int
    runs: bool

    @property
    def has_comet(self) -> bool:
        return bool((self.mine | self.theirs) & COMET_BIT)

    @property
    def live(self) -> int:
        """The cards in play, less the Comet."""
        return (self.mine | self.theirs) & ~COMET_BIT


class Shape:
    """The chains of a lead, and how many values each of its table's arrays needs."""

    def __init__(self, lead: Lead) -> None:
        masks = []
        live = lead.live
        while live:
            masks.append(live & ~(live + (live & -live)))
            live ^= masks[-1]
        # The longest comes last, where it fills most lanes. The empty one stands in when the only other is cut.
        self.masks = sorted([0, *masks] if len(masks) < 2 else masks, key=int.bit_count)
        self.lengths = [mask.bit_count() for mask in self.masks]
        self.states = math.prod(length + 1 for length in self.lengths)
        self.comet_states = self.states if lead.has_comet else 0
        self.cuts = [self.comet_states // (length + 1) * math.comb(length, 2) for length in self.lengths]
        longest = self.lengths[-1]
        self.split_states = self.comet_states // (longest + 1) * ((longest + 1) ** 2 // 4)

    @property
    def memory(self) -> int:
        """The most bytes in use while the table is filled. The second pass's room is free before the third begins."""
        per_seat = self.states + max(self.split_states, self.comet_states) + 2 * LANES
        return 2 * (2 * per_seat + sum(self.cuts) + LANES)

    def chains(self) -> kernels.Chains:
        chains = np.empty((len(self.masks), 3), np.int64)
        stride, cuts = self.states, 0
        for place, (mask, length) in enumerate(zip(self.masks, self.lengths, strict=True)):
            stride //= length + 1
            chains[place] = mask, stride, cuts
            cuts += self.cuts[place]
        return chains


class Tablebase:
    """Filled when it is made, and only read after that. Its seat 0 is the Comet's holder, if there is one."""

    def __init__(self, root: Lead, shape: Shape) -> None:
        self._root = root
        self._live, self._has_comet = root.live, root.has_comet
        first, second = (root.theirs, root.mine) if root.theirs & COMET_BIT else (root.mine, root.theirs)
        self._game = first, second, root.comet_points
        self._chains = shape.chains()
        self._cuts = _blank(1, sum(shape.cuts))[0]
        self._plain = self._values = _blank(2, shape.states)
        kernels.fill(self._plain, self._chains, (first & ~COMET_BIT, second, 0), self._cuts, 0)
        if root.has_comet:
            parts = np.zeros((len(self._chains) + 1, 3), np.int64)
            kernels.fill_cuts(self._cuts, self._chains, self._game, root.runs, _blank(2, shape.split_states), parts)
            self._values = _blank(2, shape.states)
            self._values[0] = self._plain[0]
            kernels.fill(self._values, self._chains, self._game, self._cuts, 0)
        self.memory = self._values.nbytes * (2 if root.has_comet else 1) + self._cuts.nbytes

    def covers(self, lead: Lead) -> bool:
        """Whether `lead` is this table's root with some chains shortened from the top."""
        first, second, _ = self._game
        if (lead.mine & first) == 0:
            first, second = second, first
        if lead.mine & ~first or lead.theirs & ~second or lead.has_comet != self._has_comet:
            return False
        if self._has_comet and (lead.comet_points, lead.runs) != (self._root.comet_points, self._root.runs):
            return False
        return not (lead.live >> 1) & self._live & ~lead.live

    def lead_values(self, lead: Lead) -> list[int]:
        """The value of leading each of the leader's cards, from the lowest bit up."""
        worth = np.zeros(64, np.int16)
        index = kernels.look_up(worth, self._values, self._chains, self._game, self._cuts, lead.live)
        worth[COMET_BIT.bit_length() - 1] = self._plain[0, index]
        sign = 1 if lead.mine & self._game[0] else -1
        return [sign * value for bit, value in enumerate(worth.tolist()) if (lead.mine >> bit) & 1]


def _blank(rows: int, length: int) -> kernels.Int16s:
    count = rows * (length + LANES)
    on_heap = count < _SMALL or sys.platform == "emscripten"
    values = np.empty(count, np.int16) if on_heap else np.frombuffer(_pages(2 * count), np.int16)
    values.fill(kernels.BEATEN)
    return values.reshape(rows, -1)


def _pages(size: int) -> mmap.mmap:
    """Memory that goes back to the system when it is dropped. `malloc` would keep a pool of it for every thread."""
    if sys.platform == "win32":
        return mmap.mmap(-1, size)
    return mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
