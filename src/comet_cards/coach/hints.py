"""Hints: the best moves for the seat to move, from its view alone."""

from dataclasses import dataclass

from comet_cards.bots.values import WORLDS
from comet_cards.coach.explanations import praise
from comet_cards.coach.values import sampled, solved
from comet_cards.game import CometError, Move, Played, View
from comet_cards.game.text import t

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
    """The best few, best first, and the one that `why` speaks of."""
    why: str
    """How the first of them differs from the best move that is clearly worse."""
    exact: bool
    """Whether the figures are those of best play on both sides, and not estimates."""


def hint(view: View) -> Hint:
    """The same view always gets the same hint. The first call in a process loads compiled code."""
    if not view.legal_moves:
        raise CometError(t("a hint is for the seat whose turn it is"))
    values = solved(view) or sampled(view, WORLDS)
    listed = values.ranked[:MOVES_SHOWN]
    hides_cards = not view.rules.open_stack and any(isinstance(event, Played) for event in view.history)
    reason, lesser = praise(view, values.worth(listed[0]), values, discreet=hides_cards)
    if lesser and lesser.move not in listed:
        listed.append(lesser.move)
    options = tuple(Option(move, values.chances[move], values.margins[move]) for move in listed)
    return Hint(options, reason.text, values.exact)
