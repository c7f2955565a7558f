"""Tables and their matches in the database.

A match is stored as its record, rewritten whenever more happens than a move, and a row for each move made since.
"""

import sqlite3
import time
from contextlib import suppress
from dataclasses import dataclass, fields, replace

from pydantic import BaseModel, TypeAdapter, ValidationError

from comet_cards.game import Match, Rules
from comet_cards.game.events import moves_in
from comet_cards.game.rulebook import house_rules
from comet_cards.records.reading import parse_record
from comet_cards.records.writing import record_text
from comet_cards.table.database import Database
from comet_cards.table.errors import NotFoundError, StorageError
from comet_cards.table.messages import Pace
from comet_cards.table.state import Seat, Table


class _StoredTable(BaseModel):
    host: str
    rules: Rules
    seats: tuple[Seat, ...]
    starter: int | None
    pace: Pace
    hints: bool
    paused: bool
    epoch: int


@dataclass(frozen=True, slots=True)
class Summary:
    names: tuple[str, ...]
    bots: tuple[str | None, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    round_winners: tuple[int, ...]
    assisted: bool
    house_rules: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ListedMatch:
    id: str
    code: str
    seat: int | None
    """The device's seat, if it has exactly one."""
    updated: float
    summary: Summary | None
    """None if it is damaged."""


_SUMMARY = TypeAdapter(Summary)
_STORED = [field.name for field in fields(Table) if field.name in _StoredTable.model_fields]


class TableStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    def save(self, table: Table, before: Table | None = None) -> None:
        """Store `table` in one transaction, given that `before` is what is stored now."""
        state = {name: getattr(table, name) for name in _STORED}
        with self.database.transaction() as connection:
            if before is None or any(value != getattr(before, name) for name, value in state.items()):
                connection.execute(
                    "INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?)",
                    (table.code, _StoredTable(**state).model_dump_json(), table.match_id, time.time()),
                )
            if table.match is None:
                return
            if before is None or before.match is None or not _only_moves_differ(table, before):
                _write_match(connection, table, table.match)
                return
            for move in moves_in(table.match.round.history[len(before.match.round.history) :]):
                connection.execute(
                    "INSERT INTO moves SELECT :id, coalesce(max(number) + 1, 0), :move FROM moves WHERE match_id = :id",
                    {"id": table.match_id, "move": str(move)},
                )

    def has(self, code: str) -> bool:
        return bool(self.database.query("SELECT 1 FROM tables WHERE code = ?", code))

    def load(self, code: str) -> Table:
        rows = self.database.query("SELECT state, match_id FROM tables WHERE code = ?", code)
        if not rows:
            raise NotFoundError("no table has that code")
        state, match_id = rows[0]
        try:
            table = Table(code=code, match_id=match_id, **dict(_StoredTable.model_validate_json(state)))
        except ValidationError as error:
            raise StorageError("this table is damaged: its seats and rules cannot be read") from error
        try:
            match = self.load_match(match_id) if match_id else None
        except NotFoundError as error:
            raise StorageError("this table is damaged: its match is missing") from error
        if len(table.seats) != table.rules.players or (match and match.rules != table.rules):
            raise StorageError("this table is damaged: its seats and rules do not fit its match")
        return replace(table, match=match)

    def load_match(self, match_id: str) -> Match:
        """The whole match, secrets included. Pass it through `shareable` before any of it leaves the server."""
        rows = self.database.query("SELECT record FROM matches WHERE id = ?", match_id)
        if not rows:
            raise NotFoundError("there is no such match")
        later = self.database.query("SELECT number, move FROM moves WHERE match_id = ? ORDER BY number", match_id)
        try:
            match = parse_record(rows[0][0], limited=False)
            for expected, (number, move) in enumerate(later):
                if number != expected:
                    raise ValueError("a move is missing")
                match = match.play(move)
        except ValueError as error:
            # The cause may name cards of a round that is still being played, so it stays on the server.
            raise StorageError("this match is damaged: its record does not replay") from error
        return match

    def matches_of(self, device: str) -> list[ListedMatch]:
        """The matches that a device plays in or set up, the latest first."""
        rows = self.database.query(
            "SELECT id, code, seat, updated, summary FROM members JOIN matches ON id = match_id"
            " WHERE device = ? ORDER BY updated DESC",
            device,
        )
        return [ListedMatch(match_id, code, seat, at, _read_summary(text)) for match_id, code, seat, at, text in rows]

    def expire_lobbies(self, older_than: float, spare: set[str]) -> None:
        stale = self.database.query("SELECT code FROM tables WHERE match_id IS NULL AND updated < ?", older_than)
        with self.database.transaction() as connection:
            connection.executemany("DELETE FROM tables WHERE code = ?", [row for row in stale if row[0] not in spare])


def _only_moves_differ(table: Table, before: Table) -> bool:
    now, then = table.started(), before.started()
    return (
        table.epoch == before.epoch
        and len(now.rounds) == len(then.rounds)
        and now.notes is then.notes
        and now.round.winner == then.round.winner
        and [seat.device for seat in table.seats] == [seat.device for seat in before.seats]
    )


def _write_match(connection: sqlite3.Connection, table: Table, match: Match) -> None:
    summary = Summary(
        names=match.names,
        bots=tuple(owner.bot for owner in match.owners),
        totals=match.totals,
        winners=match.winners,
        round_winners=tuple(round_.winner for round_ in match.rounds if round_.winner is not None),
        assisted=match.assisted,
        house_rules=house_rules(match.rules),
    )
    connection.execute(
        "INSERT OR REPLACE INTO matches VALUES (?, ?, ?, ?, ?)",
        (
            table.match_id,
            table.code,
            record_text(match, one_line=True),
            _SUMMARY.dump_json(summary).decode(),
            time.time(),
        ),
    )
    connection.execute("DELETE FROM moves WHERE match_id = ?", (table.match_id,))
    _write_members(connection, table, match)


def _write_members(connection: sqlite3.Connection, table: Table, match: Match) -> None:
    """A match stays listed for all who have played in it. A seat's results go to the device that held it last."""
    connection.execute("INSERT OR IGNORE INTO members VALUES (?, ?, NULL)", (table.host, table.match_id))
    for device in table.devices:
        seats = [seat for seat in table.seats_of(device) if table.seats[seat].name == match.names[seat]]
        for seat in seats:
            connection.execute("UPDATE members SET seat = NULL WHERE match_id = ? AND seat = ?", (table.match_id, seat))
        if seats:
            only_seat = seats[0] if len(seats) == 1 else None
            connection.execute("INSERT OR REPLACE INTO members VALUES (?, ?, ?)", (device, table.match_id, only_seat))


def _read_summary(text: str) -> Summary | None:
    with suppress(ValidationError):
        return _SUMMARY.validate_json(text)
    return None
