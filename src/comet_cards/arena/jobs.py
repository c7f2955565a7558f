"""What it is to run independent jobs. A job carries its own seed and results come back in order, wherever they ran."""

import itertools
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from typing import Any, Protocol, TypeVar

from comet_cards.game import CometError

Job = TypeVar("Job")
Result = TypeVar("Result")

_JOBS_AHEAD = 8


class RunnerError(CometError):
    """Workers that cannot be had, or that were lost."""


class Runner(Protocol):
    def __call__(self, function: Callable[[Job], Result], jobs: Iterable[Job], /) -> Iterator[Result]:
        """Like `map`, which is the simplest runner. The function, the jobs and the results must pickle."""
        ...


def in_order(submit: Callable[..., Future[Any]], workers: Callable[[], int]) -> Runner:
    """A runner that keeps a few jobs ahead of each worker, so that memory does not grow with their number."""

    def run(function: Callable[[Job], Result], jobs: Iterable[Job], /) -> Iterator[Result]:
        unsent = iter(jobs)
        sent: deque[Future[Result]] = deque()
        while True:
            room = max(0, _JOBS_AHEAD * workers() - len(sent))
            sent.extend(submit(function, job) for job in itertools.islice(unsent, room))
            if not sent:
                return
            if wait([sent[0]], timeout=0.2).done:  # Windows does not let Ctrl-C end a wait with no limit.
                yield sent.popleft().result()

    return run
