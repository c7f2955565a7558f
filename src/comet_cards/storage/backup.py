"""Taking matches out for a backup, and putting them back."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from comet_cards.bots.lessons import IdeaKey
from comet_cards.storage.database import Database
from comet_cards.storage.games import StoredGame
from comet_cards.storage.played import write_played
from comet_cards.storage.tables import state_text
from comet_cards.table.credit import RoundSeat
from comet_cards.table.state import Table

Review = tuple[int, int, int, float, Sequence[float], Mapping[IdeaKey, float] | None]
"""A round's index, a seat, and the fields of `RoundCost`."""


class MatchRows(NamedTuple):
    record: str
    summary: str
    table: Table | None
    played: Iterable[RoundSeat]
    reviews: Iterable[Review]


def has_match(database: Database, match_id: str) -> bool:
    return bool(database.query("SELECT 1 FROM matches WHERE id = ?", match_id))


def is_only_member(database: Database, device: str, match_id: str) -> bool:
    return not database.query("SELECT 1 FROM members WHERE match_id = ? AND device NOT IN (?, '')", match_id, device)


def copies_of(database: Database, device: str, first_ids: Iterable[str]) -> dict[str, bool]:
    """The device's matches that have one of those ids, or one and a dash and more, and whether each is in the bin."""
    sql = "SELECT match_id, removed FROM members WHERE device = ? AND match_id >= ? AND match_id < ?"
    rows = (row for first in sorted(first_ids) for row in database.query(sql, device, first, f"{first}."))
    return {match_id: bool(removed) for match_id, removed in rows}


def reviews_of(database: Database, match_id: str) -> list[Review]:
    sql = """
        SELECT round, seat, decisions, points_lost, comparison, CASE WHEN json_valid(ideas) THEN ideas ELSE 'null' END
        FROM reviews WHERE match_id = ? AND json_valid(comparison)
    """
    return [(*row[:4], json.loads(row[4]), json.loads(row[5])) for row in database.query(sql, match_id)]


def store_match(database: Database, device: str, game: StoredGame, rows: MatchRows) -> None:
    """Store a match for one device in place of any with its id, and with it the table at which it goes on."""
    record, summary, table, played, reviews = rows
    with database.transaction() as connection:
        for sql in ("tables WHERE match_id", "moves WHERE match_id", "reviews WHERE match_id"):
            connection.execute(f"DELETE FROM {sql} = ?", (game.id,))
        row = game.id, game.code, record, summary, game.updated
        connection.execute("INSERT OR REPLACE INTO matches VALUES (?, ?, ?, ?, ?)", row)
        connection.execute(
            "INSERT OR REPLACE INTO members (device, match_id, seat) VALUES (?, ?, ?)", (device, game.id, game.seat)
        )
        write_played(connection, device, game.id, played)
        connection.executemany(
            "INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?, ?, ?)",
            [(game.id, *review[:4], *map(json.dumps, review[4:])) for review in reviews],
        )
        if table:
            connection.execute(
                "INSERT INTO tables VALUES (?, ?, ?, ?)", (game.code, state_text(table), game.id, game.updated)
            )
