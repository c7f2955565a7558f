"""Background work in threads. Each queue has its own, so a long review or upload never makes a table wait."""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar, get_args

from comet_cards import bots
from comet_cards.app.core.jobs import Queue
from comet_cards.app.core.thinking import OwnBot
from comet_cards.arena.isolation import IsolatedBot
from comet_cards.game import Move, View

T = TypeVar("T")

_log = logging.getLogger(__name__)


def own_bot(bot: IsolatedBot) -> OwnBot:
    """A user's bot runs in processes of its own. What it raised shows its hand, so that goes to the log alone."""

    def report(move: Future[Move]) -> None:
        if not move.cancelled() and (details := getattr(move.exception(), "details", None)):
            _log.error("%s: %s", move.exception(), details)

    def think(view: View, seed: int) -> "asyncio.Future[Move]":
        move = bot.submit(view, seed)
        move.add_done_callback(report)  # Even if the table has stopped waiting for it.
        return asyncio.wrap_future(move)

    return think


class ThreadJobs:
    def __init__(self) -> None:
        for_bots = min(4, max(1, (os.cpu_count() or 2) - 1))
        self._pools = {
            queue: ThreadPoolExecutor(for_bots if queue == "bots" else 1, f"comet-{queue}") for queue in get_args(Queue)
        }

    def run(self, queue: Queue, work: Callable[[], T]) -> "asyncio.Future[T]":
        return asyncio.get_running_loop().run_in_executor(self._pools[queue], work)

    def is_ready(self) -> bool:
        return bots.is_ready("expert")

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(wait=False, cancel_futures=True)
