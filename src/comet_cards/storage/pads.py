"""Score pads, each as one versioned document."""

from contextlib import suppress

from comet_cards.errors import NotFoundError, StorageError
from comet_cards.game.text import t
from comet_cards.storage.database import Database


def keeper_of(database: Database, code: str) -> str | None:
    rows = database.query("SELECT keeper FROM pads WHERE code = ?", code)
    return rows[0][0] if rows else None


def read_pad(database: Database, code: str) -> tuple[str, str, float]:
    """Its keeper, its document, and when it was changed."""
    rows: list[tuple[str, str, float]] = database.query("SELECT keeper, sheet, updated FROM pads WHERE code = ?", code)
    if not rows:
        raise NotFoundError(t("no score pad has that code"))
    return rows[0]


def save_pad(database: Database, code: str, keeper: str, document: str, now: float) -> None:
    with database.transaction() as connection:
        connection.execute("INSERT OR REPLACE INTO pads VALUES (?, ?, ?, ?)", (code, keeper, document, now))


def delete_pad(database: Database, code: str) -> None:
    with database.transaction() as connection:
        connection.execute("DELETE FROM pads WHERE code = ?", (code,))


def pads_kept_by(database: Database, device: str) -> list[str]:
    """Their codes, the latest changed first: a row is written anew with each change."""
    rows = database.query("SELECT rowid FROM pads WHERE keeper = ? ORDER BY rowid DESC", device)
    codes = []
    for (row,) in rows:
        with suppress(StorageError):  # A damaged page hides only its own pads.
            codes += [code for (code,) in database.query("SELECT code FROM pads WHERE rowid = ?", row)]
    return codes
