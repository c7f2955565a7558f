"""Bots: a View in, a Move out."""

from comet_cards.bots.bot import Bot
from comet_cards.bots.levels import LEVELS, make_bot

__all__ = ["LEVELS", "Bot", "make_bot"]
