"""What each legal move is worth to the seat to move. This is the coach's one door to the engine."""

import contextlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from comet_cards.bots.bot import decision_seed
from comet_cards.engine.solver import TooLargeError, move_values, solvable
from comet_cards.game import Move, View


@dataclass(frozen=True, slots=True)
class Values:
    margins: Mapping[Move, float]
    chances: Mapping[Move, float]
    error: Callable[[Move, Move | None], float]
    """The standard error of a move's margin, or of its gap to another move's."""
    exact: bool

    @property
    def ranked(self) -> list[Move]:
        """Best first. Equal moves keep their legal order."""
        return sorted(self.margins, key=lambda move: -self.margins[move])


def solved(view: View) -> Values | None:
    """The values under best play on both sides, where the solver applies."""
    if solvable(view):
        with contextlib.suppress(TooLargeError):
            points = move_values(view)
            margins = {move: float(value) for move, value in points.items()}
            return Values(margins, {move: float(value > 0) for move, value in points.items()}, lambda *_: 0.0, True)
    return None


def sampled(view: View, worlds: int, sample: int = 0) -> Values:
    """The values over deals that fit the view. They depend on the view alone, and each `sample` is independent."""
    from comet_cards.engine.search.evaluation import evaluate

    evaluation = evaluate(view, decision_seed(sample, view), worlds)
    return Values(evaluation.margins, evaluation.chances, evaluation.error, False)
