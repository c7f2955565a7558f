"""Works out who played each round from the last device in each seat, which is all that schema version 2 kept."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress

from comet_cards.game import Match
from comet_cards.records.reading import parse_record
from comet_cards.storage.summary import read_summary
from comet_cards.table.credit import RoundSeat, played_by, rounds_of


def credit_last_seats(connection: sqlite3.Connection) -> None:
    """Fill in each match that has no round credited to anyone."""
    for (match_id,) in connection.execute("SELECT id FROM matches EXCEPT SELECT match_id FROM played").fetchall():
        with suppress(ValueError):
            for device, rounds in _rounds_by_device(connection, match_id):
                rows = ((match_id, *place, device) for place in rounds)
                connection.executemany("INSERT OR IGNORE INTO played VALUES (?, ?, ?, ?)", rows)


def _rounds_by_device(connection: sqlite3.Connection, match_id: str) -> Iterator[tuple[str, list[RoundSeat]]]:
    """Only a match in which a seat changed hands is replayed. Raises ValueError if it does not replay."""
    seats = dict(connection.execute("SELECT device, seat FROM members WHERE match_id = ?", (match_id,)))
    seated = {device: seat for device, seat in seats.items() if seat is not None}
    for record, text in connection.execute("SELECT record, summary FROM matches WHERE id = ?", (match_id,)).fetchall():
        if '"takeover"' in record or '"stand_in"' in record:
            match = parse_record(record, limited=False)
            yield from ((device, rounds_of(match, seat)) for device, seat in seated.items())
            yield from _left_behind(match, set(seated.values()), seats.keys() - seated.keys())
        elif summary := read_summary(text):
            indexes = range(len(summary.round_winners))
            yield from ((device, [RoundSeat(index, seat) for index in indexes]) for device, seat in seated.items())


def _left_behind(match: Match, taken: set[int], seatless: set[str]) -> Iterator[tuple[str, list[RoundSeat]]]:
    """One person with no device, and one device with no seat, belong together. With more of either, nobody can tell."""
    people = {
        (seat, person)
        for seat, last in enumerate(match.owners)
        for index in range(len(match.rounds))
        if (person := played_by(match, index, seat)) and not (person == last and seat in taken)
    }
    if len(people) == len(seatless) == 1:
        yield seatless.pop(), rounds_of(match, *people.pop())
