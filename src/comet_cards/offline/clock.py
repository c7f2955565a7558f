"""A clock for a phone that sleeps."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from comet_cards.table.timers import Cancellable, Clock

SLEPT_SECONDS = 2
"""A timer that is this late has been slept through."""


@dataclass(frozen=True, slots=True)
class WakingClock:
    """A timer that falls due during sleep starts again on waking, so that no move is made and nobody is given up on."""

    clock: Clock
    now: Callable[[], float] = time.time
    """The time of day, which unlike an event loop's own time goes on during every kind of sleep."""

    def time(self) -> float:
        return self.clock.time()

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Cancellable:
        return _Timer(self, delay, callback)


class _Timer:
    def __init__(self, clock: WakingClock, delay: float, callback: Callable[[], object]) -> None:
        self._clock, self._delay, self._callback = clock, delay, callback
        self._start()

    def cancel(self) -> None:
        self._running.cancel()

    def _start(self) -> None:
        self._due = self._clock.now() + self._delay
        self._running = self._clock.clock.call_later(self._delay, self._ring)

    def _ring(self) -> None:
        if self._clock.now() - self._due > SLEPT_SECONDS:
            self._start()
        else:
            self._callback()
