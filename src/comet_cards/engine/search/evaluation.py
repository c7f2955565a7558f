"""What each legal move is worth, as far as one seat can tell, and how sure that is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from comet_cards.engine.search.determinization import Determinizer, Floats
from comet_cards.engine.search.equity import margins
from comet_cards.engine.search.inference import OPPONENT_MODEL, RANDOM_OPPONENTS
from comet_cards.game import Move, SetupError, View

EFFORT = 2000
MOST_EFFORT = 200_000


@dataclass(frozen=True, slots=True)
class Evaluation:
    """Every move is played out in the same worlds, so a gap between two is far surer than either's own value."""

    margins: Mapping[Move, float]
    """Each legal move's expected margin in this round."""
    chances: Mapping[Move, float]
    """Each legal move's chance to win this round."""
    _surprises: Mapping[Move, Floats] = field(repr=False, compare=False)

    @property
    def best(self) -> Move:
        """The move with the highest margin. Of equals, the first that is legal."""
        return max(self.margins, key=self.margins.__getitem__)

    def error(self, move: Move, other: Move | None = None) -> float:
        """The standard error of a move's margin, or of the gap between its margin and `other`'s."""
        surprises = self._surprises[move] - (0 if other is None else self._surprises[other])
        return float(np.sqrt(np.square(surprises).sum()))


def evaluate(view: View, seed: int, effort: int = EFFORT, *, infer: bool = True) -> Evaluation:
    """Play each legal move out in `effort` worlds. With `infer`, worlds that explain the others' choices count more."""
    if not 1 <= effort <= MOST_EFFORT:
        raise SetupError(f"the effort must be 1 to {MOST_EFFORT:,} worlds")
    determinizer = Determinizer(view, seed, OPPONENT_MODEL if infer else RANDOM_OPPONENTS)
    worlds = determinizer.sample(effort)
    winners, points = determinizer.rollouts(worlds, determinizer.moves)
    results = margins(view.rules.players, view.turn)[winners, points]
    weights = worlds.weights[:, None]
    means = (weights * results).sum(axis=0) / effort
    chances = (weights * (winners == view.turn)).sum(axis=0) / effort
    surprises = weights * (results - means) / effort
    return Evaluation(
        dict(zip(view.legal_moves, means.tolist(), strict=True)),
        dict(zip(view.legal_moves, chances.tolist(), strict=True)),
        dict(zip(view.legal_moves, surprises.T, strict=True)),
    )


def margins_by_seat(view: View, moves: Sequence[Move], seed: int, effort: int) -> dict[Move, list[float]]:
    """Every seat's expected margin after each of these moves, as far as the seat to move can tell."""
    determinizer = Determinizer(replace(view, legal_moves=tuple(moves)), seed)
    worlds = determinizer.sample(effort)
    endings = determinizer.rollouts(worlds, determinizer.moves)
    means = [
        (worlds.weights[:, None] * margins(view.rules.players, seat)[endings]).sum(axis=0) / effort
        for seat in range(view.rules.players)
    ]
    return dict(zip(moves, np.transpose(means).tolist(), strict=True))
