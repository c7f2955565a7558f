"""The application inside one browser. Its page calls it through `pages/js/transport/worker.js`."""

import asyncio
import sqlite3
from collections.abc import Callable
from pathlib import Path
from urllib.parse import parse_qsl, unquote

from comet_cards.api.dispatch import Reply, Request, answer
from comet_cards.api.socket import HEARTBEAT_SECONDS, MAX_BACKLOG, sit_at_table
from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.locales import catalogue
from comet_cards.offline.clock import WakingClock
from comet_cards.offline.guests import Guest
from comet_cards.offline.jobs import JobWorker, WorkerJobs
from comet_cards.storage.database import Database
from comet_cards.storage.salvage import replace_lost_header
from comet_cards.table.timers import Clock, Timers

RECONNECTING_SECONDS = 12
"""A guest can take eight seconds to notice that this phone has lost its connection, and must then make another."""
_GONE = 1006
_OWNER = Caller("this-browser", is_local=True)


class PageSocket:
    """A socket whose other end is in JavaScript. With a `heartbeat`, it closes when that end falls silent."""

    def __init__(self, tell: Callable[[str | int], object], heartbeat: Clock | None) -> None:
        self._tell, self._silence = tell, heartbeat and Timers[None](heartbeat)
        self._inbox: asyncio.Queue[str | None] = asyncio.Queue()

    def put(self, text: str | None = None) -> None:
        """Take a message from the page. None closes the socket, as does too long a backlog."""
        self._inbox.put_nowait(text if self._inbox.qsize() < MAX_BACKLOG else None)

    async def receive(self) -> str | None:
        if self._silence:
            self._silence.start(None, 2 * HEARTBEAT_SECONDS, self.put)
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
        self._clock = WakingClock(asyncio.get_running_loop())
        self.app = Application(WakingClock(clock) if clock else self._clock, WorkerJobs(worker), database, seed=seed)

    async def call(
        self, method: str, url: str, language: str, body: bytes | memoryview, page: str | None = None, device: str = ""
    ) -> Reply:
        """`url` is what follows `api/`. A guest's call has the `page` of its invitation, and its `device`."""
        caller, path, query = self._resolve(url, page, device)
        return await answer(self.app, Request(caller, method, path, query, bytes(body), catalogue(language)))

    def connect(
        self, url: str, tell: Callable[[str | int], object], page: str | None = None, device: str = ""
    ) -> PageSocket:
        """Open `tables/CODE/socket`. `tell` is given each text, and at last the code with which the socket closed."""
        caller, path, query = self._resolve(url, page, device)
        socket = PageSocket(tell, self._clock if page else None)
        code = path.split("/")[1] if path.endswith("/socket") else ""
        sitting = sit_at_table(self.app, caller, code, catalogue(query.get("language")), socket)
        asyncio.ensure_future(sitting).add_done_callback(lambda _: tell(_GONE))
        return socket

    def expect_guests(self) -> None:
        """Hold every table for a few seconds, while the guests whom this phone has lost come back."""
        for live in self.app.tables.open_tables.values():
            live.expect(live.presence.devices - {_OWNER.device}, RECONNECTING_SECONDS)

    def _resolve(self, url: str, page: str | None, device: str) -> tuple[Caller, str, dict[str, str]]:
        escaped, _, asked = url.partition("?")
        path, query = unquote(escaped), dict(parse_qsl(asked, keep_blank_values=True))
        if page is None:
            return _OWNER, path, query
        guest = Guest(page, device)
        return guest.caller, *guest.resolve(self.app, path, query)
