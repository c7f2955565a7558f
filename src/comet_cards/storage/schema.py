"""The schema's versions. `migrations/N_name.sql` takes a database to version N, and never changes once released."""

import sqlite3
from contextlib import suppress
from importlib import resources

from comet_cards.errors import StorageError
from comet_cards.game.text import t

_SCRIPTS = {
    int(script.name.partition("_")[0]): script for script in (resources.files(__package__) / "migrations").iterdir()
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


def migrate(connection: sqlite3.Connection) -> None:
    for version in range(version_of(connection) + 1, SCHEMA_VERSION + 1):
        if version == 2:
            _put_rules_in_summaries(connection)
        script = _SCRIPTS[version].read_text(encoding="utf-8")
        with connection:
            connection.executescript(f"BEGIN; {script} PRAGMA user_version = {version};")


def _put_rules_in_summaries(connection: sqlite3.Connection) -> None:
    """Version 1 kept the house rules as English. Each row is done by itself, so a damaged one holds up no other."""
    ids: list[tuple[str]] = []
    for source in ("id FROM matches", "match_id FROM members"):
        with suppress(sqlite3.DatabaseError):
            ids.extend(connection.execute(f"SELECT {source}"))
    for row in set(ids):
        try:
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
                    ) WHERE id = ? AND json_valid(summary) AND json_valid(record)
                    """,
                    row,
                )
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise


def is_damage(error: BaseException) -> bool:
    return primary_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def primary_code(error: BaseException) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
