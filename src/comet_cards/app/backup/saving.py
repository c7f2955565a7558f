"""Saving a backup. It holds no round in play at which another device has a hand."""

import asyncio
import base64
import time
from contextlib import suppress
from dataclasses import replace
from functools import partial

from comet_cards.app.application import Application
from comet_cards.app.backup.format import Kept, Line, MatchLine, PadLine, TryLine, backup_bytes, first_id
from comet_cards.app.caller import Caller
from comet_cards.app.download import Download
from comet_cards.app.games import stored_games
from comet_cards.app.matches import finished_rounds
from comet_cards.errors import NotFoundError, StorageError
from comet_cards.records.writing import record_text
from comet_cards.storage.duplicate import tries_of
from comet_cards.storage.games import StoredGame
from comet_cards.storage.pads import pads_kept_by, read_pad
from comet_cards.storage.tables import read_record, state_text
from comet_cards.table.state import Table
from comet_cards.table.wire import Incoming


class BrowserKeeps(Incoming):
    browser: Kept = {}  # noqa: RUF012


async def save_backup(app: Application, caller: Caller, keeps: BrowserKeeps) -> Download:
    """What is damaged is left out, and so is a match with others in which no round is finished."""
    lines: list[Line] = []
    for game in await stored_games(app, caller):
        with suppress(StorageError, NotFoundError):
            lines.append(await _match_line(app, caller, game))
        await asyncio.sleep(0)
    for code in pads_kept_by(app.database, caller.device):
        with suppress(StorageError, NotFoundError):
            _, document, updated = read_pad(app.database, code)
            lines.append(PadLine(code=code, updated=updated, document=document))
        await asyncio.sleep(0)
    lines += [TryLine(first_try=try_) for try_ in tries_of(app.database, caller.device)]
    data = await app.run(caller, "files", partial(backup_bytes, keeps.browser, lines))
    name = time.strftime("comet-backup-%Y-%m-%d.jsonl", time.localtime(app.now()))
    return Download(name, "application/jsonl", data)


async def _match_line(app: Application, caller: Caller, game: StoredGame) -> MatchLine:
    is_over, state = game.summary and game.summary.winners, None
    if is_over:
        record = read_record(app.database, game.id)
    elif table := await _own_table(app, caller, game):
        record = await app.run(caller, "files", partial(record_text, table.started(), one_line=True))
        record = base64.b64encode(record.encode()).decode()
        state = state_text(table).replace(f'"{caller.device}"', '"this"')
    else:
        record = await app.run(
            caller, "files", partial(record_text, await finished_rounds(app, game.id), one_line=True)
        )
    return MatchLine(id=first_id(game.id), seat=game.seat, updated=game.updated, record=record, table=state)


async def _own_table(app: Application, caller: Caller, game: StoredGame) -> Table | None:
    """The match's table, if every person at it is on the caller's device."""
    with suppress(NotFoundError):
        table = await app.tables.load(game.code)
        if table.match_id == game.id and table.devices <= {caller.device}:
            return replace(table, host=caller.device)
    return None
