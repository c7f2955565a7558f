"""Background work in a second worker, so that no search delays a tap. Jobs and their results cross as pickles."""

import asyncio
import logging
import pickle
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeVar, get_args

from comet_cards.app.jobs import Queue
from comet_cards.game import CometError

T = TypeVar("T")

_log = logging.getLogger(__name__)


class Bytes(Protocol):
    """A JavaScript array of bytes."""

    def to_bytes(self) -> bytes: ...


JobWorker = Callable[[bytes], Awaitable[Bytes]]
"""Calls `perform` in the other worker, which starts when it is first needed."""


class WorkerJobs:
    """One job runs at a time, the most urgent first."""

    def __init__(self, worker: JobWorker) -> None:
        self._worker = worker
        self._queues: dict[Queue, deque[tuple[bytes, asyncio.Future[Any]]]] = {
            queue: deque() for queue in get_args(Queue)
        }
        self._runner: asyncio.Task[None] | None = None
        self._warming: asyncio.Future[None] | None = None

    def run(self, queue: Queue, work: Callable[[], T]) -> "asyncio.Future[T]":
        job: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queues[queue].append((pickle.dumps(work), job))
        if self._runner is None or self._runner.done():
            self._runner = asyncio.create_task(self._run_all())
        return job

    def is_ready(self) -> bool:
        self._warming = self._warming or self.run("bots", _load_engine)
        return self._warming.done()

    async def _run_all(self) -> None:
        while waiting := next(filter(None, self._queues.values()), None):
            work, job = waiting.popleft()
            if job.cancelled():
                continue
            try:
                result, error = pickle.loads((await self._worker(work)).to_bytes())
            except Exception as failure:
                result, error = None, failure
            if job.cancelled():
                continue
            if error:
                job.set_exception(error)
            else:
                job.set_result(result)


def perform(work: Bytes) -> bytes:
    """In the second worker: do a pickled job. The answer is its result and its error, one of which is None."""
    try:
        return pickle.dumps((pickle.loads(work.to_bytes())(), None))
    except Exception as error:
        if not isinstance(error, CometError):
            _log.exception("A job failed.")  # A pickled error loses its traceback.
        return pickle.dumps((None, error))


def _load_engine() -> None:
    from comet_cards.engine.rehearsal import rehearse  # Only the second worker has NumPy.

    rehearse()
