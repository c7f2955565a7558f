"""What moves and hands are worth. This is the coach's one door to the engine."""

import contextlib
import itertools
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from comet_cards import bots
from comet_cards.bots.bot import decision_seed
from comet_cards.engine.intervals import Estimate, Sums
from comet_cards.engine.solver import TooLargeError, move_values, solvable, solve
from comet_cards.engine.warm import warm
from comet_cards.game import Card, Move, Round, Rules, View
from comet_cards.game.scoring import margin

DEALS = 1000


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


@dataclass(frozen=True, slots=True)
class Prospect:
    """What a seat can expect of a round."""

    margin: Estimate
    win_chance: float
    exact: bool


def solved(view: View) -> Values | None:
    """The values under best play on both sides, where the solver applies."""
    if solvable(view):
        with contextlib.suppress(TooLargeError):
            points = move_values(view)
            margins = {move: float(value) for move, value in points.items()}
            return Values(margins, {move: float(value > 0) for move, value in points.items()}, lambda *_: 0.0, True)
    return None


def sampled(view: View, worlds: int, sample: int = 0, among: tuple[Move, ...] = ()) -> Values:
    """The values over deals that fit the view. They depend on the view alone, and each `sample` is independent."""
    from comet_cards.engine.search.evaluation import evaluate

    evaluation = evaluate(replace(view, legal_moves=among or view.legal_moves), decision_seed(sample, view), worlds)
    return Values(evaluation.margins, evaluation.chances, evaluation.error, False)


def dealt(view: View, seat: int) -> Prospect:
    """What `seat`'s hand is worth before the first lead, over deals of the cards that its view does not show."""
    if solvable(view):
        with contextlib.suppress(TooLargeError):
            value = solve(view).value * (1 if view.turn == seat else -1)
            return Prospect(Estimate(value, value, value), float(value > 0), True)
    rng, unseen, margins = random.Random(decision_seed(0, view)), list(view.unseen), []
    for _ in range(DEALS):
        rng.shuffle(unseen)
        pack = iter(unseen)
        hands = [view.hand if at == seat else [*itertools.islice(pack, n)] for at, n in enumerate(view.hand_sizes)]
        margins.append(_played_out(view, hands, [*pack], seat))
    return Prospect(Sums.of(margins).mean(), sum(value > 0 for value in margins) / DEALS, False)


def in_hindsight(round_: Round, move: Move) -> float:
    """The mover's margin with the cards as they really lie, if the playout policy takes every seat after `move`."""
    after = round_.play(move)
    if after.winner is not None:
        return float(after.points)
    return _played_out(after, after.hands, after.stock, round_.turn)


def is_ready() -> bool:
    """Whether the coach can start without waiting for the compiler. Asking starts that in the background."""
    return bots.is_ready("expert") and warm(f"{__name__}:rehearse").done


def rehearse() -> None:
    """Call every kernel that a review uses beyond the expert bot's."""
    (round_,) = bots.sample_rounds(Round.deal(Rules(), seed=0).view(0), 1, seed=0)
    in_hindsight(round_, sampled(round_.view(0), 1).ranked[0])


def _played_out(table: Round | View, hands: Sequence[Sequence[Card]], stock: Sequence[Card], seat: int) -> float:
    import numpy as np

    from comet_cards.engine.convert import imagined
    from comet_cards.engine.position import points
    from comet_cards.engine.search.policy import MOST_MOVES, favourite, play_out, trained_weights

    position, weights, scratch = imagined(table, hands, stock), trained_weights(), np.empty(MOST_MOVES)
    end = play_out(position, favourite(position, weights, scratch), weights, scratch)
    return margin(seat, end.winner, points(end), table.rules.players)
