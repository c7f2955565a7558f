"""The short codes by which people find a table or a score pad."""

import random
from collections.abc import Callable

_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # No vowels, so a code spells no word and has no O or I to mistake.
_LENGTH = 6
_UNGUESSABLE = random.SystemRandom()


def new_code(taken: Callable[[str], bool], rng: random.Random = _UNGUESSABLE) -> str:
    while taken(code := "".join(rng.choice(_LETTERS) for _ in range(_LENGTH))):
        pass
    return code


def tidy_code(typed: str) -> str:
    """A code as it is stored, whatever case, spaces or dashes it was typed with."""
    return "".join(letter for letter in typed[:40].upper() if letter.isascii() and letter.isalnum())
