"""The SQLite file that holds every table, match and score pad."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from comet_cards.table.errors import StorageError

FILE_NAME = "tables.sqlite3"

# Script n takes a database from schema version n to n + 1. A released script never changes.
_MIGRATIONS = (
    """
    CREATE TABLE tables (code TEXT PRIMARY KEY, state TEXT NOT NULL, match_id TEXT, updated REAL NOT NULL);
    CREATE TABLE matches (
        id TEXT PRIMARY KEY, code TEXT NOT NULL, record TEXT NOT NULL, summary TEXT NOT NULL, updated REAL NOT NULL
    );
    CREATE TABLE moves (
        match_id TEXT NOT NULL, number INTEGER NOT NULL, move TEXT NOT NULL, PRIMARY KEY (match_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE members (
        device TEXT NOT NULL, match_id TEXT NOT NULL, seat INTEGER, PRIMARY KEY (device, match_id)
    ) WITHOUT ROWID;
    CREATE TABLE reviews (
        match_id TEXT NOT NULL, round INTEGER NOT NULL, seat INTEGER NOT NULL,
        decisions INTEGER NOT NULL, points_lost REAL NOT NULL, PRIMARY KEY (match_id, round, seat)
    ) WITHOUT ROWID;
    CREATE TABLE pads (code TEXT PRIMARY KEY, keeper TEXT NOT NULL, sheet TEXT NOT NULL, updated REAL NOT NULL);
    CREATE INDEX members_by_match ON members (match_id);
    CREATE INDEX pads_by_keeper ON pads (keeper);
    """,
)
SCHEMA_VERSION = len(_MIGRATIONS)
_FLUSH_SECONDS = 1.0


class Database:
    """A commit outlives the process at once. A thread flushes to the disk each second, against a power cut."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        try:
            with ExitStack() as opened:
                folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                opened.enter_context(closing(_claim(folder)))
                self._connection = opened.enter_context(closing(sqlite3.connect(self.path, timeout=0.2)))
                self._migrate()
                self._opened = opened.pop_all()
        except (OSError, sqlite3.Error) as error:
            raise StorageError(f"cannot open {self.path}: {getattr(error, 'strerror', None) or error}") from error
        self._closing = threading.Event()
        self._flusher = threading.Thread(target=self._flush_until_closed, name="comet-flush", daemon=True)
        self._flusher.start()

    def _migrate(self) -> None:
        (version,) = self._connection.execute("PRAGMA user_version").fetchone()
        if version > SCHEMA_VERSION:
            raise StorageError(
                f"{self.path} has schema version {version}, from a newer Comet; "
                f"this one reads version {SCHEMA_VERSION}, so upgrade"
            )
        for pragma in ("journal_mode = WAL", "synchronous = NORMAL", "wal_autocheckpoint = 8000"):
            self._connection.execute(f"PRAGMA {pragma}")
        for reached, script in enumerate(_MIGRATIONS[version:], start=version + 1):
            self._connection.executescript(f"BEGIN; {script} PRAGMA user_version = {reached}; COMMIT;")

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._connection:
                yield self._connection
        except sqlite3.Error as error:
            full = error.sqlite_errorcode == sqlite3.SQLITE_FULL
            cause = "the server's disk is full" if full else f"the server's database failed ({error})"
            raise StorageError(f"that could not be saved: {cause}. All that came before is safe") from error

    def query(self, sql: str, *parameters: object) -> list[Any]:
        try:
            return self._connection.execute(sql, parameters).fetchall()
        except sqlite3.Error as error:
            raise StorageError(f"the server's database could not be read ({error})") from error

    def close(self) -> None:
        self._closing.set()
        self._flusher.join()
        self._opened.close()

    def _flush_until_closed(self) -> None:
        with closing(sqlite3.connect(self.path)) as connection:
            while not self._closing.wait(_FLUSH_SECONDS):
                with suppress(sqlite3.Error):  # The next write meets the same fault, and reports it.
                    connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()


def _claim(folder: Path) -> sqlite3.Connection:
    """Hold a lock that dies with this process: two servers on one database would each play their own game."""
    lock = sqlite3.connect(folder / "server.lock", timeout=0)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise StorageError(f"another Comet server is using {folder}; stop it, or give this one a --data-dir") from error
    return lock
