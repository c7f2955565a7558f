"""Means and rates with 95% intervals, from running sums. It loads no Numba."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)
_FIRST_T = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706)


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean and its 95% interval, which has no ends if there is too little to go on."""

    mean: float
    low: float = -math.inf
    high: float = math.inf

    @property
    def error(self) -> float:
        """Half the width of the interval."""
        return (self.high - self.low) / 2

    @property
    def ends(self) -> tuple[float, float] | None:
        return (self.low, self.high) if math.isfinite(self.error) else None


@dataclass(frozen=True, slots=True)
class Sums:
    """All that must be kept of independent observations. Those that share a deal go in as one, by their sum."""

    count: int = 0
    total: float = 0
    squares: float = 0

    @classmethod
    def of(cls, values: Iterable[float]) -> Sums:
        return sum((cls(1, value, value * value) for value in values), cls())

    def __add__(self, other: Sums) -> Sums:
        return Sums(self.count + other.count, self.total + other.total, self.squares + other.squares)

    def mean(self, per: float = 1) -> Estimate:
        """The mean observation divided by `per`, with Student's interval."""
        mean = self.total / self.count / per
        if self.count < 2:
            return Estimate(mean)
        error = _student(self.count - 1) * math.sqrt(self._variance_of_mean()) / per
        return Estimate(mean, mean - error, mean + error)

    def rate(self, trials: int = 1) -> Estimate:
        """The rate of success, where an observation counts successes in `trials` that need not be independent.

        The interval is Wilson's, for the number of independent trials that would vary as much.
        """
        rate = self.total / self.count / trials
        if self.count < 2:
            return Estimate(rate, 0.0, 1.0)
        variance = self._variance_of_mean() / trials**2
        size = rate * (1 - rate) / variance if variance else self.count
        weight = _student(self.count - 1) ** 2 / size
        centre = (rate + weight / 2) / (1 + weight)
        error = math.sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
        return Estimate(rate, min(rate, max(0.0, centre - error)), max(rate, min(1.0, centre + error)))

    def _variance_of_mean(self) -> float:
        return max(0, self.count * self.squares - self.total**2) / (self.count**2 * (self.count - 1))


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t: from a table, and then by its series, which is good to 0.001."""
    if freedom <= len(_FIRST_T):
        return _FIRST_T[freedom - 1]
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))
