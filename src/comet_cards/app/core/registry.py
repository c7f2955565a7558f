"""The live tables by their codes. A table is in memory while it is used, and in the database always."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from comet_cards.app.core.codes import new_code
from comet_cards.app.core.jobs import last_of
from comet_cards.app.core.limits import IDLE_SECONDS, LOBBY_SECONDS, MAX_OPEN_TABLES
from comet_cards.errors import LimitError, NotFoundError, StorageError
from comet_cards.game.text import t
from comet_cards.storage import tables as stored
from comet_cards.storage.database import Database
from comet_cards.table.bot_moves import Thinker
from comet_cards.table.live import LiveTable, Services
from comet_cards.table.state import Table
from comet_cards.table.timers import Clock


class TableRegistry:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        thinker: Thinker,
        now: Callable[[], float],
        seed: Callable[[], int | None],
    ) -> None:
        self._database, self._now = database, now
        self.services = Services(
            lambda table, before: stored.save_table(database, table, before, now()), clock, thinker, seed
        )
        self.open_tables: dict[str, LiveTable] = {}
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._sweeper = clock.call_later(IDLE_SECONDS / 2, self._sweep)
        database.after_repair = self._store_open_tables

    def new_code(self) -> str:
        return new_code(partial(stored.has_table, self._database))

    def add(self, table: Table) -> LiveTable:
        self._make_room()
        self.services.save(table, None)
        live = self.open_tables[table.code] = LiveTable(table, self.services)
        return live

    async def find(self, code: str) -> LiveTable:
        async with self._loading.setdefault(code, asyncio.Lock()):
            if code not in self.open_tables:
                table = await self.load(code)
                self._make_room()
                self.open_tables[code] = LiveTable(table, self.services)
            return self.open_tables[code]

    async def load(self, code: str) -> Table:
        """The table as it is stored."""
        table = stored.read_table(self._database, code)
        try:
            match = await last_of(stored.replay_match(self._database, table.match_id)) if table.match_id else None
        except NotFoundError as error:
            raise StorageError(t("this table is damaged: its match is missing")) from error
        if len(table.seats) != table.rules.players or (match and match.rules != table.rules):
            raise StorageError(t("this table is damaged: its seats and rules do not fit its match"))
        return replace(table, match=match)

    def forget(self, code: str) -> bool:
        """Take a table out of memory unless someone is at it, and say whether it is out."""
        if code in self.open_tables and not self.open_tables[code].watchers:
            self.open_tables.pop(code).close()
        return code not in self.open_tables and code not in self._loading

    def close(self) -> None:
        self._sweeper.cancel()
        for live in self.open_tables.values():
            live.close()

    def _store_open_tables(self) -> None:
        """Write them whole, since a later change is stored only as a difference."""
        for live in self.open_tables.values():
            self.services.save(live.table, None)

    def _make_room(self) -> None:
        if len(self.open_tables) >= MAX_OPEN_TABLES:
            self._forget_idle(since=self.services.clock.time())
        if len(self.open_tables) >= MAX_OPEN_TABLES:
            raise LimitError(t("the server is full: the limit is {limit} open tables", limit=MAX_OPEN_TABLES))

    def _forget_idle(self, since: float) -> None:
        for code, live in list(self.open_tables.items()):
            if live.idle_since <= since:
                self.forget(code)

    def _sweep(self) -> None:
        self._sweeper = self.services.clock.call_later(IDLE_SECONDS / 2, self._sweep)
        self._forget_idle(since=self.services.clock.time() - IDLE_SECONDS)
        with suppress(StorageError):  # The next sweep tries again.
            stored.expire_lobbies(self._database, self._now() - LOBBY_SECONDS, spare=self.open_tables)
