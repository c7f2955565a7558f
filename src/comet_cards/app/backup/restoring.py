"""Restoring a backup. It adds what the device lacks, brings what it has up to date, and touches nobody else's."""

import hashlib
import random
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from comet_cards.app.application import Application
from comet_cards.app.backup.format import CheckedMatch, PadLine, first_id, read_backup
from comet_cards.app.caller import Caller
from comet_cards.app.codes import new_code
from comet_cards.app.games import stored_games
from comet_cards.app.jobs import collected
from comet_cards.app.pads.document import pad_text
from comet_cards.app.pads.pad import Pad
from comet_cards.errors import NotFoundError, StorageError
from comet_cards.storage import pads
from comet_cards.storage.backup import has_match, is_only_member, restore_match
from comet_cards.storage.duplicate import Try, add_try, find_try
from comet_cards.storage.games import StoredGame
from comet_cards.table.state import Seat, Table
from comet_cards.table.wire import Words


@dataclass(frozen=True, slots=True)
class Restored:
    matches: int
    pads: int
    tries: int
    problems: list[Words]
    browser: dict[str, str]


async def restore_backup(app: Application, caller: Caller, file: bytes) -> Restored:
    app.limits.count_creation(caller)
    device, backup = caller.device, await app.run(caller, "files", partial(read_backup, file))
    async with app.turn_of(caller, "restore"):
        own = await _own_games(app, caller)
        fresh = {match.line.id: match for match in backup.matches}
        matches = await collected(_restore_match(app, device, each, own.get(id_)) for id_, each in fresh.items())
        documents = set(await collected(_documents(app, device)))
        kept = await collected(_restore_pad(app, device, *each, documents) for each in reversed(backup.pads))
        own = await _own_games(app, caller)
        tries = await collected(_restore_try(app, device, try_, own) for try_ in backup.tries)
    return Restored(sum(matches), sum(kept), sum(tries), backup.problems, backup.browser)


async def _own_games(app: Application, caller: Caller) -> dict[str, StoredGame]:
    return {first_id(game.id): game for game in await stored_games(app, caller)}


def _restore_match(app: Application, device: str, match: CheckedMatch, own: StoredGame | None) -> bool:
    line, table = match.line, match.table
    if own is None:
        is_taken = has_match(app.database, line.id)
        match_id = f"{line.id}-{_digest(device)[:8]}" if is_taken else line.id
        code = app.tables.new_code() if table else ""
    elif (own.summary is None or own.updated < line.updated) and _make_way(app, device, own):
        match_id, code = own.id, (own.code or app.tables.new_code()) if table else ""
    else:
        return False
    seated = table and replace(table, code=code, host=device, seats=_held_by(device, table), match_id=match_id)
    game = StoredGame(match_id, code, line.seat, line.updated, None)
    restore_match(app.database, device, game, line.record, match.summary, seated)
    return True


def _make_way(app: Application, device: str, own: StoredGame) -> bool:
    """Whether a later copy may take a match's place: it is this device's alone, unfinished, and not being played."""
    if own.summary and own.summary.winners:
        return False
    return is_only_member(app.database, device, own.id) and app.tables.forget(own.code)


def _held_by(device: str, table: Table) -> tuple[Seat, ...]:
    return tuple(seat if seat.device is None else replace(seat, device=device) for seat in table.seats)


def _restore_pad(app: Application, device: str, line: PadLine, pad: Pad, documents: set[str]) -> bool:
    """The file's code is used only if it is the device's own, or restoring would tell which codes are taken."""

    def keeper(code: str) -> str | None:
        return pads.keeper_of(app.database, code)

    if (document := pad_text(pad)) in documents:
        return False
    code, codes = line.code, random.Random(_digest(device + line.code))
    if keeper(code) != device:
        code = new_code(lambda code: keeper(code) not in (None, device), codes)
    if keeper(code) and pads.read_pad(app.database, code)[2] >= line.updated:
        return False
    pads.save_pad(app.database, code, device, document, line.updated)
    documents.add(document)
    return True


def _restore_try(app: Application, device: str, try_: Try, own: dict[str, StoredGame]) -> bool:
    if find_try(app.database, device, try_.key):
        return False
    game = own.get(first_id(try_.match_id))
    here = replace(try_, match_id=game.id if game else "")
    with app.database.transaction() as connection:
        add_try(connection, device, here)
    return True


def _documents(app: Application, device: str) -> Iterator[str]:
    for code in pads.pads_kept_by(app.database, device):
        with suppress(StorageError, NotFoundError):
            yield pads.read_pad(app.database, code)[1]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
