"""The matches that a device plays in or set up."""

from collections.abc import Iterator
from dataclasses import dataclass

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


def games_of(
    database: Database, device: str, *, over: bool | None = None, offset: int = 0, limit: int | None = None
) -> Iterator[StoredGame]:
    """The one last played first. Each is read when it is asked for, so that a caller can pause between them."""
    chosen = "" if over is None else f"AND over = {over:d}"
    sql = f"""
        SELECT match_id, seat, played FROM members WHERE device = ? AND removed = 0 {chosen}
        ORDER BY played DESC LIMIT ? OFFSET ?
    """
    for match_id, seat, played in database.query(sql, device, -1 if limit is None else limit, offset):
        rows = database.query("SELECT code, summary FROM matches WHERE id = ?", match_id)
        code, summary = rows[0] if rows else ("", "")
        yield StoredGame(match_id, code, seat, played or 0, read_summary(summary))


def tried_at(database: Database, device: str, match_id: str) -> list[str]:
    """The keys of the deals at which the match, or a round of it, is the device's first try."""
    sql = """
        SELECT key FROM tries
        WHERE device = ? AND CASE WHEN json_valid(try) THEN json_extract(try, '$.match_id') END = ?
        UNION SELECT key FROM parted_tries WHERE device = ? AND instr(try, ?)
    """
    return [key for (key,) in database.query(sql, device, match_id, device, f'"{match_id}"')]


def seat_in(database: Database, device: str, match_id: str) -> int | None:
    rows = database.query("SELECT seat FROM members WHERE device = ? AND match_id = ?", device, match_id)
    return rows[0][0] if rows else None


def table_of(database: Database, device: str, match_id: str) -> str | None:
    """The code of the table at which the match was played, for a device that took part."""
    rows = database.query(
        "SELECT code FROM matches JOIN members ON match_id = id WHERE device = ? AND id = ?", device, match_id
    )
    return rows[0][0] if rows else None


def set_removed(database: Database, device: str, match_id: str, *, removed: bool) -> None:
    """Take a match off a device's list, or put it back."""
    with database.transaction() as connection:
        connection.execute(
            "UPDATE members SET removed = ? WHERE device = ? AND match_id = ?", (removed, device, match_id)
        )
