"""The schema's versions. `migrations/N_name.sql` takes a database to version N, and never changes once released."""

import re
import sqlite3
from importlib import resources

from comet_cards.errors import StorageError
from comet_cards.game.text import t
from comet_cards.storage.last_seats import credit_last_seats

_SCRIPTS = {
    int(named[1]): script
    for script in (resources.files(__package__) / "migrations").iterdir()
    if (named := re.fullmatch(r"(\d+)_\w+\.sql", script.name))
}
SCHEMA_VERSION = max(_SCRIPTS)


def version_of(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if version > SCHEMA_VERSION:
        raise StorageError(
            t(
                "the database has schema version {found}, from a newer Comet; "
                "this one reads version {known}, so upgrade",
                found=version,
                known=SCHEMA_VERSION,
            )
        )
    return version


def migrate(connection: sqlite3.Connection, to: int = SCHEMA_VERSION) -> None:
    for version in range(version_of(connection) + 1, to + 1):
        if version == 2:
            _put_rules_in_summaries(connection)
        script = _SCRIPTS[version].read_text(encoding="utf-8")
        with connection:
            connection.executescript(f"BEGIN; {script}\nPRAGMA user_version = {version};")
            if version == 3:
                credit_last_seats(connection)


def _put_rules_in_summaries(connection: sqlite3.Connection) -> None:
    """Version 1 kept the house rules as English."""
    with connection:
        connection.execute(
            """
            UPDATE matches SET summary = json_set(
                json_remove(summary, '$.house_rules'),
                '$.rules', json_extract(record, '$.rules'),
                '$.practice', json(CASE WHEN EXISTS (
                    SELECT 1 FROM json_each(record, '$.rounds[0].notes')
                    WHERE json_extract(value, '$.kind') = 'practice'
                ) THEN 'true' ELSE 'false' END)
            ) WHERE json_valid(summary) AND json_valid(record)
            """
        )


def is_damage(error: BaseException) -> bool:
    return primary_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def primary_code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
