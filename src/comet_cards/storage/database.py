"""The database that holds every table, match and score pad, over a connection that its host has opened."""

import logging
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from comet_cards.errors import StorageError
from comet_cards.game.text import t
from comet_cards.storage.salvage import is_whole, salvage
from comet_cards.storage.schema import SCHEMA_VERSION, is_damage, migrate, primary_code, version_of

_log = logging.getLogger(__name__)


class Database:
    """Damage is repaired when the database is opened, and whenever a query meets it.

    A host that knows more about where the data lies overrides the last four methods.
    """

    def __init__(self, connection: sqlite3.Connection, pragmas: Iterable[str] = ()) -> None:
        self.connection = connection
        self.after_repair: Callable[[], None] = lambda: None
        self._may_repair = True
        connection.text_factory = lambda text: text.decode(errors="replace")  # A bad byte spoils only its own row.
        version = version_of(connection)
        if not is_whole(connection):
            self._rebuild()
        elif 0 < version < SCHEMA_VERSION:
            self.keep_older(version)
        for pragma in (*pragmas, "secure_delete = ON"):  # So that no repair can find a row that was deleted.
            connection.execute(f"PRAGMA {pragma}")
        migrate(connection)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self.connection:
                yield self.connection
                self.check_commit()
        except sqlite3.Error as error:
            if is_damage(error) and self.repair():
                raise StorageError(t("the database was damaged and has been repaired, so try that again")) from error
            raise StorageError(t("that could not be saved: {cause}", cause=self.cause_of(error))) from error

    def query(self, sql: str, *parameters: object) -> list[Any]:
        try:
            try:
                return self.connection.execute(sql, parameters).fetchall()
            except sqlite3.Error as error:
                if not (is_damage(error) and self.repair()):
                    raise
                return self.connection.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise StorageError(t("that could not be read: {cause}", cause=self.cause_of(error))) from error

    def repair(self) -> bool:
        """Replace the database by all that can be read of it, and say whether that worked. A failure is final."""
        if not self._may_repair or self.connection.in_transaction:
            return False
        self._may_repair = False
        try:
            self._rebuild()
            self.after_repair()
        except (OSError, sqlite3.Error, StorageError) as error:
            _log.error("The database is damaged, and could not be repaired: %s", error)
            return False
        self._may_repair = True
        return True

    def _rebuild(self) -> None:
        """The fresh pages replace the old ones in one transaction."""
        with closing(sqlite3.connect(":memory:")) as fresh:
            salvage(self.keep_damaged(), version_of(self.connection), fresh)
            fresh.backup(self.connection)

    def keep_damaged(self) -> bytes:
        """The damaged file, before it is replaced."""
        return Path(self.connection.execute("PRAGMA database_list").fetchone()[2]).read_bytes()

    def keep_older(self, version: int) -> None:
        """Called before a file of an earlier version is upgraded."""

    def check_commit(self) -> None:
        """Raise StorageError if what is about to be committed would not be found again."""

    def cause_of(self, error: Exception) -> str:
        if primary_code(error) == sqlite3.SQLITE_FULL:
            return t("the disk is full. All that came before is safe")
        if is_damage(error):
            return t("the database is damaged")
        return t("the database failed ({error})", error=getattr(error, "strerror", None) or str(error))
