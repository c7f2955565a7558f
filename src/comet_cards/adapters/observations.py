"""Observations as the Gymnasium and PettingZoo environments give them: as they are, or scaled."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from comet_cards.adapters.checks import checked_switch
from comet_cards.adapters.encoding import HIGH, SIZE, scale

Observation = NDArray[Any]


def observation_space(scaled: bool) -> spaces.Box:
    if checked_switch("scaled", scaled):
        return spaces.Box(0, 1, (SIZE,), np.float32)
    return spaces.Box(0, HIGH, dtype=np.int8)


def shown(observations: NDArray[np.int8], scaled: bool) -> Observation:
    return scale(observations) if scaled else observations
