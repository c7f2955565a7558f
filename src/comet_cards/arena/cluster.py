"""A runner on Dask distributed. The scheduler gives the jobs of a lost worker to the others."""

import functools
import logging
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from comet_cards.arena.jobs import Runner, RunnerError, in_order
from comet_cards.extras import require
from comet_cards.game.errors import quoted

CONNECT_SECONDS = 5
WORKER_SECONDS = 30

_VERSION = version("comet-cards")


@contextmanager
def on_cluster(address: str) -> Iterator[Runner]:
    distributed = require("distributed", extra="cluster", purpose="--cluster")
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # Its tracebacks repeat the errors below.
    where = quoted(address, limit=100)
    if not address.strip():
        raise RunnerError("--cluster needs the address of a Dask scheduler, like tcp://HOST:8786")
    try:
        client = distributed.Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        hint = "is `dask scheduler` running there?" if isinstance(error, OSError) else "write it like tcp://HOST:8786"
        raise RunnerError(f"cannot reach a Dask scheduler at {where}; {hint}") from error

    @functools.lru_cache(maxsize=1)
    def threads(second: int) -> int:
        return max(1, sum(client.nthreads().values()))

    try:
        _check_workers(client, where)
        yield in_order(client.get_executor(pure=False).submit, lambda: threads(int(time.monotonic())))
    except distributed.KilledWorker as error:
        raise RunnerError("one job killed several workers in turn: a bot crashes them, or they lack memory") from error
    except (CancelledError, distributed.comm.CommClosedError) as error:
        raise RunnerError(f"lost the Dask scheduler at {where}") from error
    finally:
        client.close()


def _check_workers(client: Any, where: str) -> None:
    """Another version of Comet might deal or play differently."""
    try:
        client.wait_for_workers(1, timeout=WORKER_SECONDS)
    except TimeoutError as error:
        raise RunnerError(f"the Dask scheduler at {where} has no workers; start one with `dask worker`") from error
    for worker, theirs in client.run(version, "comet-cards", on_error="return").items():
        if theirs != _VERSION and not isinstance(theirs, OSError):
            found = f"version {theirs}" if isinstance(theirs, str) else "none"
            raise RunnerError(f"the worker at {worker} needs comet-cards {_VERSION}, and has {found}")
