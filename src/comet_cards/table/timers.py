"""The clock that a table is handed, and its timers."""

from collections.abc import Callable, Hashable
from typing import Generic, Protocol, TypeVar

Key = TypeVar("Key", bound=Hashable)


class Cancellable(Protocol):
    def cancel(self) -> object: ...


class Clock(Protocol):
    """The part of an event loop that tables need."""

    def time(self) -> float: ...

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Cancellable: ...


class Timers(Generic[Key]):
    """At most one timer for each key."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.running: dict[Key, Cancellable] = {}

    def start(self, key: Key, seconds: float, then: Callable[[], object]) -> None:
        def ring() -> None:
            del self.running[key]
            then()

        self.cancel(key)
        self.running[key] = self._clock.call_later(seconds, ring)

    def cancel(self, key: Key) -> None:
        if timer := self.running.pop(key, None):
            timer.cancel()

    def cancel_all(self) -> None:
        for key in list(self.running):
            self.cancel(key)
