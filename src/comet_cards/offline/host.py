"""The application inside one browser. Its page calls it through `pages/js/transport/worker.js`."""

import asyncio
import sqlite3
from collections.abc import Callable
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from comet_cards.api.dispatch import Reply, Request, answer
from comet_cards.api.socket import MAX_BACKLOG, sit_at_table
from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.locales import catalogue
from comet_cards.offline.jobs import JobWorker, WorkerJobs
from comet_cards.storage.database import Database
from comet_cards.storage.salvage import replace_lost_header
from comet_cards.table.timers import Clock

_GONE = 1006
_OWNER = Caller("this-browser", is_local=True)


class PageSocket:
    """A socket whose other end is in JavaScript."""

    def __init__(self, tell: Callable[[str | int], object]) -> None:
        self._tell = tell
        self._inbox: asyncio.Queue[str | None] = asyncio.Queue()

    def put(self, text: str | None = None) -> None:
        """Take a message from the page. None closes the socket, as does too long a backlog."""
        self._inbox.put_nowait(text if self._inbox.qsize() < MAX_BACKLOG else None)

    async def receive(self) -> str | None:
        return await self._inbox.get()

    async def send(self, message: str | int) -> None:
        self._tell(message)


class Host:
    def __init__(
        self, path: str, worker: JobWorker, *, clock: Clock | None = None, seed: Callable[[], int | None] = lambda: None
    ) -> None:
        replace_lost_header(Path(path))
        # The worker stores each commit whole, or not at all, so no journal need outlive it.
        database = Database(sqlite3.connect(path), ["journal_mode = MEMORY"])
        self.app = Application(clock or asyncio.get_running_loop(), WorkerJobs(worker), database, seed=seed)

    async def call(self, method: str, url: str, language: str, body: bytes | memoryview) -> Reply:
        """`url` is what follows `api/`."""
        path, query = _parts(url)
        return await answer(self.app, Request(_OWNER, method, path, query, bytes(body), catalogue(language)))

    def connect(self, url: str, tell: Callable[[str | int], object]) -> PageSocket:
        """Open `tables/CODE/socket`. `tell` is given each text, and at last the code with which the socket closed."""
        (path, query), socket = _parts(url), PageSocket(tell)
        sitting = sit_at_table(self.app, _OWNER, path.split("/")[1], catalogue(query.get("language")), socket)
        asyncio.ensure_future(sitting).add_done_callback(lambda _: tell(_GONE))
        return socket


def _parts(url: str) -> tuple[str, dict[str, str]]:
    parts = urlsplit(url)
    return unquote(parts.path), dict(parse_qsl(parts.query, keep_blank_values=True))
