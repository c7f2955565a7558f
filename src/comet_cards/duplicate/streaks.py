"""Streaks: runs of days on which the daily deal was started on its own date, and then finished."""

from collections.abc import Iterable
from datetime import date


def current_streak(days: Iterable[date], today: date) -> int:
    """It lives until a whole day has been missed. Someone who has flown west may have played tomorrow already."""
    played = {day.toordinal() for day in days}
    ends = (today.toordinal() + ahead for ahead in (1, 0, -1))
    return next((_run_ending(end, played) for end in ends if end in played), 0)


def longest_streak(days: Iterable[date]) -> int:
    played = {day.toordinal() for day in days}
    return max((_run_ending(end, played) for end in played if end + 1 not in played), default=0)


def _run_ending(end: int, played: set[int]) -> int:
    length = 0
    while end - length in played:
        length += 1
    return length
