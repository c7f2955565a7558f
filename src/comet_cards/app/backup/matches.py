"""Restoring a match. A copy that continues another replaces it, and copies that have parted are both kept."""

import json
import secrets
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from comet_cards.app.backup.course import Course, joined, round_course
from comet_cards.app.backup.format import first_id
from comet_cards.app.backup.reading import CheckedMatch
from comet_cards.app.core.application import Application
from comet_cards.app.core.jobs import collected, last_of
from comet_cards.errors import NotFoundError, StorageError
from comet_cards.storage.backup import MatchRows, copies_of, has_match, is_only_member, store_match
from comet_cards.storage.duplicate import summary_of, table_of_match
from comet_cards.storage.games import StoredGame, set_removed
from comet_cards.storage.played import only_seats
from comet_cards.storage.tables import read_record, read_table, replay_match
from comet_cards.table.credit import RoundSeat


@dataclass(frozen=True, slots=True)
class Placed:
    """Where a match or a pad of the file now is."""

    id: str
    is_new: bool
    """Whether the device lacked it, or had less of it."""
    has_parted: bool = False
    """Whether it stands beside a copy that differs."""


@dataclass(frozen=True, slots=True)
class _Copy:
    course: Course
    parts: int
    """How many of its summary and its table can be read."""

    def holds(self, other: "_Copy") -> bool:
        return self.course.holds(other.course) and self._extent >= other._extent

    @property
    def _extent(self) -> tuple[int, int, int]:
        return self.course.played, len(self.course.text), self.parts


async def restore_match(
    app: Application, device: str, match: CheckedMatch, same_deals: Collection[str] = (), *, put_back: bool = True
) -> Placed:
    """`same_deals` are the ids of the device's first tries at the match's deals, which count as copies of it.

    Without `put_back`, a copy that the player has removed stays so, unless the match has gone on since.
    """
    origin, theirs = first_id(match.line.id), _Copy(match.course, 1 + bool(match.table))
    is_removed = copies_of(app.database, device, {origin, *map(first_id, same_deals)})
    earlier = []
    for own_id in sorted(is_removed, key=is_removed.__getitem__):
        own = theirs if _is_unchanged(app, own_id, match) else await _stored_copy(app, own_id)
        if own and own.holds(theirs):
            if is_new := put_back and is_removed[own_id]:
                set_removed(app.database, device, own_id, removed=False)
            return Placed(own_id, is_new)
        if theirs.holds(own) if own else _finished_rounds(app, own_id) <= match.course.finished_rounds:
            earlier.append(own_id)
    if replaced := next((own_id for own_id in earlier if _make_way(app, device, own_id)), None):
        _store(app, device, replaced, match)
        return Placed(replaced, is_new=True)
    match_id = f"{origin}-{secrets.token_hex(4)}" if has_match(app.database, origin) else origin
    _store(app, device, match_id, match)
    return Placed(match_id, is_new=True, has_parted=not all(is_removed.values()))


def _is_unchanged(app: Application, match_id: str, match: CheckedMatch) -> bool:
    """Whether the stored record is the file's own, as most are. That is told without replaying it."""
    if not match.table and summary_of(app.database, match_id):
        with suppress(ValueError):
            return bool(json.loads(read_record(app.database, match_id)) == json.loads(match.line.record))
    return False


async def _stored_copy(app: Application, match_id: str) -> _Copy | None:
    """None if its record is damaged."""
    try:
        match = await last_of(replay_match(app.database, match_id))
    except (NotFoundError, StorageError):
        return None
    parts = int(summary_of(app.database, match_id) is not None)
    with suppress(NotFoundError, StorageError):
        parts += bool(read_table(app.database, table_of_match(app.database, match_id) or ""))
    return _Copy(joined(match, await collected(map(round_course, match.rounds))), parts)


def _finished_rounds(app: Application, match_id: str) -> int:
    summary = summary_of(app.database, match_id)
    return len(summary.round_winners) if summary else 0


def _make_way(app: Application, device: str, match_id: str) -> bool:
    """Whether another copy may take a match's place: it is this device's alone, and nobody is at its table."""
    code = table_of_match(app.database, match_id)
    return is_only_member(app.database, device, match_id) and (code is None or app.tables.forget(code))


def _store(app: Application, device: str, match_id: str, match: CheckedMatch) -> None:
    line, table, code = match.line, match.table, ""
    if table:
        code = table_of_match(app.database, match_id) or app.tables.new_code()
        seats = tuple(seat if seat.device is None else replace(seat, device=device) for seat in table.seats)
        table = replace(table, code=code, creator=device, seats=seats, match_id=match_id)
    game = StoredGame(match_id, code, line.seat, line.updated, None)
    credited = only_seats(app.database, device, match_id)  # The file may be that of someone else at the table.
    played = [RoundSeat(*place) for place in line.played or () if place[0] not in credited]
    store_match(app.database, device, game, MatchRows(line.record, match.summary, table, played, line.reviews))
