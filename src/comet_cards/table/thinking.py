"""Keeps searches off the event loop, in bounded pools of threads."""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from comet_cards import bots
from comet_cards.coach.hints import Hint, hint
from comet_cards.game import Move, Player, View
from comet_cards.table.errors import LimitError

T = TypeVar("T")

_MAX_STUDIES = 16
_log = logging.getLogger(__name__)


class ThinkingPool:
    """Bots have threads of their own, so that a long review never makes a table wait."""

    def __init__(self) -> None:
        self._bots = ThreadPoolExecutor(min(4, max(1, (os.cpu_count() or 2) - 1)), "comet-bot")
        self._coach = ThreadPoolExecutor(1, "comet-coach")
        self._studies = 0

    def is_ready(self, level: str) -> bool:
        return bots.is_ready(level)

    def think(self, player: Player, view: View, done: Callable[[Move], None]) -> "asyncio.Future[Move] | None":
        level = player.bot or "medium"
        bot = bots.make_bot(level, player.bot_seed)
        if len(view.legal_moves) == 1 or not bots.searches(level):
            done(bot.choose(view))
            return None

        def finish(thought: "asyncio.Future[Move]") -> None:
            if thought.cancelled():
                return
            if thought.exception():
                _log.error("The %s bot failed, and medium moves for it.", level, exc_info=thought.exception())
                done(bots.make_bot("medium", player.bot_seed).choose(view))
            else:
                done(thought.result())

        thought = asyncio.get_running_loop().run_in_executor(self._bots, bot.choose, view)
        thought.add_done_callback(finish)
        return thought

    def advise(self, view: View, done: Callable[[Hint], None]) -> None:
        def finish(study: "asyncio.Future[Hint]") -> None:
            if not study.cancelled():
                done(study.result())

        self.study(lambda: hint(view)).add_done_callback(finish)

    def study(self, work: Callable[[], T]) -> "asyncio.Future[T]":
        """Run slow `work`, such as a review or reading a file, in its turn."""
        if self._studies >= _MAX_STUDIES:
            raise LimitError("the server is busy; try again in a moment")

        def finish(_: object) -> None:
            self._studies -= 1

        self._studies += 1
        study = asyncio.get_running_loop().run_in_executor(self._coach, work)
        study.add_done_callback(finish)
        return study

    def close(self) -> None:
        for pool in (self._bots, self._coach):
            pool.shutdown(wait=False, cancel_futures=True)
