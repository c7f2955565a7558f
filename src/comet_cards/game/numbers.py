"""Whole numbers that come from outside, which may be an array library's and not Python's own."""

import operator
from collections.abc import Sized
from typing import Any

from comet_cards.game.errors import SetupError, quoted


def whole_number(value: Any) -> int | None:
    """An integer of Python's or of an array library's as an int, and anything else as None."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def how_many(items: object) -> int:
    """The length of what should be a list. A text, or anything else that is not one, counts as a single item."""
    return len(items) if isinstance(items, Sized) and not isinstance(items, str) else 1


def checked_seed(seed: object) -> int:
    if (number := whole_number(seed)) is None:
        raise SetupError(f"a seed must be a whole number, not {quoted(seed)}")
    return number


def checked_count(count: int) -> int:
    if not hasattr(count, "__index__") or count < 0:
        raise SetupError(f"the count must be a whole number from 0 up, not {quoted(count)}")
    return count
