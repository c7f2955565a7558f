"""What reviewed rounds cost their player. Only unaided matches are kept, whose finished rounds never change."""

from typing import NamedTuple

from comet_cards.storage.database import Database


class RoundCost(NamedTuple):
    decisions: int
    points_lost: float


def save_cost(database: Database, match_id: str, index: int, seat: int, cost: RoundCost) -> None:
    with database.transaction() as connection:
        connection.execute("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?)", (match_id, index, seat, *cost))


def costs_of(database: Database, match_id: str, seat: int) -> dict[int, RoundCost]:
    """By the round's index."""
    sql = "SELECT round, decisions, points_lost FROM reviews WHERE match_id = ? AND seat = ?"
    return {index: RoundCost(*cost) for index, *cost in database.query(sql, match_id, seat)}
