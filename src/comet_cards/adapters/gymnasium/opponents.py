"""Who plays the other seats."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from comet_cards.adapters.checks import move_of
from comet_cards.adapters.encoding import action_mask, observe
from comet_cards.adapters.observations import Observation, shown
from comet_cards.arena.entrants import entrant
from comet_cards.bots import Bot
from comet_cards.game import Move, SetupError, View
from comet_cards.game.errors import quoted

Policy = Callable[[Observation, NDArray[np.bool_]], Any]
"""From an observation and a mask, as the learner gets them, to an action."""
Opponent = str | Bot | Policy


@dataclass(frozen=True)
class Seated:
    make: Callable[[int], Bot]
    """Gives the bot for one round, from a seed."""
    asked_when_forced: bool
    """A user's bot is shown every turn of its own, as in the arena."""


@dataclass(frozen=True)
class _PolicyBot:
    policy: Policy
    scaled: bool

    def choose(self, view: View) -> Move:
        return move_of(self.policy(shown(observe(view), self.scaled), action_mask(view).astype(np.bool_)))


def for_each_seat(opponents: object, players: int) -> list[Any]:
    """One opponent for each seat after the learner's, clockwise."""
    given = list(opponents) if isinstance(opponents, (list, tuple)) else [opponents]
    if len(given) not in (1, players - 1):
        raise SetupError(f"{players} players need one kind of opponent or {players - 1}, not {len(given)}")
    return given * ((players - 1) // len(given))


def seated(opponent: Opponent, scaled: bool) -> Seated:
    if isinstance(opponent, str):
        found = entrant(opponent)
        return Seated(found.make, asked_when_forced=not found.built_in)
    if isinstance(opponent, type):
        raise SetupError(f"give an instance of {opponent.__name__} as the opponent, and not the class")
    if isinstance(opponent, Bot):
        return Seated(lambda seed: opponent, asked_when_forced=True)
    if callable(opponent):
        return Seated(lambda seed: _PolicyBot(opponent, scaled), asked_when_forced=False)
    raise SetupError(
        f"an opponent is a bot, a bot's name, or a function of an observation and a mask, not {quoted(opponent)}"
    )
