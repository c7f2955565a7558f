"""The matches that a device plays in or set up. A damaged part of the file hides only the matches that lie in it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from comet_cards.errors import StorageError
from comet_cards.storage.database import Database
from comet_cards.storage.summary import StoredSummary, read_summary


@dataclass(frozen=True, slots=True)
class StoredGame:
    id: str
    code: str
    seat: int | None
    """The device's seat, if it has exactly one."""
    updated: float
    """When it was last played."""
    summary: StoredSummary | None
    """None if it is damaged."""


def games_of(database: Database, device: str) -> Iterator[StoredGame]:
    """In no order, and one query each, so that a caller can pause between them."""
    for match_id, seat in _memberships(database, device):
        try:
            rows = database.query("SELECT code, updated, summary FROM matches WHERE id = ?", match_id)
        except StorageError:
            yield StoredGame(match_id, "", seat, 0, None)
            continue
        for code, updated, summary in rows:
            yield StoredGame(match_id, code, seat, _last_move(database, match_id) or updated, read_summary(summary))


def seat_in(database: Database, device: str, match_id: str) -> int | None:
    rows = database.query("SELECT seat FROM members WHERE device = ? AND match_id = ?", device, match_id)
    return rows[0][0] if rows else None


def table_of(database: Database, device: str, match_id: str) -> str | None:
    """The code of the table at which the match was played, for a device that took part."""
    rows = database.query(
        "SELECT code FROM matches JOIN members ON match_id = id WHERE device = ? AND id = ?", device, match_id
    )
    return rows[0][0] if rows else None


def remove_member(database: Database, device: str, match_id: str) -> None:
    with database.transaction() as connection:
        connection.execute("DELETE FROM members WHERE device = ? AND match_id = ?", (device, match_id))


def _memberships(database: Database, device: str) -> list[tuple[str, int | None]]:
    try:
        return database.query("SELECT match_id, seat FROM members WHERE device = ?", device)
    except StorageError:  # The index lies on other pages, and has all but the seat.
        return database.query(
            "SELECT match_id, NULL FROM members INDEXED BY members_by_match WHERE match_id > '' AND +device = ?", device
        )


def _last_move(database: Database, match_id: str) -> float | None:
    with suppress(StorageError):
        for (made,) in database.query(
            "SELECT made FROM moves WHERE match_id = ? ORDER BY number DESC LIMIT 1", match_id
        ):
            return None if made is None else float(made)
    return None
