"""Which device played which seat in each finished round. A result belongs to that device, whoever has the seat now."""

import sqlite3
from collections.abc import Iterable

from comet_cards.storage.database import Database
from comet_cards.table.credit import RoundSeat, rounds_of
from comet_cards.table.state import Table


def credit_seated(connection: sqlite3.Connection, table: Table, first: int) -> None:
    """Give each person's rounds, from `first` on, to the device at which that person now sits."""
    match = table.started()
    for number, (seat, name) in enumerate(zip(table.seats, match.names, strict=True)):
        if seat.device and seat.name == name:
            write_played(connection, seat.device, table.match_id or "", rounds_of(match, number, first=first))


def write_played(connection: sqlite3.Connection, device: str, match_id: str, played: Iterable[RoundSeat]) -> None:
    rows = ((match_id, index, seat, device) for index, seat in played)
    connection.executemany("INSERT OR REPLACE INTO played VALUES (?, ?, ?, ?)", rows)


def seats_played(database: Database, device: str, match_id: str) -> list[RoundSeat]:
    """In the order of the rounds. A device that people share has several seats in a round."""
    return [place for place, holder in devices_in(database, match_id).items() if holder == device]


def devices_in(database: Database, match_id: str) -> dict[RoundSeat, str]:
    rows = database.query("SELECT round, seat, device FROM played WHERE match_id = ? ORDER BY round, seat", match_id)
    return {RoundSeat(index, seat): device for index, seat, device in rows}


def only_seats(database: Database, device: str, match_id: str) -> dict[int, int]:
    """The device's seat by round, for the rounds in which it played exactly one."""
    sql = "SELECT round, min(seat) FROM played WHERE match_id = ? AND device = ? GROUP BY round HAVING count(*) = 1"
    return dict(database.query(sql, match_id, device))
