"""What the data folder needs while the server runs: flushes, copies, and someone to notice that it has gone."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from comet_cards.server.sharing import SharingMemory
from comet_cards.storage.file import FLUSH_SECONDS, DatabaseFile

COPY_SECONDS = 3600
_MINUTE = 60


@contextmanager
def kept_up(database: DatabaseFile, sharing: SharingMemory) -> Iterator[None]:
    """Waiting for the disk is done in threads, so that it holds up no table."""
    loop, stopping = asyncio.get_running_loop(), threading.Event()

    def repeat(chore: Callable[[], None], first: float, then: float) -> threading.Thread:
        def run() -> None:
            wait = first
            while not stopping.wait(wait):
                chore()
                wait = then

        thread = threading.Thread(target=run, name="comet-upkeep", daemon=True)
        thread.start()
        return thread

    def flush() -> None:
        database.flush()
        if not database.is_in_place():
            loop.call_soon_threadsafe(database.rescue)

    def make_copy() -> None:
        database.make_copy(when_damaged=lambda: loop.call_soon_threadsafe(database.repair))

    threads = (
        repeat(sharing.renew, _MINUTE, _MINUTE),
        repeat(flush, FLUSH_SECONDS, FLUSH_SECONDS),
        repeat(make_copy, _MINUTE, COPY_SECONDS),
    )
    try:
        yield
    finally:
        stopping.set()
        for thread in threads:
            thread.join()
