"""The coach's desk on a server: the records that browsers have opened, and the reviews worked out lately."""

import secrets
from collections.abc import Hashable

from comet_cards.coach.review import RoundReview, review_round
from comet_cards.coach.values import is_ready
from comet_cards.game import Match
from comet_cards.records.errors import RecordError
from comet_cards.records.reading import parse_record
from comet_cards.records.writing import shareable
from comet_cards.table.errors import NotFoundError
from comet_cards.table.thinking import ThinkingPool

OPENED = "file-"
"""How the id of an opened record begins."""
MAX_OPENED_ROUNDS = 5000
MAX_REVIEWS = 500


class Desk:
    """All of it is in memory alone, and the oldest goes when there is too much."""

    def __init__(self, pool: ThinkingPool) -> None:
        self._pool = pool
        self._opened: dict[str, Match] = {}
        self._reviews: dict[Hashable, RoundReview] = {}

    async def open(self, record: bytes) -> str:
        """Check a record, and return the id by which its finished rounds can be had."""
        match = await self._pool.study(lambda: shareable(parse_record(record)))
        if match is None:
            raise RecordError("no round in it is finished yet, and a review would give its cards away")
        rounds = len(match.rounds) + sum(len(kept.rounds) for kept in self._opened.values())
        while self._opened and rounds > MAX_OPENED_ROUNDS:
            rounds -= len(self._opened.pop(next(iter(self._opened))).rounds)
        match_id = OPENED + secrets.token_hex(12)
        self._opened[match_id] = match
        return match_id

    def opened(self, match_id: str) -> Match:
        if match_id not in self._opened:
            raise NotFoundError("that record is no longer open here, so open its file again")
        return self._opened[match_id]

    async def review(self, match_id: str, match: Match, index: int, seat: int) -> RoundReview | None:
        """None while the coach's code is still being compiled."""
        key = match_id, index, seat, match.rounds[index].moves  # After an undo, the same round can end another way.
        if key not in self._reviews:
            if not is_ready():
                return None
            self._reviews[key] = await self._pool.study(lambda: review_round(match, index, seat))
            if len(self._reviews) > MAX_REVIEWS:
                del self._reviews[next(iter(self._reviews))]
        return self._reviews[key]
