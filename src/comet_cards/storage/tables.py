"""Tables and their matches.

A match is stored as its record, which is brought up to date whenever more happens than a move, and a row for each move
made since.
"""

import sqlite3
from collections.abc import Collection, Iterator
from dataclasses import fields
from operator import attrgetter

from pydantic import BaseModel, Field, ValidationError

from comet_cards.errors import NotFoundError, StorageError
from comet_cards.game import Match, Rules
from comet_cards.game.events import moves_in
from comet_cards.game.text import t
from comet_cards.records.reading import replay_record
from comet_cards.records.writing import record_text, round_text
from comet_cards.storage.database import Database
from comet_cards.storage.played import credit_seated
from comet_cards.storage.summary import summary_text
from comet_cards.table.state import Pace, Seat, Table, Unseated


class _StoredTable(BaseModel, populate_by_name=True):
    creator: str = Field(alias="host")
    rules: Rules
    seats: tuple[Seat, ...]
    starter: int | None
    pace: Pace
    hints: bool
    paused: bool
    epoch: int
    duplicate: str | None = None
    first_try: bool = False
    unseated: tuple[Unseated, ...] = ()


_STORED = [field.name for field in fields(Table) if field.name in _StoredTable.model_fields]
_state = attrgetter(*_STORED)


def state_text(table: Table) -> str:
    """All of a table but its code and its match."""
    return _StoredTable.model_validate(table, from_attributes=True).model_dump_json(by_alias=True)


def parse_state(code: str, match_id: str | None, text: str) -> Table:
    try:
        return Table(code=code, match_id=match_id, **dict(_StoredTable.model_validate_json(text)))
    except ValidationError as error:
        raise StorageError(t("this table is damaged: its seats and rules cannot be read")) from error


def save_table(database: Database, table: Table, before: Table | None, now: float) -> None:
    """Store `table` in one transaction, given that `before` is what is stored now."""
    with database.transaction() as connection:
        write_table(connection, table, before, now)


def write_table(connection: sqlite3.Connection, table: Table, before: Table | None, now: float) -> None:
    if before is None or _state(table) != _state(before):
        connection.execute(
            "INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?)", (table.code, state_text(table), table.match_id, now)
        )
    if table.match is None:
        return
    if before is None or before.match is None or not _only_moves_differ(table, before):
        is_new = before is None or before.match_id != table.match_id
        _write_match(connection, table, now, is_new=is_new)
        has_moved = before is None or is_new or not _same_devices(table, before)
        credit_seated(connection, table, first=0 if has_moved else len(table.match.rounds) - 1)
        return
    for move in moves_in(table.match.round.history[len(before.match.round.history) :]):
        connection.execute(
            "INSERT INTO moves VALUES (?, coalesce((SELECT max(number) + 1 FROM moves WHERE match_id = ?), 0), ?, ?)",
            (table.match_id, table.match_id, str(move), now),
        )


def has_table(database: Database, code: str) -> bool:
    return bool(database.query("SELECT 1 FROM tables WHERE code = ?", code))


def knows_device(database: Database, code: str, device: str) -> bool:
    """Whether a device set that table up, or has a seat at it."""
    return bool(database.query("SELECT 1 FROM tables WHERE code = ? AND instr(state, ?)", code, f'"{device}"'))


def read_table(database: Database, code: str) -> Table:
    """The table without its match, which `replay_match` reads."""
    rows = database.query("SELECT state, match_id FROM tables WHERE code = ?", code)
    if not rows:
        raise NotFoundError(t("no table has that code"))
    state, match_id = rows[0]
    return parse_state(code, match_id, state)


def read_record(database: Database, match_id: str) -> str:
    """The record as it is stored, secrets included. It holds every finished round."""
    rows = database.query("SELECT record FROM matches WHERE id = ?", match_id)
    if not rows:
        raise NotFoundError(t("there is no such match"))
    return str(rows[0][0])


def replay_match(database: Database, match_id: str) -> Iterator[Match]:
    """The match after each round, and last as it stands. Pass it through `shareable` before anyone is shown it."""
    record = read_record(database, match_id)
    later = database.query("SELECT number, move FROM moves WHERE match_id = ? ORDER BY number", match_id)
    try:
        for match in replay_record(record, limited=False):
            yield match
        for expected, (number, move) in enumerate(later):
            if number != expected:
                raise ValueError("a move is missing")
            match = match.play(move)
    except ValueError as error:
        # The cause may name cards of a round that is still being played, so no player is told it.
        raise StorageError(t("this match is damaged: its record does not replay")) from error
    yield match


def expire_lobbies(database: Database, older_than: float, spare: Collection[str]) -> None:
    """A table that has gone back to its lobby after a match is kept."""
    stale = database.query(
        "SELECT code FROM tables WHERE match_id IS NULL AND updated < ? "
        "AND json_valid(state) AND json_extract(state, '$.epoch') = 0",
        older_than,
    )
    if expired := [row for row in stale if row[0] not in spare]:
        with database.transaction() as connection:
            connection.executemany("DELETE FROM tables WHERE code = ?", expired)


def _only_moves_differ(table: Table, before: Table) -> bool:
    now, then = table.started(), before.started()
    return (
        table.epoch == before.epoch
        and len(now.rounds) == len(then.rounds)
        and now.notes is then.notes
        and now.round.winner == then.round.winner
        and _same_devices(table, before)
    )


def _same_devices(table: Table, before: Table) -> bool:
    return table.seats is before.seats or [s.device for s in table.seats] == [s.device for s in before.seats]


def _write_match(connection: sqlite3.Connection, table: Table, now: float, *, is_new: bool) -> None:
    """Only the latest round of a stored match can have changed, so the earlier ones are not written out again."""
    match = table.started()
    if is_new:
        row = table.match_id, table.code, record_text(match, one_line=True), summary_text(match), now
        connection.execute("INSERT OR REPLACE INTO matches VALUES (?, ?, ?, ?, ?)", row)
    else:
        index = len(match.rounds) - 1
        connection.execute(
            "UPDATE matches SET record = json_set(record, ?, json(?)), summary = ?, updated = ? WHERE id = ?",
            (f"$.rounds[{index}]", round_text(match, index), summary_text(match), now, table.match_id),
        )
    connection.execute("DELETE FROM moves WHERE match_id = ?", (table.match_id,))
    _write_members(connection, table, match.names)


def _write_members(connection: sqlite3.Connection, table: Table, names: tuple[str, ...]) -> None:
    """A match stays listed for all who have played in it. A seat is noted for the device that held it last."""
    connection.execute(
        "INSERT OR IGNORE INTO members (device, match_id) VALUES (?, ?)", (table.creator, table.match_id)
    )
    for device in table.devices:
        seats = [seat for seat in table.seats_of(device) if table.seats[seat].name == names[seat]]
        for seat in seats:
            connection.execute("UPDATE members SET seat = NULL WHERE match_id = ? AND seat = ?", (table.match_id, seat))
        if seats:
            only_seat = seats[0] if len(seats) == 1 else None
            connection.execute(
                "INSERT OR REPLACE INTO members (device, match_id, seat) VALUES (?, ?, ?)",
                (device, table.match_id, only_seat),
            )
