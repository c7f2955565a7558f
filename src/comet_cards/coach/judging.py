"""Judging one move by what its player could know: the view, and nothing else.

The best of many noisy values is too high. So one sample of deals picks the rival to the move played, and another
measures the gap. docs/players/coach.md gives the whole method.
"""

import math
from dataclasses import dataclass, replace
from typing import Literal

from comet_cards.bots import make_bot, sample_rounds
from comet_cards.coach.explanations import reason
from comet_cards.coach.values import Values, sampled, solved
from comet_cards.engine.intervals import Estimate
from comet_cards.game import COMET, Move, View

Verdict = Literal["best", "fine", "inaccuracy", "mistake", "blunder"]
MARKS: tuple[Verdict, ...] = ("inaccuracy", "mistake", "blunder")

MISTAKE, BLUNDER = 6, 15
"""The least points lost for each mark."""
ALLOWANCE = 1.5
"""How far an estimated gap's whole interval must clear zero, because playouts are not perfect play."""

_WORLDS_TO_CHOOSE, _WORLDS_TO_MEASURE = 800, 3000
_CHOOSING, _MEASURING = 1, 2
_Z = 1.96


@dataclass(frozen=True, slots=True)
class Worth:
    move: Move
    margin: Estimate
    win_chance: float


@dataclass(frozen=True, slots=True)
class Judgement:
    verdict: Verdict
    played: Worth
    rival: Worth | None
    """The coach's own choice, unless that is the move played or no better."""
    gap: Estimate
    """The rival's margin less that of the move played."""
    exact: bool
    why: str
    """What the better of the two moves does."""

    @property
    def is_marked(self) -> bool:
        return self.verdict in MARKS

    @property
    def points_lost(self) -> float:
        return self.gap.mean if self.is_marked else 0.0


def judge(view: View, move: Move) -> Judgement:
    """The same view and move always get the same judgement."""
    if exact := solved(view):
        return _compared(view, exact, move, exact.ranked[0])
    choosing = sampled(view, _WORLDS_TO_CHOOSE, _CHOOSING)
    rival = choosing.ranked[0]
    if choosing.margins[rival] <= choosing.margins[move]:
        return _compared(view, choosing, move, move)
    judgement = _compared(view, sampled(view, _WORLDS_TO_MEASURE, _MEASURING, (move, rival)), move, rival)
    if judgement.is_marked:
        judgement = _with_best_sequel(view, judgement)
    if judgement.is_marked and make_bot("expert", seed=0).choose(view) == move:
        return replace(judgement, verdict="fine")
    return judgement


def worth(values: Values, move: Move) -> Worth:
    return Worth(move, _around(values.margins[move], _Z * values.error(move, None)), values.chances[move])


def _compared(view: View, values: Values, move: Move, rival: Move) -> Judgement:
    gap = _around(values.margins[rival] - values.margins[move], _Z * values.error(rival, move))
    return _judgement(view, worth(values, move), worth(values, rival), gap, exact=values.exact)


def _judgement(view: View, played: Worth, rival: Worth, gap: Estimate, *, exact: bool) -> Judgement:
    if gap.mean <= 0:
        return Judgement("best", played, None, _around(0, 0), exact, reason(view, played.move))
    proven = exact or gap.low > ALLOWANCE
    verdict = MARKS[(gap.mean >= MISTAKE) + (gap.mean >= BLUNDER)] if proven else "fine"
    return Judgement(verdict, played, rival, gap, exact, reason(view, rival.move))


def _with_best_sequel(view: View, judgement: Judgement) -> Judgement:
    """A move that keeps the lead may open a combination that the playout policy misses, so search on from it."""
    move, rival, ahead = judgement.played.move, judgement.rival, view
    while after := _leading_again(ahead, move):
        ahead, move = after, sampled(after, _WORLDS_TO_CHOOSE, _CHOOSING).ranked[0]
    if ahead is view or rival is None:
        return judgement
    played = replace(worth(sampled(ahead, _WORLDS_TO_MEASURE, _MEASURING, (move,)), move), move=judgement.played.move)
    gap = _around(rival.margin.mean - played.margin.mean, math.hypot(rival.margin.error, played.margin.error))
    return _judgement(view, played, rival, gap, exact=False) if gap.high < judgement.gap.mean else judgement


def _leading_again(view: View, move: Move) -> View | None:
    """The seat's next view, if the move is sure to leave it on lead with nothing new learnt."""
    if move.card is None or len(view.hand) == 1:
        return None
    other_pile_goes_on = any(needed for pile, needed in enumerate(view.needed) if pile != move.pile)
    can_be_followed = move.card.next is not None and move.card.next not in view.gone
    if move.card != COMET and (can_be_followed or other_pile_goes_on):
        return None
    (round_,) = sample_rounds(view, 1, seed=0)
    return replace(round_.play(move).view(view.seat), totals=view.totals, round_number=view.round_number)


def _around(mean: float, error: float) -> Estimate:
    return Estimate(mean, mean - error, mean + error)
