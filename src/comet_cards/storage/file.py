"""The database as a file in a folder, which one server has to itself.

Only the one connection writes and checkpoints: SQLite up to 3.51.2 can corrupt a file that is checkpointed by a second
(sqlite.org/wal.html#walresetbug). So `flush` syncs the write-ahead log itself, and copies only read.
"""

import logging
import shutil
import sqlite3
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from comet_cards.errors import StorageError
from comet_cards.game.text import t
from comet_cards.storage.copies import Copies, sync, write_copy
from comet_cards.storage.database import Database
from comet_cards.storage.salvage import replace_lost_header
from comet_cards.storage.schema import is_damage, primary_code

FILE_NAME = "tables.sqlite3"
FLUSH_SECONDS = 1.0

_PRAGMAS = ("journal_mode = WAL", "synchronous = NORMAL", "checkpoint_fullfsync = ON", "wal_autocheckpoint = 1000")
_NEARLY_FULL = 1_000_000
_log = logging.getLogger(__name__)


class DatabaseFile(Database):
    """A commit outlives the process at once, and a power cut after `flush`. Any thread may flush and make a copy."""

    def __init__(self, folder: Path) -> None:
        self.path = folder.absolute() / FILE_NAME
        self.copies = Copies(self.path)
        self._wal = self.path.with_name(f"{FILE_NAME}-wal")
        self._committed_at = time.monotonic()
        self._rescued = False
        try:
            with ExitStack() as opened, ExitStack() as undone:
                folder.mkdir(parents=True, exist_ok=True, mode=0o700)
                opened.enter_context(closing(_claim(folder)))
                if self._is_new():
                    undone.callback(self._remove_if_empty)
                replace_lost_header(self.path)
                super().__init__(opened.enter_context(closing(sqlite3.connect(self.path, timeout=0.2))), _PRAGMAS)
                self.query("PRAGMA user_version")  # The first read makes the log.
                self._identity = self._identify()
                self._opened = opened.pop_all()
        except (OSError, sqlite3.Error) as error:
            raise StorageError(f"cannot open {self.path}: {self.cause_of(error)}") from error

    def _is_new(self) -> bool:
        if self.path.exists():
            if not self.path.stat().st_size:
                raise StorageError(f"{self.path} is empty. {self.copies.way_back()}")
            return False
        if self._wal.exists():
            raise StorageError(f"{self.path} is missing, but its log is there. Put it back. {self.copies.way_back()}")
        if self.copies.folder.is_dir():
            self.copies.set_latest_aside()
            _log.warning("%s is missing, so Comet starts afresh. %s", self.path, self.copies.way_back())
        return True

    def _remove_if_empty(self) -> None:
        """So that a first start which fails is not taken for lost data by the next."""
        with suppress(OSError):
            if not self.path.stat().st_size:
                self.path.unlink()

    def keep_older(self, version: int) -> None:
        write_copy(
            self.connection, self.copies.folder / f"tables-{time.strftime('%Y-%m-%d')}-version-{version}.sqlite3"
        )

    def keep_damaged(self) -> bytes:
        self.copies.set_latest_aside()
        kept = self.copies.folder / time.strftime("damaged-%Y-%m-%d-%H%M%S.sqlite3")
        write_copy(self.connection, kept)
        _log.warning(
            "%s is damaged, so Comet makes it afresh from all that can be read, and tells each player what they have "
            "lost. The damaged file is kept as %s.",
            self.path,
            kept,
        )
        return kept.read_bytes()

    def close(self) -> None:
        self._opened.close()

    def check_commit(self) -> None:
        if not self.is_in_place():
            raise StorageError(
                t(
                    "that could not be saved: the server's database file has been moved, emptied or deleted. "
                    "Put it back, or start Comet again"
                )
            )
        self._committed_at = time.monotonic()

    def is_in_place(self) -> bool:
        """Whether a restart would find the very files that are being written."""
        try:
            return self._identify() == self._identity
        except OSError:
            return False

    def _identify(self) -> tuple[int, int, bool]:
        file = self.path.stat()
        return file.st_ino, self._wal.stat().st_ino, file.st_size > 0

    def rescue(self) -> None:
        """Once the files are out of place, say so, and copy all that is still open to where it can be found."""
        if self._rescued or self.is_in_place():
            return
        self._rescued, folder = True, self.path.parent
        home = self.copies.folder if folder.is_dir() else folder.with_name(f"{folder.name}-rescued")
        target = home / f"tables-{time.strftime('%Y-%m-%d')}-rescued-{time.strftime('%H%M%S')}.sqlite3"
        _log.error("%s has been moved, emptied or deleted. Nothing more is saved until it is back.", self.path)
        with suppress(OSError, sqlite3.Error):
            write_copy(self.connection, target, must_be_whole=True)
            _log.error("All that had been saved is also in %s, which can take its place.", target)

    def flush(self) -> None:
        if time.monotonic() - self._committed_at > 3 * FLUSH_SECONDS:
            return
        try:
            sync(self._wal)
        except OSError as error:
            if self.is_in_place():
                _log.error("%s could not be flushed to the disk: %s", self._wal, error.strerror)

    def make_copy(self, when_damaged: Callable[[], object] = lambda: None) -> None:
        """Renew today's automatic copy. That reads every page, so it finds damage that no query has met."""
        if not self.is_in_place():
            return
        try:
            self.copies.renew()
        except (OSError, sqlite3.Error) as error:
            if is_damage(error):
                when_damaged()
            else:
                _log.error("%s was not backed up: %s", self.path, self.cause_of(error))

    def cause_of(self, error: Exception) -> str:
        if is_damage(error):
            return t("the database is damaged. {advice}", advice=self.copies.way_back())
        with suppress(OSError):
            failed_to_write = primary_code(error) in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
            if failed_to_write and shutil.disk_usage(self.path.parent).free < _NEARLY_FULL:
                return t("the disk is full. All that came before is safe")
        return super().cause_of(error)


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
