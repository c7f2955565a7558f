"""The application inside one browser. It has one caller, and no network."""

import asyncio
import sqlite3
from collections.abc import Callable
from urllib.parse import parse_qsl, unquote, urlsplit

from comet_cards.api.dispatch import Answer, Request, answer
from comet_cards.api.socket import open_socket
from comet_cards.app.application import Application
from comet_cards.app.caller import Caller
from comet_cards.app.tables import TableConnection
from comet_cards.locales import catalogue
from comet_cards.offline.jobs import JobWorker, WorkerJobs
from comet_cards.storage.database import Database
from comet_cards.table.timers import Clock

_CALLER = Caller("this-browser")


class Host:
    def __init__(
        self, path: str, worker: JobWorker, *, clock: Clock | None = None, seed: Callable[[], int | None] = lambda: None
    ) -> None:
        connection = sqlite3.connect(path)
        connection.execute("PRAGMA journal_mode = MEMORY")  # The worker stores each commit whole, or not at all.
        database = Database(connection)
        self.app = Application(clock or asyncio.get_running_loop(), WorkerJobs(worker), database, seed=seed)

    async def call(self, method: str, url: str, language: str, body: bytes | memoryview) -> Answer:
        """`url` is what follows `api/`."""
        path, query = _parts(url)
        return await answer(self.app, Request(_CALLER, method, path, query, bytes(body), catalogue(language)))

    async def connect(self, url: str, send: Callable[[str], None]) -> TableConnection | int:
        """Open `tables/CODE/socket`."""
        path, query = _parts(url)
        return await open_socket(self.app, _CALLER, path.split("/")[1], catalogue(query.get("language")), send)


def _parts(url: str) -> tuple[str, dict[str, str]]:
    parts = urlsplit(url)
    return unquote(parts.path), dict(parse_qsl(parts.query, keep_blank_values=True))
