"""All the tables of one server. A table is in memory while it is used, and in the database always."""

import time
from contextlib import suppress
from dataclasses import replace

from comet_cards.game import Round
from comet_cards.table import playing, seating
from comet_cards.table.codes import new_code, tidy_code
from comet_cards.table.errors import LimitError, RefusedError, StorageError
from comet_cards.table.limits import IDLE_SECONDS, LOBBY_SECONDS, MAX_OPEN_TABLES
from comet_cards.table.live import LiveTable, Services
from comet_cards.table.messages import TableSetup
from comet_cards.table.state import Table


class Hall:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.open_tables: dict[str, LiveTable] = {}
        self._sweeper = services.clock.call_later(IDLE_SECONDS / 2, self._sweep)

    def create(self, device: str, setup: TableSetup) -> LiveTable:
        """A new table. With no seat left open, its match begins at once."""
        table = seating.set_up(new_code(self.services.store.has), device, setup)
        if not any(seat.is_open for seat in table.seats):
            table = playing.start(table, self.services.seed())
        return self._add(table)

    def create_practice(self, device: str, setup: TableSetup, round_: Round) -> LiveTable:
        """A table at which one person plays `round_` on against bots. The rules are the round's own."""
        setup = setup.model_copy(update={"rules": replace(round_.rules, target=None, rounds=1)})
        table = seating.fill_with_bots(seating.set_up(new_code(self.services.store.has), device, setup))
        if not table.against_bots:
            raise RefusedError("practice is for one person against bots")
        return self._add(playing.start_practice(table, round_))

    def find(self, typed_code: str) -> LiveTable:
        code = tidy_code(typed_code)
        if code not in self.open_tables:
            table = self.services.store.load(code)
            self._make_room()
            self.open_tables[code] = LiveTable(table, self.services)
        return self.open_tables[code]

    def close(self) -> None:
        self._sweeper.cancel()
        for live in self.open_tables.values():
            live.pacer.stop()

    def _add(self, table: Table) -> LiveTable:
        self._make_room()
        self.services.store.save(table)
        live = self.open_tables[table.code] = LiveTable(table, self.services)
        return live

    def _make_room(self) -> None:
        if len(self.open_tables) >= MAX_OPEN_TABLES:
            self._forget_idle(since=self.services.clock.time())
        if len(self.open_tables) >= MAX_OPEN_TABLES:
            raise LimitError(f"the server is full: the limit is {MAX_OPEN_TABLES} open tables")

    def _forget_idle(self, since: float) -> None:
        for code, live in list(self.open_tables.items()):
            if not live.watchers and live.idle_since <= since:
                self.open_tables.pop(code).pacer.stop()

    def _sweep(self) -> None:
        self._sweeper = self.services.clock.call_later(IDLE_SECONDS / 2, self._sweep)
        self._forget_idle(since=self.services.clock.time() - IDLE_SECONDS)
        with suppress(StorageError):  # The next sweep tries again.
            self.services.store.expire_lobbies(time.time() - LOBBY_SECONDS, spare=set(self.open_tables))
