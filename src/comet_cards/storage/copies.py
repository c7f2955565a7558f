"""The server's automatic copies of its database file. A player's own backup is `app/backup/`."""

import os
import sqlite3
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote

from comet_cards.game.text import t
from comet_cards.storage.salvage import is_whole

DAILY_COPIES = 5
_BAD_SCHEMA = (sqlite3.DatabaseError, UnicodeDecodeError)
"""What a damaged schema raises. SQLite's complaint quotes it, and so may not be text."""


class Copies:
    """The folder `backups` beside the database. Only a daily copy is ever replaced or dropped."""

    def __init__(self, original: Path) -> None:
        self._original, self.folder = original, original.with_name("backups")

    def renew(self) -> None:
        """Write today's copy afresh, and drop the oldest. A damaged database raises an error, and replaces nothing."""
        if any(_count_matches(latest) > _count_matches(self._original) for latest in self._daily()[-1:]):
            self.set_latest_aside()
        with closing(_read_only(self._original)) as reader:
            write_copy(reader, self.folder / time.strftime("tables-%Y-%m-%d.sqlite3"), must_be_whole=True)
        for old in self._daily()[:-DAILY_COPIES]:
            old.unlink()

    def set_latest_aside(self) -> None:
        """Keep the latest daily copy for good, when it holds what the database no longer does."""
        for latest in self._daily()[-1:]:
            latest.rename(latest.with_stem(f"{latest.stem}-kept-{time.strftime('%H%M%S')}"))

    def way_back(self) -> str:
        """What the operator can do about a database that cannot be used."""
        copies = sorted(self.folder.glob("tables-*.sqlite3"), key=lambda path: path.stat().st_mtime)
        if not copies:
            return t(
                "There is no backup. To start afresh, stop Comet and move the files named {file}* out of its data "
                "folder.",
                file=self._original.name,
            )
        return t(
            "To go back to the latest backup, stop Comet, move the files named {file}* out of its data folder, and "
            "copy {backup} there as {file}.",
            file=self._original.name,
            backup=f"{self.folder.name}/{copies[-1].name}",
        )

    def _daily(self) -> list[Path]:
        return sorted(self.folder.glob("tables-????-??-??.sqlite3"))


def _read_only(path: Path) -> sqlite3.Connection:
    """The whole path is escaped, since SQLite refuses a URI that names a host, as a UNC path's would."""
    return sqlite3.connect(f"file:{quote(bytes(path), safe='')}?mode=ro", uri=True)


def _count_matches(path: Path) -> int:
    """No match is ever deleted, so a database with fewer than its copy has been replaced."""
    with suppress(*_BAD_SCHEMA), closing(_read_only(path)) as connection:
        return int(connection.execute("SELECT count(*) FROM matches").fetchone()[0])
    return 0


def write_copy(source: sqlite3.Connection, target: Path, *, must_be_whole: bool = False) -> None:
    """Copy a database page by page into one file, whole or not at all."""
    target.parent.mkdir(exist_ok=True, mode=0o700)
    draft = target.with_name("draft.tmp")
    draft.unlink(missing_ok=True)
    try:
        with closing(sqlite3.connect(draft)) as copy:
            copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            source.backup(copy)
            with suppress(*_BAD_SCHEMA):  # Such a file is copied as it is.
                copy.execute("PRAGMA journal_mode = DELETE")
            if must_be_whole and not is_whole(copy):
                damage = sqlite3.DatabaseError()
                damage.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
                raise damage
        sync(draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def sync(path: Path) -> None:
    """Never for a file that SQLite has locked: closing any descriptor of it would drop the process's locks."""
    with path.open("r+b") as file:
        if sys.platform == "darwin":  # There, fsync stops at the drive's cache.
            import fcntl

            with suppress(OSError):
                fcntl.fcntl(file, fcntl.F_FULLFSYNC)
                return
        os.fsync(file.fileno())
