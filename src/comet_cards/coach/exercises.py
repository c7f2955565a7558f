"""The positions that each lesson asks a player to play. `scripts/make_exercises.py` finds them."""

import functools
import hashlib
import json
from dataclasses import dataclass
from importlib import resources

from comet_cards.coach.ideas import IdeaKey
from comet_cards.game import Round, Rules

PLAYER = 0


@dataclass(frozen=True, slots=True)
class Exercise:
    """A choice for the player. The lessons so far leave only the answer, and the coach marks every other move.

    The answer follows from the player's view, so the other hands stay hidden. Cards in no hand are gone.
    """

    idea: IdeaKey
    hands: list[str]
    starter: int
    moves: list[str]
    """The moves that lead from those hands to the choice."""
    answer: str
    tempting: str
    """A move that a player might make before this lesson."""
    line: str
    """The moves after the answer, with which the player goes out."""

    @property
    def id(self) -> str:
        """What a browser stores its progress under, as for a puzzle."""
        return hashlib.sha256("/".join(self.hands).encode()).hexdigest()[:8]

    def start(self) -> Round:
        """The round with the player to choose."""
        dealt = Round.from_hands(Rules(players=len(self.hands)), self.hands, self.starter)
        return functools.reduce(Round.play, self.moves, dealt)


def exercises_for(idea: IdeaKey) -> list[Exercise]:
    """The smallest table first."""
    return [exercise for exercise in _all_exercises() if exercise.idea == idea]


@functools.cache
def _all_exercises() -> tuple[Exercise, ...]:
    stored = json.loads(resources.files(__package__).joinpath("exercises.json").read_bytes())
    return tuple(Exercise(**fields) for fields in stored["exercises"])
