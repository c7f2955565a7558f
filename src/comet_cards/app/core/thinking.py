"""Bots' moves and hints for live tables, as background jobs."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from comet_cards import bots
from comet_cards.app.core.jobs import Jobs, until_ready
from comet_cards.bots.levels import BUILT_IN
from comet_cards.coach.hints import Hint, hint
from comet_cards.game import CometError, Move, Player, View
from comet_cards.table.timers import Cancellable

T = TypeVar("T")

OwnBot = Callable[[View, int], "asyncio.Future[Move]"]
"""A bot that the host's command line named. It is given a view and its seed."""

_log = logging.getLogger(__name__)


class JobThinker:
    def __init__(self, jobs: Jobs, own_bots: Mapping[str, OwnBot]) -> None:
        self._jobs, self._own_bots = jobs, own_bots
        self.levels = (*bots.LEVELS, *own_bots)

    def is_slow(self, level: str) -> bool:
        return level not in BUILT_IN or bots.searches(level)

    def is_ready(self, level: str) -> bool:
        return level not in BUILT_IN or not bots.searches(level) or self._jobs.is_ready()

    def think(self, player: Player, view: View, done: Callable[[Move | None], None]) -> Cancellable | None:
        level = player.bot or ""
        if level in self._own_bots:
            return _then(self._own_bots[level](view, player.bot_seed or 0), done, f"The bot {level}")
        if level not in BUILT_IN:  # A host's own bot, from a run with another command line.
            done(None)
        elif bots.searches(level):
            return _then(
                self._jobs.run("bots", partial(_choose, level, player.bot_seed, view)), done, f"The {level} bot"
            )
        else:
            done(_choose(level, player.bot_seed, view))
        return None

    def advise(self, view: View, done: Callable[[Hint | None], None]) -> Cancellable:
        async def advised() -> Hint:
            await until_ready(self._jobs)
            return await self._jobs.run("hints", partial(hint, view))

        return _then(asyncio.ensure_future(advised()), done, "A hint")


def _then(job: "asyncio.Future[T]", done: Callable[[T | None], None], what: str) -> Cancellable:
    def finish(_: object) -> None:
        if job.cancelled():
            return
        if failure := job.exception():
            _log.error("%s failed: %s", what, failure, exc_info=None if isinstance(failure, CometError) else failure)
        done(None if failure else job.result())

    job.add_done_callback(finish)
    return job


def _choose(level: str, seed: int | None, view: View) -> Move:
    return bots.make_bot(level, seed).choose(view)
