"""Restoring a backup. It adds what the device lacks, brings what it has up to date, and touches nobody else's."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from comet_cards.app.backup.format import first_id
from comet_cards.app.backup.matches import Placed, restore_match
from comet_cards.app.backup.pads import restore_pads
from comet_cards.app.backup.reading import Backup, read_backup
from comet_cards.app.backup.tries import restore_try
from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.core.jobs import collected, sliced
from comet_cards.app.files import read_file
from comet_cards.storage.duplicate import Try, tries_at
from comet_cards.wire import Words


@dataclass(frozen=True, slots=True)
class Parted:
    """How many of the things restored differ from another copy, which is kept too."""

    matches: int
    pads: int
    tries: int


@dataclass(frozen=True, slots=True)
class Restored:
    matches: int
    pads: int
    tries: int
    parted: Parted
    problems: list[Words]
    browser: dict[str, str]


async def restore_backup(app: Application, caller: Caller, file: bytes) -> Restored:
    app.limits.count_creation(caller)
    device, backup = caller.device, await read_file(app, caller, "backup", read_backup, file)
    async with app.turn_of(caller, "restore"):
        matches = await _restore_matches(app, device, backup)
        pads = [placed for placed in await collected(restore_pads(app.database, device, backup.pads)) if placed]
        ids = {match.line.id: placed.id for match, placed in zip(backup.matches, matches, strict=True)}
        moved = [_moved(line.first_try, ids) for line in sorted(backup.tries, key=lambda line: not line.counts)]
        tries = await collected(restore_try(app.database, device, try_) for try_ in moved)
    parted = Parted(
        sum(placed.has_parted for placed in matches),
        sum(placed.has_parted for placed in pads),
        sum(has_parted for _, has_parted in tries),
    )
    new = (try_ for try_, (is_new, _) in zip(moved, tries, strict=True) if is_new)
    new_tries = {try_.key for try_ in new if try_.result or try_.match_id}  # Else it says only that the deal was seen.
    return Restored(_new(matches), _new(pads), len(new_tries), parted, backup.problems, backup.browser)


async def _restore_matches(app: Application, device: str, backup: Backup) -> list[Placed]:
    tries = (line.first_try for line in backup.tries)
    keys = {first_id(try_.match_id): try_.key for try_ in tries if not try_.from_own_match}
    placed = []
    async for match in sliced(backup.matches):
        key = keys.get(first_id(match.line.id))
        same_deals = (
            [own.match_id for own in tries_at(app.database, device, key) if not own.from_own_match] if key else []
        )
        placed.append(await restore_match(app, device, match, same_deals))
    return placed


def _moved(try_: Try, ids: dict[str, str]) -> Try:
    """The try with its match's id on this host. A backup of version 1 gives each match only its first id."""
    return replace(try_, match_id=ids.get(try_.match_id) or ids.get(first_id(try_.match_id), ""))


def _new(things: Iterable[Placed]) -> int:
    return len({placed.id for placed in things if placed.is_new})
