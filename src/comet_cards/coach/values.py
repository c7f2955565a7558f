"""What moves and hands are worth. This is the coach's one door to the engine."""

import contextlib
import functools
import itertools
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from comet_cards import bots
from comet_cards.bots.bot import decision_seed
from comet_cards.bots.values import Prospect as Prospect
from comet_cards.bots.values import Z
from comet_cards.bots.values import around as around
from comet_cards.engine.intervals import Estimate, Sums
from comet_cards.engine.solver import TooLargeError, move_values, solvable, solve
from comet_cards.game import Card, Move, Round, View
from comet_cards.game.scoring import margin

DEALS = 1000
ALLOWANCE = 1.5
"""How far an estimated gap's whole interval must clear zero, because playouts are not perfect play."""
CHOOSING, MEASURING, _TRACING = 1, 2, 3
"""Independent samples of deals."""


@dataclass(frozen=True, slots=True)
class Worth:
    """What one move is worth, and how that was found."""

    move: Move
    margin: Estimate
    win_chance: float
    exact: bool = False
    """Whether the figures are the solver's."""
    sequel: tuple[Move, ...] = ()
    """The seat's next leads, where they were searched for and not left to the playouts."""


@dataclass(frozen=True, slots=True)
class Appraisal:
    """What each move is worth."""

    margins: Mapping[Move, float]
    chances: Mapping[Move, float]
    error: Callable[[Move, Move | None], float]
    """The standard error of a move's margin, or of its gap to another move's."""
    exact: bool

    @property
    def ranked(self) -> list[Move]:
        """Best first. Equal moves keep their legal order."""
        return sorted(self.margins, key=lambda move: -self.margins[move])

    def estimate(self, move: Move, less: Move | None = None) -> Estimate:
        """A move's margin, or its gap to another move's."""
        return around(self.margins[move] - (self.margins[less] if less else 0), Z * self.error(move, less))

    def worth(self, move: Move) -> Worth:
        return Worth(move, self.estimate(move), self.chances[move], self.exact)


class Playout(NamedTuple):
    """What happens to a seat after its move, in one deal that fits its view."""

    goes_out: bool
    margin: float
    leads_next: bool
    """Whether the lead is the seat's after the next block or Comet."""
    shed: frozenset[Card]
    """The cards that it lays before then."""
    led: frozenset[Card]
    """The cards that it leads later."""
    won_lead: frozenset[Card]
    """The cards that it lays later as the next card, and that win it the lead."""
    left: frozenset[Card]


def solved(view: View) -> Appraisal | None:
    """The values under best play on both sides, where the solver applies."""
    if solvable(view):
        with contextlib.suppress(TooLargeError):
            points = move_values(view)
            margins = {move: float(value) for move, value in points.items()}
            return Appraisal(margins, {move: float(value > 0) for move, value in points.items()}, lambda *_: 0.0, True)
    return None


def sampled(view: View, worlds: int, sample: int = 0, among: tuple[Move, ...] = ()) -> Appraisal:
    """The values over deals that fit the view. They depend on the view alone, and each `sample` is independent."""
    from comet_cards.engine.search.evaluation import evaluate

    evaluation = evaluate(replace(view, legal_moves=among or view.legal_moves), decision_seed(sample, view), worlds)
    return Appraisal(evaluation.margins, evaluation.chances, evaluation.error, False)


def dealt(view: View, seat: int) -> Prospect:
    """What `seat`'s hand is worth before the first lead, over deals of the cards that its view does not show."""
    if solvable(view):
        with contextlib.suppress(TooLargeError):
            value = solve(view).value * (1 if view.turn == seat else -1)
            return Prospect(Estimate(value, value, value), float(value > 0), True)
    from comet_cards.engine.search.policy import play_to_the_end

    rng, unseen, margins = random.Random(decision_seed(0, view)), list(view.unseen), []
    for _ in range(DEALS):
        rng.shuffle(unseen)
        pack = iter(unseen)
        hands = [view.hand if at == seat else [*itertools.islice(pack, n)] for at, n in enumerate(view.hand_sizes)]
        margins.append(margin(seat, *play_to_the_end(view, hands, [*pack]), view.rules.players))
    return Prospect(Sums.of(margins).mean(), sum(value > 0 for value in margins) / DEALS, False)


def playouts(view: View, worths: Sequence[Worth], worlds: int) -> list[tuple[float, list[Playout]]]:
    """Each move and its sequel played out in the same deals, with each deal's chance. If exact, there is one deal."""
    from comet_cards.engine.bits import cards_of
    from comet_cards.engine.search.traces import Trace, trace_moves

    cards = functools.cache(lambda mask: frozenset(cards_of(mask)))

    def playout(trace: Trace) -> Playout:
        result = margin(view.turn, trace.winner, trace.points, view.rules.players)
        own = map(cards, (trace.shed, trace.led, trace.won_lead, trace.left))
        return Playout(trace.winner == view.turn, result, trace.next_leader == view.turn, *own)

    lines = [(worth.move, *worth.sequel) for worth in worths]
    if worths[0].exact:
        (round_,) = bots.sample_rounds(view, 1, seed=0)
        lines, worlds = [(worth.move, *solve(round_.play(worth.move)).line) for worth in worths], 1
    found = trace_moves(view, lines, decision_seed(_TRACING, view), worlds)
    return [(count / found.total(), [*map(playout, traces)]) for traces, count in found.items()]


def played_on(round_: Round, move: Move, *, exact: bool) -> Round:
    """The end of the round after `move`, with the cards as they really lie, and the coach playing for every seat."""
    from comet_cards.engine.search.traces import policy_move

    round_ = round_.play(move)
    if exact:
        return functools.reduce(Round.play, solve(round_).line, round_)
    while moves := round_.legal_moves():
        round_ = round_.play(moves[0] if len(moves) == 1 else policy_move(round_))
    return round_


def is_ready() -> bool:
    """Whether the coach can start without waiting for the compiler. Asking starts that in the background."""
    return bots.is_ready("expert")
