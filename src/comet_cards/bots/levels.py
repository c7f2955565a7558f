"""The built-in bots by name."""

import secrets

from comet_cards.bots.bot import Bot, SeededBot
from comet_cards.bots.simple import EasyBot, MediumBot, RandomBot
from comet_cards.game import SetupError
from comet_cards.game.errors import quoted

_BOTS: dict[str, type[SeededBot]] = {"random": RandomBot, "easy": EasyBot, "medium": MediumBot}

LEVELS = tuple(_BOTS)


def make_bot(level: str, seed: int | None = None) -> Bot:
    """A built-in bot. Its move depends only on `seed` and the view."""
    if level not in _BOTS:
        raise SetupError(f"there is no bot {quoted(level)}; the levels are {', '.join(LEVELS)}")
    return _BOTS[level](secrets.randbits(63) if seed is None else seed)
