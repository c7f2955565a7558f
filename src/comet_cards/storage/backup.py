"""Putting matches back from a backup."""

from comet_cards.storage.database import Database
from comet_cards.storage.games import StoredGame
from comet_cards.storage.tables import state_text
from comet_cards.table.state import Table


def has_match(database: Database, match_id: str) -> bool:
    return bool(database.query("SELECT 1 FROM matches WHERE id = ?", match_id))


def is_only_member(database: Database, device: str, match_id: str) -> bool:
    return not database.query("SELECT 1 FROM members WHERE match_id = ? AND device NOT IN (?, '')", match_id, device)


def restore_match(
    database: Database, device: str, game: StoredGame, record: str, summary: str, table: Table | None
) -> None:
    """Store a match for one device in place of any with its id, and with it the table at which it goes on."""
    with database.transaction() as connection:
        for sql in ("tables WHERE match_id", "moves WHERE match_id", "reviews WHERE match_id"):
            connection.execute(f"DELETE FROM {sql} = ?", (game.id,))
        row = game.id, game.code, record, summary, game.updated
        connection.execute("INSERT OR REPLACE INTO matches VALUES (?, ?, ?, ?, ?)", row)
        connection.execute(
            "INSERT OR REPLACE INTO members (device, match_id, seat) VALUES (?, ?, ?)", (device, game.id, game.seat)
        )
        if table:
            connection.execute(
                "INSERT INTO tables VALUES (?, ?, ?, ?)", (game.code, state_text(table), game.id, game.updated)
            )
