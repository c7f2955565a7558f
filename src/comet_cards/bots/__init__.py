"""Bots: a View in, a Move out. Importing this loads neither Numba nor NumPy."""

from comet_cards.bots.bot import Bot
from comet_cards.bots.levels import LEVELS, describe, is_ready, make_bot, searches, warm_up
from comet_cards.bots.sampling import rollouts, sample_rounds
from comet_cards.bots.values import move_values

__all__ = [
    "LEVELS",
    "Bot",
    "describe",
    "is_ready",
    "make_bot",
    "move_values",
    "rollouts",
    "sample_rounds",
    "searches",
    "warm_up",
]
