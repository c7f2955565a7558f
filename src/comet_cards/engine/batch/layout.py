"""Where each field lies in an observation, as docs/programmers/adapters.md has it. Version 0 never changes."""

from itertools import accumulate
from types import MappingProxyType

import numpy as np

from comet_cards.game import PACK
from comet_cards.game.rules import MAX_PLAYERS, MAX_STOCK

VERSION = 0

CARDS, SEATS, PILES = len(PACK), MAX_PLAYERS, 2

_LENGTH_AND_HIGHEST = {
    "hand": (CARDS, 1),
    "gone": (CARDS, 1),
    "tops": (PILES * CARDS, 1),
    "needed": (PILES * CARDS, 1),
    "passed_on": (SEATS * CARDS, 1),
    "blocked_on": (CARDS, 1),
    "hand_sizes": (SEATS, 36),
    "stock_size": (1, MAX_STOCK),
    "turn": (SEATS, 1),
    "lead_pile": (PILES, 1),
    "players": (1, MAX_PLAYERS),
    "sequences": (1, PILES),
    "runs": (1, 1),
    "comet_points": (1, 36),
}
_LENGTHS, _HIGHEST = zip(*_LENGTH_AND_HIGHEST.values(), strict=True)

SIZE: int = sum(_LENGTHS)
FIELDS = MappingProxyType(
    {
        name: slice(end - length, end)
        for name, length, end in zip(_LENGTH_AND_HIGHEST, _LENGTHS, accumulate(_LENGTHS), strict=True)
    }
)
"""The slice of an observation that each field takes."""
HAND_AT, GONE_AT, TOPS_AT, NEEDED_AT, PASSED_ON_AT, BLOCKED_ON_AT = (
    FIELDS[name].start for name in ("hand", "gone", "tops", "needed", "passed_on", "blocked_on")
)
HAND_SIZES_AT, STOCK_SIZE_AT, TURN_AT, LEAD_PILE_AT, RULES_AT = (
    FIELDS[name].start for name in ("hand_sizes", "stock_size", "turn", "lead_pile", "players")
)
HIGH = np.repeat(np.array(_HIGHEST, np.int8), _LENGTHS)
"""An upper bound for each number of an observation. The lower bound is 0."""
HIGH.flags.writeable = False
