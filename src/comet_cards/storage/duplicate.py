"""First tries at daily deals and challenges, and the par of each daily round."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any

from pydantic import BeforeValidator, FailFast, Field, TypeAdapter, ValidationError

from comet_cards.storage.database import Database
from comet_cards.storage.summary import StoredSummary, read_summary

LINKS_KEPT = 20


@dataclass(frozen=True, slots=True)
class Result:
    code: str
    """The rounds as they were played, as a challenge link carries them."""
    points: Annotated[tuple[int, ...], FailFast()]
    """What the player scored in each."""
    assisted: bool


@dataclass(frozen=True, slots=True)
class Try:
    """A device's first try at some deals, which is the one that counts."""

    key: str
    """The deal set's key. For a daily deal, that is its date."""
    code: str
    """The date or link by which it was begun."""
    name: str
    on_time: bool
    """Whether it is a daily deal that was begun on its own day."""
    match_id: str
    result: Result | None = None
    from_own_match: bool = False
    """Whether the deals came up in an ordinary match, which was then sent as a challenge."""
    sent: Annotated[tuple[str, ...], Field(max_length=LINKS_KEPT)] = ()
    """The codes of the latest links to these deals that the device has made."""
    rivals: Annotated[tuple[Result, ...], Field(max_length=LINKS_KEPT, fail_fast=True)] = ()
    """The results in the latest links to these deals that the device has had from friends."""


def _upgraded(stored: Any) -> Any:
    """Before schema version 3, a try named its table, and one from an ordinary match had none and its result's code."""
    if isinstance(stored, dict) and "table_code" in stored:
        table, result = stored.pop("table_code"), stored.get("result")
        stored["from_own_match"] = not table and isinstance(result, dict) and result.get("code") == stored.get("code")
    return stored


StoredTry = Annotated[Try, BeforeValidator(_upgraded)]
_TRY: TypeAdapter[Try] = TypeAdapter(StoredTry)


def add_try(connection: sqlite3.Connection, device: str, try_: Try) -> None:
    """A try that the device has made already stays."""
    connection.execute(
        "INSERT OR IGNORE INTO tries VALUES (?, ?, ?)", (device, try_.key, _TRY.dump_json(try_).decode())
    )


def update_try(database: Database, device: str, try_: Try) -> None:
    with database.transaction() as connection:
        row = _TRY.dump_json(try_).decode(), device, try_.key
        connection.execute("UPDATE tries SET try = ? WHERE device = ? AND key = ?", row)


def find_try(database: Database, device: str, key: str) -> Try | None:
    return next(
        iter(_readable(database.query("SELECT try FROM tries WHERE device = ? AND key = ?", device, key))), None
    )


def tries_of(database: Database, device: str) -> list[Try]:
    return _readable(database.query("SELECT try FROM tries WHERE device = ?", device))


def tries_at(database: Database, device: str, key: str) -> list[Try]:
    """The try that counts, and then any that were made on other devices and restored beside it."""
    sql = """
        SELECT try FROM (SELECT device, key, 0 AS place, try FROM tries UNION ALL SELECT * FROM parted_tries)
        WHERE device = ? AND key = ? ORDER BY place
    """
    return _readable(database.query(sql, device, key))


def replace_tries(database: Database, device: str, tries: Sequence[Try]) -> None:
    """Store all of a device's tries at some deals. The first one counts."""
    key, (first, *others) = tries[0].key, (_TRY.dump_json(try_).decode() for try_ in tries)
    with database.transaction() as connection:
        connection.execute("INSERT OR REPLACE INTO tries VALUES (?, ?, ?)", (device, key, first))
        connection.execute("DELETE FROM parted_tries WHERE device = ? AND key = ?", (device, key))
        rows = ((device, key, *numbered) for numbered in enumerate(others, 1))
        connection.executemany("INSERT INTO parted_tries VALUES (?, ?, ?, ?)", rows)


def every_try(database: Database, device: str) -> Iterator[tuple[Try | None, bool]]:
    """Each of a device's tries, or None for one that is damaged, and whether it counts."""
    for table in ("tries", "parted_tries"):
        for row in database.query(f"SELECT try FROM {table} WHERE device = ?", device):
            yield next(iter(_readable([row])), None), table == "tries"


def best_tries_of_others(database: Database, device: str, key: str, limit: int) -> list[Try]:
    """Those that are finished, the highest score first."""
    sql = """
        SELECT try FROM tries
        WHERE key = ? AND device != ? AND json_valid(try) AND json_type(try, '$.result') = 'object'
        ORDER BY (SELECT total(value) FROM json_each(try, '$.result.points')) DESC LIMIT ?
    """
    return _readable(database.query(sql, key, device, limit))


def summary_of(database: Database, match_id: str) -> StoredSummary | None:
    """None if the match is missing or damaged."""
    rows = database.query("SELECT summary FROM matches WHERE id = ?", match_id)
    return read_summary(rows[0][0]) if rows else None


def table_of_match(database: Database, match_id: str) -> str | None:
    """The code of the table at which the match stands, if there is one."""
    sql = "SELECT code FROM matches JOIN tables USING (code) WHERE id = ? AND match_id = id"
    rows = database.query(sql, match_id)
    return rows[0][0] if rows else None


def save_par(database: Database, day: date, index: int, packed: bytes, points: int) -> None:
    with database.transaction() as connection:
        connection.execute("INSERT OR IGNORE INTO pars VALUES (?, ?, ?, ?)", (day.isoformat(), index, packed, points))


def find_par(database: Database, day: date, index: int) -> bytes | None:
    rows = database.query("SELECT moves FROM pars WHERE day = ? AND round = ?", day.isoformat(), index)
    return bytes(rows[0][0]) if rows else None


def par_totals(database: Database, rounds: int) -> dict[str, int]:
    """By date, for the days whose every round has its par."""
    return dict(database.query("SELECT day, sum(points) FROM pars GROUP BY day HAVING count(*) = ?", rounds))


def _readable(rows: Iterable[tuple[str]]) -> list[Try]:
    """A damaged row hides no other."""
    tries = []
    for (text,) in rows:
        with suppress(ValidationError):
            tries.append(_TRY.validate_json(text))
    return tries
