"""Background work, which the host runs where it delays no table."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterable
from typing import Literal, Protocol, TypeVar

T = TypeVar("T")

Queue = Literal["bots", "hints", "reviews", "files"]
"""Where a job waits, the most urgent first. None waits for a later queue. Those in `files` need no compiled code."""

_SLICE_SECONDS = 0.004
_READY_CHECK_SECONDS = 0.1


class Jobs(Protocol):
    def run(self, queue: Queue, work: Callable[[], T]) -> "asyncio.Future[T]":
        """Start `work` in the background. It may be pickled, so it is a module's function or a `partial` of one."""
        ...

    def is_ready(self) -> bool:
        """Whether the compiled code is loaded. Asking begins that, and no job that needs it is run before."""
        ...


async def until_ready(jobs: Jobs) -> None:
    while not jobs.is_ready():
        await asyncio.sleep(_READY_CHECK_SECONDS)


async def sliced(steps: Iterable[T]) -> AsyncIterator[T]:
    """Go through a long run of short steps on the event loop, letting others have their turn every few milliseconds."""
    loop = asyncio.get_running_loop()
    began = loop.time()
    for step in steps:
        yield step
        if loop.time() - began > _SLICE_SECONDS:
            await asyncio.sleep(0)
            began = loop.time()


async def in_slices(steps: Iterable[T], keep: Callable[[T], object]) -> None:
    async for step in sliced(steps):
        keep(step)


async def collected(steps: Iterable[T]) -> list[T]:
    found: list[T] = []
    await in_slices(steps, found.append)
    return found


async def last_of(steps: Iterable[T]) -> T:
    latest: deque[T] = deque(maxlen=1)
    await in_slices(steps, latest.append)
    return latest.pop()
