"""The database that holds every table, match and score pad, over a connection that its host has opened."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from comet_cards.errors import StorageError
from comet_cards.game.text import t
from comet_cards.storage.schema import is_damage, migrate, primary_code


class Database:
    """A host that knows more about where the data lies overrides `check_commit` and `cause_of`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        migrate(connection)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self.connection:
                yield self.connection
                self.check_commit()
        except sqlite3.Error as error:
            raise StorageError(t("that could not be saved: {cause}", cause=self.cause_of(error))) from error

    def query(self, sql: str, *parameters: object) -> list[Any]:
        try:
            return self.connection.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise StorageError(t("that could not be read: {cause}", cause=self.cause_of(error))) from error

    def check_commit(self) -> None:
        """Raise StorageError if what is about to be committed would not be found again."""

    def cause_of(self, error: Exception) -> str:
        if primary_code(error) == sqlite3.SQLITE_FULL:
            return t("the disk is full. All that came before is safe")
        if is_damage(error):
            return t("the database is damaged")
        return t("the database failed ({error})", error=getattr(error, "strerror", None) or str(error))
