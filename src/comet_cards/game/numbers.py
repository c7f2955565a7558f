"""Whole numbers that come from outside, which may be an array library's and not Python's own."""

import operator
from typing import Any

from comet_cards.game.errors import SetupError, quoted


def whole_number(value: Any) -> int | None:
    """An integer of Python's or of an array library's as an int, and anything else as None."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def checked_seed(seed: object) -> int:
    if (number := whole_number(seed)) is None:
        raise SetupError(f"a seed must be a whole number, not {quoted(seed)}")
    return number
