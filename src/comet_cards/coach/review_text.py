"""A review in words, so that the terminal and the browser say the same."""

from collections import Counter
from collections.abc import Sequence

from comet_cards.coach.judging import MARKS, Judgement
from comet_cards.coach.review import Decision, RoundReview
from comet_cards.coach.values import ALLOWANCE, Prospect
from comet_cards.engine.intervals import Estimate
from comet_cards.game import Move, Rules
from comet_cards.game.narration import counted, listed

_PLURALS = {"inaccuracy": "inaccuracies", "mistake": "mistakes", "blunder": "blunders"}
_STRONG, _WEAK = 1.4, 0.6
"""A hand's chance to win, as a multiple of an even share."""


def signed(points: float, digits: int = 0) -> str:
    text = f"{abs(points):.{digits}f}"
    return text if float(text) == 0 else ("+" if points > 0 else "−") + text


def figure(margin: Estimate, *, exact: bool) -> str:
    """A margin with its interval: "+12.3 ± 1.5", or when exact, "+12"."""
    return signed(margin.mean) if exact else f"{signed(margin.mean, 1)} ± {margin.error:.1f}"


def named(move: Move, rules: Rules) -> str:
    """A move as a noun: "the 8♥", or "passing"."""
    if move.card is None:
        return "passing"
    return f"the {move.card.symbol}" + (f" on pile {move.pile + 1}" if rules.sequences > 1 else "")


def on_the_deal(deal: Prospect, rules: Rules) -> str:
    if deal.exact:
        outcome = "winning" if deal.win_chance else "losing"
        return f"A {outcome} hand: best play on both sides gives exactly {figure(deal.margin, exact=True)}."
    share = deal.win_chance * rules.players
    kind = "A strong" if share > _STRONG else "A weak" if share < _WEAK else "An ordinary"
    wins = "over 99%" if deal.win_chance > 0.99 else "under 1%" if deal.win_chance < 0.01 else f"{deal.win_chance:.0%}"
    return (
        f"{kind} hand: it wins {wins} of rounds, against an even {1 / rules.players:.0%}, "
        f"for a margin of {figure(deal.margin, exact=False)}."
    )


def gap_in_words(judgement: Judgement) -> str:
    gap = judgement.gap
    if judgement.exact:
        return f"exactly {counted(round(gap.mean), 'point')}"
    return f"{gap.mean:.1f} ± {gap.error:.1f} points"


def on_the_move(judgement: Judgement, rules: Rules) -> str:
    played, gap = named(judgement.played.move, rules), judgement.gap
    played = played[0].upper() + played[1:]
    if judgement.rival is None:
        return f"{played} was best." if judgement.exact else f"{played} was as good as any move that the coach found."
    rival = named(judgement.rival.move, rules)
    size = gap_in_words(judgement)
    if judgement.is_marked:
        return f"{played} lost {size}; {rival} was better."
    excuse = "but the expert bot, which weighs the match score, does the same" if gap.low > ALLOWANCE else None
    return f"{played} is {size} behind {rival}, {excuse or 'which is too close to call'}."


def with_hindsight(decision: Decision, rules: Rules) -> str | None:
    hindsight, judgement = decision.hindsight, decision.judgement
    if hindsight is None or judgement.rival is None:
        return None
    return (
        f"Hindsight, with the cards as they lay and the coach playing on for all: {named(judgement.rival.move, rules)} "
        f"ends at {signed(hindsight.rival)}, and {named(judgement.played.move, rules)} at {signed(hindsight.played)}."
    )


def in_sum(reviews: Sequence[RoundReview]) -> str:
    verdicts = Counter(decision.judgement.verdict for review in reviews for decision in review.decisions)
    if not verdicts:
        return "No decisions: there was never a choice to make."
    decisions, lost = counted(verdicts.total(), "decision"), sum(review.points_lost for review in reviews)
    marks = [f"{count} {mark if count == 1 else _PLURALS[mark]}" for mark in MARKS if (count := verdicts[mark])]
    if not marks:
        return f"{decisions}, and no mistake."
    return f"{decisions}, with {listed(marks)}: {lost:.1f} points lost, or {lost / verdicts.total():.1f} a decision."
