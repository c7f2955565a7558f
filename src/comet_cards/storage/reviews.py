"""What reviewed rounds cost their player. Only unaided matches are kept, whose finished rounds never change."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from comet_cards.storage.database import Database

_COMPARISON = TypeAdapter(tuple[float, float, float, float, float])


class RoundCost(NamedTuple):
    decisions: int
    points_lost: float
    comparison: Sequence[float] | None
    """How far the player was behind each level of bot. None if it is damaged, or from before schema version 2."""


def save_cost(database: Database, match_id: str, index: int, seat: int, cost: RoundCost) -> None:
    comparison = _COMPARISON.dump_json(_COMPARISON.validate_python(cost.comparison)).decode()
    with database.transaction() as connection:
        row = match_id, index, seat, cost.decisions, cost.points_lost, comparison
        connection.execute("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?, ?)", row)


def costs_of(database: Database, match_id: str, seat: int) -> dict[int, RoundCost]:
    """By the round's index."""
    sql = "SELECT round, decisions, points_lost, comparison FROM reviews WHERE match_id = ? AND seat = ?"
    return {
        index: RoundCost(decisions, points_lost, _read_comparison(text))
        for index, decisions, points_lost, text in database.query(sql, match_id, seat)
    }


def _read_comparison(text: str | None) -> Sequence[float] | None:
    try:
        return _COMPARISON.validate_json(text or "")
    except ValidationError:
        return None
