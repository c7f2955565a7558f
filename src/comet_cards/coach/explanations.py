"""Why one move is better than another, from the seat's view alone. A reason names only cards in its hand.

It opens with what a lesson sees in the position, and goes on with what follows each move. `benchmarks/reasons.py`
checks every sentence with the referee.
"""

from comet_cards.coach.causes import cause, exception_to
from comet_cards.coach.claims import Reason
from comet_cards.coach.finders import OF_IDEA, OUTCOMES, SEQUELS, STOPPERS, WAY_OUT, first_found, sure_way_out
from comet_cards.coach.ideas import idea_shown
from comet_cards.coach.move_pair import MovePair
from comet_cards.coach.values import ALLOWANCE, Appraisal, Worth
from comet_cards.game import View
from comet_cards.game.text import t


def contrast(view: View, better: Worth, worse: Worth, *, discreet: bool = False) -> Reason:
    """What differs between two moves. A chance to go out is quoted from their worths, so it is the one that is shown.

    A `discreet` reason says nothing that tells which cards are gone.
    """
    moves = MovePair(view, better, worse)
    if discreet:
        unsaid = t("The stack is closed, so the coach keeps its reason to itself.")
        return first_found(moves, OUTCOMES) or Reason(unsaid, kind="closed stack")
    nothing = Reason(t("Nothing simple explains the gap: it shows only when the round is played out."), kind="none")
    if opposed := idea_shown(view, worse.move, better.move):
        found = first_found(moves, (*WAY_OUT, *SEQUELS, *OUTCOMES)) or nothing
        return found._replace(remark=exception_to(opposed))
    idea = idea_shown(view, better.move, worse.move)
    if idea is None:
        return first_found(moves, (*WAY_OUT, *STOPPERS, *SEQUELS, *OUTCOMES)) or nothing
    found = first_found(moves, (*WAY_OUT, *OF_IDEA[idea.key], *SEQUELS, *OUTCOMES)) or Reason(kind="lesson alone")
    if found.kind in ("way out", "stopper made"):  # These say it in the lesson's words already.
        return found
    seen = cause(idea, view, better.move, worse.move)
    if found.kind == "card stranded":  # The playouts bear this cause out, so it comes before what the lesson sees.
        return found._replace(better=None, remark=seen)
    return found._replace(cause=seen)


def praise(view: View, best: Worth, values: Appraisal, *, discreet: bool = False) -> tuple[Reason, Worth | None]:
    """Why to make the best move, and the move that it is set against: the best of those that are clearly worse."""
    allowance = 0 if values.exact else ALLOWANCE
    for other in values.ranked:
        gap = best.margin.mean - values.margins[other]
        if other != best.move and gap - values.estimate(best.move, other).error > allowance:
            return contrast(view, best, values.worth(other), discreet=discreet), values.worth(other)
    if not discreet and (sure := sure_way_out(view, best)):
        return Reason(sure), None
    return Reason(t("No other move is clearly worse.") if view.legal_moves[1:] else t("It is your only move.")), None
