"""All that the calls share. A host makes one, and hands it a clock, background work and a database."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from types import MappingProxyType
from typing import Any, Literal, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from comet_cards.app.core.caller import Caller
from comet_cards.app.core.jobs import Jobs, Queue
from comet_cards.app.core.limits import MAX_JOBS, MAX_JOBS_OF_ONE_CALLER, RateLimits
from comet_cards.app.core.registry import TableRegistry
from comet_cards.app.core.thinking import JobThinker, OwnBot
from comet_cards.errors import LimitError
from comet_cards.game import Match
from comet_cards.game.text import t
from comet_cards.storage.database import Database
from comet_cards.table.timers import Clock

T = TypeVar("T")
Offer = Literal["network"]
"""Something that only some hosts can do. With `network`, other devices can join."""

MAX_ROUNDS_IN_MEMORY = 5000
MAX_REMEMBERED_JOBS = 500


class Application:
    def __init__(
        self,
        clock: Clock,
        jobs: Jobs,
        database: Database,
        *,
        offers: tuple[Offer, ...] = (),
        own_bots: Mapping[str, OwnBot] = MappingProxyType({}),
        now: Callable[[], float] = time.time,
        seed: Callable[[], int | None] = lambda: None,
    ) -> None:
        """`now` gives the time of day. `seed` gives each new match's; with None, the operating system shuffles."""
        self.clock, self.jobs, self.database, self.offers, self.now = clock, jobs, database, offers, now
        self.tables = TableRegistry(database, clock, JobThinker(jobs, own_bots), now, seed)
        self.limits = RateLimits(clock.time)
        self.matches: LRUCache[Hashable, Match] = LRUCache(MAX_ROUNDS_IN_MEMORY, _rounds_held)
        """The finished rounds of stored matches and of opened record files."""
        self._results: LRUCache[Hashable, Any] = LRUCache(MAX_REMEMBERED_JOBS)
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[str] = Counter()

    async def run(self, caller: Caller, queue: Queue, work: Callable[[], T], *, key: Hashable = None) -> T:
        """Do a job for a caller, who has one place in each queue at a time. With a `key`, its result is remembered."""
        who = caller.known_device or caller.address
        if (known := self._results.get(key)) is not None:
            return known  # type: ignore[no-any-return]
        if self._waiting[who] >= MAX_JOBS_OF_ONE_CALLER or self._waiting.total() >= MAX_JOBS:
            raise LimitError(t("Comet is busy; try again in a moment"))
        self._waiting[who] += 1
        try:
            async with self.turn_of(caller, queue):
                if (result := self._results.get(key)) is None:
                    result = await self.jobs.run(queue, work)
                if key is not None:
                    self._results[key] = result
                return result
        finally:
            self._waiting -= Counter([who])

    def turn_of(self, caller: Caller, purpose: str) -> asyncio.Lock:
        """The lock that lets one of a caller's calls at a time work for this purpose."""
        return self._turns.setdefault((caller.known_device or caller.address, purpose), asyncio.Lock())

    def close(self) -> None:
        self.tables.close()


def _rounds_held(match: Match) -> int:
    """A match's size in the cache. One that is longer than the whole cache just fills it, or it would be refused."""
    return min(len(match.rounds), MAX_ROUNDS_IN_MEMORY)
