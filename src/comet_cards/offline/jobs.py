"""Background work in other workers, so that no search delays a tap. Jobs and their results cross as pickles."""

import asyncio
import logging
import pickle
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeVar, get_args

from comet_cards.app.core.jobs import Queue
from comet_cards.game import CometError

T = TypeVar("T")

RETRY_SECONDS = 10
"""How long after the engine has failed to load it may be tried again."""
_BRIEF: tuple[Queue, ...] = ("bots", "hints")

_log = logging.getLogger(__name__)


class Bytes(Protocol):
    """A JavaScript array of bytes."""

    def to_bytes(self) -> bytes: ...


JobWorker = Callable[[bytes], Awaitable[Bytes]]
"""Calls `perform` in a free worker, and starts one if there is none. It raises if the worker fails."""


class WorkerJobs:
    """Runs one job at a time, the most urgent first, but lets a move or a hint run beside a review or a file."""

    def __init__(self, worker: JobWorker) -> None:
        self._worker = worker
        self._queues: dict[Queue, deque[tuple[bytes, asyncio.Future[Any]]]] = {
            queue: deque() for queue in get_args(Queue)
        }
        self._running: dict[Queue, asyncio.Task[None]] = {}
        self._loading: asyncio.Future[None] | None = None
        self._is_loaded = False
        self._next_try = 0.0

    def run(self, queue: Queue, work: Callable[[], T]) -> "asyncio.Future[T]":
        loop = asyncio.get_running_loop()
        job: asyncio.Future[T] = loop.create_future()
        self._queues[queue].append((pickle.dumps(work), job))
        loop.call_soon(self._start_next)
        return job

    def is_ready(self) -> bool:
        if not (self._is_loaded or self._loading) and asyncio.get_running_loop().time() >= self._next_try:
            self._loading = self.run("bots", load_engine)
            self._loading.add_done_callback(self._loaded)
        return self._is_loaded

    def _loaded(self, loading: "asyncio.Future[None]") -> None:
        self._loading, self._is_loaded = None, loading.exception() is None
        if not self._is_loaded:
            _log.error("The engine could not be loaded: %s", loading.exception())
            self._next_try = asyncio.get_running_loop().time() + RETRY_SECONDS

    def _start_next(self) -> None:
        for queue, waiting in self._queues.items():
            while waiting and all(queue in _BRIEF and other not in _BRIEF for other in self._running):
                work, job = waiting.popleft()
                if not job.cancelled():
                    self._running[queue] = asyncio.create_task(self._run(queue, work, job))

    async def _run(self, queue: Queue, work: bytes, job: "asyncio.Future[Any]") -> None:
        try:
            result, error = pickle.loads((await self._worker(work)).to_bytes())
        except Exception as failure:
            result, error, self._is_loaded = None, failure, False
        del self._running[queue]
        self._start_next()
        if job.cancelled():
            return
        if error:
            job.set_exception(error)
        else:
            job.set_result(result)


def perform(pickled: Bytes) -> bytes:
    """In a job's worker: do a pickled job. The answer is its result and its error, one of which is None.

    It raises only if the worker is of no more use, or must first load a package.
    """
    work = pickle.loads(pickled.to_bytes())
    try:
        return pickle.dumps((work(), None))
    except Exception as error:
        if work is load_engine or isinstance(error, MemoryError | ModuleNotFoundError):
            raise
        if not isinstance(error, CometError):
            _log.exception("A job failed.")  # A pickled error loses its traceback.
        return pickle.dumps((None, error))


def load_engine() -> None:
    from comet_cards.engine.rehearsal import rehearse  # The application's own worker has no NumPy.

    rehearse()
