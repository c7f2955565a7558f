"""Bots' moves and hints for live tables, as background jobs."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from comet_cards import bots
from comet_cards.app.jobs import Jobs, until_ready
from comet_cards.coach.hints import Hint, hint
from comet_cards.game import Move, Player, View
from comet_cards.table.pacing import Cancellable

T = TypeVar("T")

_log = logging.getLogger(__name__)


class JobThinker:
    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs

    def is_ready(self, level: str) -> bool:
        return not bots.searches(level) or self._jobs.is_ready()

    def think(self, player: Player, view: View, done: Callable[[Move | None], None]) -> Cancellable | None:
        level = player.bot or "medium"
        if len(view.legal_moves) == 1:
            done(view.legal_moves[0])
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
            _log.error("%s failed.", what, exc_info=failure)
        done(None if failure else job.result())

    job.add_done_callback(finish)
    return job


def _choose(level: str, seed: int | None, view: View) -> Move:
    return bots.make_bot(level, seed).choose(view)
