"""Where jobs run: in this process, on threads, in other processes, or on a cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from multiprocessing.process import BaseProcess
from typing import NoReturn

from comet_cards.arena.cluster import on_cluster
from comet_cards.arena.jobs import Job, Result, Runner, RunnerError, in_order
from comet_cards.game.errors import quoted

MAX_WORKERS = 61 if sys.platform == "win32" else 512


def open_runner(workers: int | None = None, cluster: str | None = None) -> AbstractContextManager[Runner]:
    """A runner on the Dask scheduler at `cluster`, or else on so many processes: by default, one for each core."""
    if cluster is not None:
        if workers is not None:
            raise RunnerError("--workers is for this machine: a cluster uses all the workers that it has")
        return on_cluster(cluster)
    count = worker_count(workers)
    return nullcontext(in_this_process) if count == 1 else _on_processes(count)


def worker_count(workers: int | None) -> int:
    """The number asked for, checked, or else the number of cores that this process may use."""
    if workers is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        return min(cores or 1, MAX_WORKERS)
    if not 1 <= workers <= MAX_WORKERS:
        raise RunnerError(f"the number of workers must be 1 to {MAX_WORKERS}, not {quoted(workers)}")
    return workers


def in_this_process(function: Callable[[Job], Result], jobs: Iterable[Job], /) -> Iterator[Result]:
    return map(function, jobs)


@contextmanager
def on_threads(workers: int | None = None) -> Iterator[Runner]:
    """A runner for short jobs that release the GIL, as kernels do."""
    count = worker_count(workers)
    pool = ThreadPoolExecutor(count)
    try:
        yield in_order(pool.submit, lambda: count)
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _on_processes(count: int) -> Iterator[Runner]:
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), initializer=become_worker)
    try:
        yield in_order(deaf_to_ctrl_c()(pool.submit), lambda: count)
    except BrokenProcessPool as error:
        raise RunnerError("a worker process died: a bot crashed it, or the machine ran out of memory") from error
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            kill_worker(worker)
        pool.shutdown()


@contextmanager
def deaf_to_ctrl_c() -> Iterator[None]:
    """Hold Ctrl-C back. A worker that starts meanwhile inherits that, and so prints no traceback as it loads."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def become_worker() -> None:
    """Leave Ctrl-C and standard output to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.setsid()
    multiprocessing.current_process().daemon = False  # A bot may start processes of its own.
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    threading.Thread(target=_end_with_parent, daemon=True).start()


def kill_worker(worker: BaseProcess) -> None:
    """Except on Windows, the processes that its bot has started end too."""
    worker.kill()
    if sys.platform != "win32" and worker.pid:
        with suppress(OSError):
            os.killpg(worker.pid, signal.SIGKILL)


def end_this_worker() -> NoReturn:
    """At once, whatever threads and processes a bot has left running."""
    if sys.platform != "win32":
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        end_this_worker()
