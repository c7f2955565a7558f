"""Judging one move by what its player could know: the view, and nothing else.

The best of many noisy values is too high. So one sample of deals picks the rival to the move played, and another
measures the gap. docs/programmers/coach.md gives the whole method.
"""

import math
from dataclasses import dataclass, field, replace
from typing import Literal

from comet_cards.bots import make_bot, sample_rounds
from comet_cards.coach.claims import Reason
from comet_cards.coach.explanations import contrast, praise
from comet_cards.coach.values import ALLOWANCE, CHOOSING, MEASURING, Appraisal, Worth, around, sampled, solved
from comet_cards.engine.intervals import Estimate
from comet_cards.game import COMET, Blocked, BlockReason, Move, View
from comet_cards.game.text import t

Verdict = Literal["best", "fine", "inaccuracy", "mistake", "blunder"]
MARKS: tuple[Verdict, ...] = ("inaccuracy", "mistake", "blunder")

MISTAKE, BLUNDER = 6, 15
"""The least points lost for each mark, as they are shown, which is whole."""

_WORLDS_TO_CHOOSE, _WORLDS_TO_MEASURE = 800, 3000


@dataclass(frozen=True, slots=True)
class Judgement:
    verdict: Verdict
    played: Worth
    rival: Worth | None
    """The coach's own choice, unless that is the move played or no better."""
    gap: Estimate
    """The rival's margin less that of the move played."""
    exact: bool
    reason: Reason = field(default_factory=Reason)
    """How the move differs from a clearly better rival, or a best move from `lesser`."""
    lesser: Worth | None = None
    """For a best move, the best of those that are clearly worse."""

    @property
    def why(self) -> str:
        return self.reason.text

    @property
    def is_marked(self) -> bool:
        return self.verdict in MARKS

    @property
    def points_lost(self) -> float:
        return self.gap.mean if self.is_marked else 0.0


def judge(view: View, move: Move) -> Judgement:
    """The same view and move always get the same judgement."""
    values = solved(view) or sampled(view, _WORLDS_TO_CHOOSE, CHOOSING)
    judgement = _against_the_best(view, values, move)
    if judgement.rival is None:
        reason, lesser = praise(view, judgement.played, values)
        return replace(judgement, reason=reason, lesser=lesser)
    if judgement.is_marked or judgement.gap.low > ALLOWANCE:
        return replace(judgement, reason=contrast(view, judgement.rival, judgement.played))
    return replace(judgement, reason=Reason(t("Neither move is clearly better.")))


def _against_the_best(view: View, values: Appraisal, move: Move) -> Judgement:
    rival = values.ranked[0]
    if values.exact or values.margins[rival] <= values.margins[move]:
        return _compared(values, move, rival)
    judgement = _compared(sampled(view, _WORLDS_TO_MEASURE, MEASURING, (move, rival)), move, rival)
    if judgement.is_marked:
        judgement = _with_best_sequel(view, judgement)
    if judgement.is_marked and make_bot("expert", seed=0).choose(view) == move:
        return replace(judgement, verdict="fine")
    return judgement


def _compared(values: Appraisal, move: Move, rival: Move) -> Judgement:
    return _judgement(values.worth(move), values.worth(rival), values.estimate(rival, move), exact=values.exact)


def _judgement(played: Worth, rival: Worth, gap: Estimate, *, exact: bool) -> Judgement:
    if gap.mean <= 0:
        return Judgement("best", played, None, around(0, 0), exact)
    proven = exact or gap.low > ALLOWANCE
    shown = round(gap.mean)
    verdict = MARKS[(shown >= MISTAKE) + (shown >= BLUNDER)] if proven else "fine"
    return Judgement(verdict, played, rival, gap, exact)


def _with_best_sequel(view: View, judgement: Judgement) -> Judgement:
    """A move that keeps the lead may open a combination that the playout policy misses, so search on from it."""
    line, rival, ahead = [judgement.played.move], judgement.rival, view
    while after := _leading_again(ahead, line[-1]):
        ahead = after
        line.append(sampled(after, _WORLDS_TO_CHOOSE, CHOOSING).ranked[0])
    if ahead is view or rival is None:
        return judgement
    last = sampled(ahead, _WORLDS_TO_MEASURE, MEASURING, (line[-1],)).worth(line[-1])
    played = replace(last, move=line[0], sequel=tuple(line[1:]))
    gap = around(rival.margin.mean - played.margin.mean, math.hypot(rival.margin.error, played.margin.error))
    return _judgement(played, rival, gap, exact=False) if gap.high < judgement.gap.mean else judgement


def _leading_again(view: View, move: Move) -> View | None:
    """The seat's next view, if the move is sure to leave it on lead with nothing new learnt."""
    (round_,) = sample_rounds(view, 1, seed=0)
    after = round_.play(move)
    event = after.history[-1]
    in_every_deal = isinstance(event, Blocked) and all(stop.reason != BlockReason.IN_NO_HAND for stop in event.stops)
    if after.winner is not None or not (in_every_deal or move.card == COMET):
        return None
    return after.view_in_match(view.seat, view.totals, view.round_number)
