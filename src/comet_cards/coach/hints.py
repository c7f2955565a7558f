"""Hints: the best moves for the seat to move, from its view alone."""

from dataclasses import dataclass

from comet_cards.coach.explanations import praise
from comet_cards.coach.values import sampled, solved
from comet_cards.game import CometError, Move, View
from comet_cards.game.text import t

WORLDS = 4000
MOVES_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Option:
    move: Move
    win_chance: float
    """The chance to win this round, from 0 to 1."""
    margin: float
    """The points won if the seat goes out, or else minus its share of the winner's, on average."""


@dataclass(frozen=True, slots=True)
class Hint:
    moves: tuple[Option, ...]
    """The best few, best first."""
    why: str
    """How the first of them differs from the best move that is clearly worse."""
    exact: bool
    """Whether the figures are those of best play on both sides, and not estimates."""


def hint(view: View) -> Hint:
    """The same view always gets the same hint. The first call in a process loads compiled code."""
    if not view.legal_moves:
        raise CometError(t("a hint is for the seat whose turn it is"))
    values = solved(view) or sampled(view, WORLDS)
    best = values.ranked[:MOVES_SHOWN]
    options = tuple(Option(move, values.chances[move], values.margins[move]) for move in best)
    return Hint(options, praise(view, best[0], values), values.exact)
