"""What each legal move is worth to the seat that is to move, for bots of your own."""

import contextlib
from dataclasses import dataclass

from comet_cards.bots.bot import decision_seed, given_or_new
from comet_cards.engine import solver
from comet_cards.engine.intervals import Estimate
from comet_cards.game import Move, View
from comet_cards.game.view import checked_view

WORLDS = 4000
"""The deals behind an estimate, and so behind a hint."""
Z = 1.96
"""The standard errors in half of a 95% interval."""


@dataclass(frozen=True, slots=True)
class Prospect:
    """What a seat can expect of a round."""

    margin: Estimate
    win_chance: float
    exact: bool


def move_values(view: View, seed: int | None = None) -> dict[Move, Prospect]:
    """The coach's estimate of each legal move, in their order. It is exact where the solver applies."""
    from comet_cards.engine.search.evaluation import evaluate

    seed = decision_seed(given_or_new(seed), checked_view(view))
    if not view.legal_moves:
        return {}
    if solver.solvable(view):
        with contextlib.suppress(solver.TooLargeError):
            solved = solver.move_values(view).items()
            return {move: Prospect(around(points, 0.0), float(points > 0), True) for move, points in solved}
    found = evaluate(view, seed, WORLDS)
    return {
        move: Prospect(around(margin, Z * found.error(move)), found.chances[move], False)
        for move, margin in found.margins.items()
    }


def around(mean: float, error: float) -> Estimate:
    return Estimate(mean, mean - error, mean + error)
