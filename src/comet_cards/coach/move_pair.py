"""Two moves played out in the same deals, and tests of what accounts for the gap between them."""

from collections.abc import Callable
from typing import NamedTuple

from comet_cards.coach.values import Playout, Worth, playouts
from comet_cards.game import View

WORLDS = 1000
CLEARLY_MORE_OFTEN = 0.15
SHARE_OF_GAP = 0.5
"""A difference explains the gap only if the deals in which it shows hold so much of the gap."""

Measure = Callable[[Playout], float]


class Both(NamedTuple):
    better: float
    worse: float


class MovePair:
    def __init__(self, view: View, better: Worth, worse: Worth) -> None:
        self.view, self.worths, self.exact = view, (better, worse), better.exact
        self.better, self.worse = better.move, worse.move
        self.goes_out = Both(round(better.win_chance, 9), round(worse.win_chance, 9))
        """The chances that are shown beside a reason, and so the only ones that it may quote."""
        self._deals = playouts(view, self.worths, WORLDS)
        self._gap = self._gap_where(lambda *_: True)

    def mean(self, measure: Measure) -> Both:
        """The average of `measure` after each move. That of something which always happens is exactly 1."""
        better, worse = (sum(chance * measure(pair[side]) for chance, pair in self._deals) for side in (0, 1))
        return Both(round(better, 9), round(worse, 9))

    def explained_by(self, differ: Callable[[Playout, Playout], bool]) -> bool:
        """Whether the deals in which the better and the worse move `differ` hold most of the gap."""
        return self._gap > 0 and self._gap_where(differ) >= SHARE_OF_GAP * self._gap

    def gain(self, good: Callable[[Playout], bool]) -> Both | None:
        """The chances of something good, if the better move brings it clearly more often and that explains the gap."""
        chances = self.mean(good)
        is_clear = chances.better - chances.worse >= CLEARLY_MORE_OFTEN
        return chances if is_clear and self.explained_by(lambda one, other: good(one) != good(other)) else None

    def risk(self, bad: Callable[[Playout], bool]) -> Both | None:
        """The chances of something bad, if the worse move brings it clearly more often and that explains the gap."""
        safe = self.gain(lambda playout: not bad(playout))
        return safe and Both(1 - safe.better, 1 - safe.worse)

    def _gap_where(self, differ: Callable[[Playout, Playout], bool]) -> float:
        return sum(chance * (one.margin - other.margin) for chance, (one, other) in self._deals if differ(one, other))
