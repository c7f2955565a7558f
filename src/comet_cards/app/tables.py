"""Setting a table up, and sitting down at one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.core.codes import tidy_code
from comet_cards.errors import RefusedError
from comet_cards.game import Round
from comet_cards.game.text import t
from comet_cards.storage.tables import knows_device
from comet_cards.table import playing, seating
from comet_cards.table.commands import handle
from comet_cards.table.live import LiveTable
from comet_cards.table.messages import TableSetup
from comet_cards.table.updates import Outgoing
from comet_cards.table.watchers import Watcher


@dataclass(frozen=True, slots=True)
class NewTable:
    code: str


@dataclass(frozen=True, slots=True)
class TableConnection:
    live: LiveTable
    watcher: Watcher

    def receive(self, message: str | bytes) -> None:
        handle(self.live, self.watcher, message)

    def close(self) -> None:
        self.live.leave(self.watcher)


def create_table(app: Application, caller: Caller, setup: TableSetup) -> NewTable:
    """With no seat left open, its match begins at once."""
    app.limits.count_creation(caller)
    table = seating.set_up(app.tables.new_code(), caller.device, setup, app.tables.services.thinker.levels)
    if not any(seat.is_open for seat in table.seats):
        table = playing.start(table, app.tables.services.seed())
    return NewTable(app.tables.add(table).table.code)


def create_practice(app: Application, caller: Caller, setup: TableSetup, round_: Round) -> NewTable:
    """A table at which one person plays `round_` on against bots. The rules are the round's own."""
    app.limits.count_creation(caller)
    setup = setup.model_copy(update={"rules": replace(round_.rules, target=None, rounds=1)})
    table = seating.fill_with_bots(seating.set_up(app.tables.new_code(), caller.device, setup))
    if not table.against_bots:
        raise RefusedError(t("practice is for one person against bots"))
    return NewTable(app.tables.add(playing.start_practice(table, round_)).table.code)


async def find_table(app: Application, caller: Caller, typed_code: str) -> LiveTable:
    code = tidy_code(typed_code)
    with app.limits.trying_a_code(caller, code, partial(knows_device, app.database, code)):
        return await app.tables.find(code)


async def connect(app: Application, caller: Caller, code: str, send: Callable[[Outgoing], None]) -> TableConnection:
    """Join a table. From now until the connection is closed, `send` is given all that the caller is shown."""
    watcher, live = Watcher(caller.device, send, trusted=caller.is_local), await find_table(app, caller, code)
    live.join(watcher)
    return TableConnection(live, watcher)
