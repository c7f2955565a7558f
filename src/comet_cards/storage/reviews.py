"""What reviewed rounds cost their player. Only unaided matches are kept, whose finished rounds never change."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from comet_cards.bots.lessons import IdeaKey
from comet_cards.storage.database import Database

T = TypeVar("T")
_COMPARISON = TypeAdapter(tuple[float, float, float, float, float])
_IDEAS = TypeAdapter(dict[IdeaKey, float])


class RoundCost(NamedTuple):
    decisions: int
    points_lost: float
    comparison: Sequence[float] | None
    """How far the player was behind each level of bot. None if it is damaged, or from before schema version 2."""
    ideas: Mapping[IdeaKey, float] | None
    """The points lost to each idea. None if they are damaged, or from before schema version 3."""

    @property
    def is_whole(self) -> bool:
        return self.comparison is not None and self.ideas is not None


def save_cost(database: Database, match_id: str, index: int, seat: int, cost: RoundCost) -> None:
    comparison = _COMPARISON.dump_json(_COMPARISON.validate_python(cost.comparison)).decode()
    with database.transaction() as connection:
        row = match_id, index, seat, cost.decisions, cost.points_lost, comparison, json.dumps(cost.ideas)
        connection.execute("INSERT OR REPLACE INTO reviews VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def costs_of(database: Database, match_id: str, seat: int) -> dict[int, RoundCost]:
    """By the round's index."""
    sql = "SELECT round, decisions, points_lost, comparison, ideas FROM reviews WHERE match_id = ? AND seat = ?"
    return {
        index: RoundCost(decisions, points_lost, _read(_COMPARISON, comparison), _read(_IDEAS, ideas))
        for index, decisions, points_lost, comparison, ideas in database.query(sql, match_id, seat)
    }


def _read(kind: TypeAdapter[T], text: str | None) -> T | None:
    try:
        return kind.validate_json(text or "")
    except ValidationError:
        return None
