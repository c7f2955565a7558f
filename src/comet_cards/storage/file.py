"""The database as a file in a folder, which one server has to itself.

Only the one connection writes and checkpoints: SQLite up to 3.51.2 can corrupt a file that is checkpointed by a second
(sqlite.org/wal.html#walresetbug). So `flush` syncs the write-ahead log itself, and backups only read.
"""

import logging
import os
import shutil
import sqlite3
import sys
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from comet_cards.errors import StorageError
from comet_cards.game.text import t
from comet_cards.storage.database import Database
from comet_cards.storage.salvage import replace_lost_header
from comet_cards.storage.schema import is_damage, primary_code

FILE_NAME = "tables.sqlite3"
DAILY_BACKUPS = 5
FLUSH_SECONDS = 1.0

_PRAGMAS = ("journal_mode = WAL", "synchronous = NORMAL", "checkpoint_fullfsync = ON", "wal_autocheckpoint = 1000")
_NEARLY_FULL = 1_000_000
_log = logging.getLogger(__name__)


class DatabaseFile(Database):
    """A commit outlives the process at once, and a power cut after `flush`. Any thread may flush and back up."""

    def __init__(self, folder: Path) -> None:
        self.path = folder.absolute() / FILE_NAME
        self.backups = self.path.with_name("backups")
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
                raise StorageError(f"{self.path} is empty. {self._way_back()}")
            return False
        if self._wal.exists():
            raise StorageError(f"{self.path} is missing, but its log is there. Put it back. {self._way_back()}")
        if self.backups.is_dir():
            self._set_latest_backup_aside()
            _log.warning("%s is missing, so Comet starts afresh. %s", self.path, self._way_back())
        return True

    def _remove_if_empty(self) -> None:
        """So that a first start which fails is not taken for lost data by the next."""
        with suppress(OSError):
            if not self.path.stat().st_size:
                self.path.unlink()

    def keep_older(self, version: int) -> None:
        _copy(self.connection, self.backups / f"tables-{time.strftime('%Y-%m-%d')}-version-{version}.sqlite3")

    def keep_damaged(self) -> bytes:
        self._set_latest_backup_aside()
        kept = self.backups / time.strftime("damaged-%Y-%m-%d-%H%M%S.sqlite3")
        _copy(self.connection, kept)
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
        home = self.backups if folder.is_dir() else folder.with_name(f"{folder.name}-rescued")
        target = home / f"tables-{time.strftime('%Y-%m-%d')}-rescued-{time.strftime('%H%M%S')}.sqlite3"
        _log.error("%s has been moved, emptied or deleted. Nothing more is saved until it is back.", self.path)
        with suppress(OSError, sqlite3.Error):
            _copy(self.connection, target, must_be_whole=True)
            _log.error("All that had been saved is also in %s, which can take its place.", target)

    def flush(self) -> None:
        if time.monotonic() - self._committed_at > 3 * FLUSH_SECONDS:
            return
        try:
            _sync(self._wal)
        except OSError as error:
            if self.is_in_place():
                _log.error("%s could not be flushed to the disk: %s", self._wal, error.strerror)

    def back_up(self) -> None:
        """Write today's backup afresh, and drop the oldest. A damaged database never replaces a backup."""
        if not self.is_in_place():
            return
        try:
            if any(_count_matches(latest) > _count_matches(self.path) for latest in self._daily_backups()[-1:]):
                self._set_latest_backup_aside()
            with closing(_read_only(self.path)) as reader:
                _copy(reader, self.backups / f"tables-{time.strftime('%Y-%m-%d')}.sqlite3", must_be_whole=True)
            for old in self._daily_backups()[:-DAILY_BACKUPS]:
                old.unlink()
        except (OSError, sqlite3.Error) as error:
            _log.error("%s was not backed up: %s", self.path, self.cause_of(error))

    def _daily_backups(self) -> list[Path]:
        return sorted(self.backups.glob("tables-????-??-??.sqlite3"))

    def _set_latest_backup_aside(self) -> None:
        """For when it holds what the database no longer does. Under its new name it is never replaced or dropped."""
        for latest in self._daily_backups()[-1:]:
            latest.rename(latest.with_stem(f"{latest.stem}-kept-{time.strftime('%H%M%S')}"))

    def cause_of(self, error: Exception) -> str:
        if is_damage(error):
            return t("the database is damaged. {advice}", advice=self._way_back())
        with suppress(OSError):
            failed_to_write = primary_code(error) in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)
            if failed_to_write and shutil.disk_usage(self.path.parent).free < _NEARLY_FULL:
                return t("the disk is full. All that came before is safe")
        return super().cause_of(error)

    def _way_back(self) -> str:
        backups = sorted(self.backups.glob("tables-*.sqlite3"), key=lambda path: path.stat().st_mtime)
        if not backups:
            return t(
                "There is no backup. To start afresh, stop Comet and move the files named {file}* out of its data "
                "folder.",
                file=FILE_NAME,
            )
        return t(
            "To go back to the latest backup, stop Comet, move the files named {file}* out of its data folder, and "
            "copy {backup} there as {file}.",
            file=FILE_NAME,
            backup=f"{self.backups.name}/{backups[-1].name}",
        )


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


def _read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)


def _count_matches(path: Path) -> int:
    """No match is ever deleted, so a database with fewer than its backup has been replaced."""
    with suppress(sqlite3.DatabaseError), closing(_read_only(path)) as connection:
        return int(connection.execute("SELECT count(*) FROM matches").fetchone()[0])
    return 0


def _copy(source: sqlite3.Connection, target: Path, *, must_be_whole: bool = False) -> None:
    """Copy a database page by page into one file, whole or not at all."""
    target.parent.mkdir(exist_ok=True, mode=0o700)
    draft = target.with_name("draft.tmp")
    draft.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(draft)) as copy:
            copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            source.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
            if must_be_whole and copy.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                damage = sqlite3.DatabaseError()
                damage.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
                raise damage
        _sync(draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _sync(path: Path) -> None:
    """Never for a file that SQLite has locked: closing any descriptor of it would drop the process's locks."""
    with path.open("r+b") as file:
        if sys.platform == "darwin":  # There, fsync stops at the drive's cache.
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)
                return
        os.fsync(file.fileno())
