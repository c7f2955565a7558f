"""Background work in threads. Each queue has its own, so a long review or upload never makes a table wait."""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, get_args

from comet_cards import bots
from comet_cards.app.jobs import Queue

T = TypeVar("T")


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
