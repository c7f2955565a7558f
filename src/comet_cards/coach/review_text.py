"""A review in words, so that the terminal and the browser say the same."""

from collections import Counter
from collections.abc import Sequence

from comet_cards.coach.claims import amount, how_often
from comet_cards.coach.judging import Judgement
from comet_cards.coach.review import Decision, RoundReview
from comet_cards.coach.values import ALLOWANCE, Prospect
from comet_cards.engine.intervals import Estimate
from comet_cards.game.text import listed, sentences, t, tc, tn


def signed(points: float, digits: int = 0) -> str:
    """A number with its sign, whole or to one decimal place."""
    sign = "" if round(points, digits) == 0 else "+" if points > 0 else "−"
    return (
        tc("signed number", "{sign}{points:.1f}", sign=sign, points=abs(points))
        if digits
        else f"{sign}{abs(points):.0f}"
    )


def figure(margin: Estimate, *, exact: bool) -> str:
    """A margin with its interval: "+12.3 ± 1.5", or when exact, "+12"."""
    return signed(margin.mean) if exact else t("{mean} ± {error:.1f}", mean=signed(margin.mean, 1), error=margin.error)


def on_the_deal(deal: Prospect) -> str:
    if deal.exact:
        if deal.win_chance:
            return t("With best play on both sides, this hand wins {points}.", points=_points(deal))
        return t("With best play on both sides, this hand loses {points}.", points=_points(deal))
    return t("Played well, this hand wins {how_often}.", how_often=how_often(deal.win_chance))


def on_the_move(judgement: Judgement) -> str:
    if judgement.rival is None:
        return t("It was the best move.") if judgement.exact else t("The coach found no better move.")
    if judgement.is_marked:
        points = amount(judgement.gap.mean, exact=judgement.exact)
        if judgement.exact and judgement.rival.win_chance > judgement.played.win_chance:
            return t("It gave up a sure win, and cost {points}.", points=points)
        return t("It cost {points}.", points=points)
    if judgement.gap.low > ALLOWANCE:
        return t("The expert bot, which weighs the match score, makes the same move.")
    return t("Another move may be a little better, but it is too close to call.")


def on_the_decision(decision: Decision) -> str:
    return on_the_move(decision.judgement) if decision.counted_at is None else t("It is not counted again.")


def with_hindsight(decision: Decision) -> str | None:
    if decision.hindsight is None:
        return None
    return t(
        "In hindsight, with the cards as they lay and the coach playing on for everyone, "
        "the better move ends at a margin of {better}, and the move played at {played}.",
        better=signed(decision.hindsight.rival),
        played=signed(decision.hindsight.played),
    )


def before_the_line(*, exact: bool) -> str:
    if exact:
        return t("Step through the better move, and what follows with best play on both sides.")
    return t("Step through the better move, with the cards as they really lay. The coach plays on for everyone.")


def after_the_line(margin: float, real_margin: float, *, exact: bool) -> str:
    """How the better line ends, beside how the round really ended."""
    line = t("In this line you go out.") if margin > 0 else t("In this line an opponent goes out.")
    compared = t(
        "Your margin is {margin}, against {real_margin} in the real round.",
        margin=signed(margin),
        real_margin=signed(real_margin),
    )
    unlucky = t("The move is better on average, though not with these very cards.")
    return sentences(line, compared, unlucky if margin <= real_margin and not exact else None)


def in_sum(reviews: Sequence[RoundReview]) -> str:
    verdicts = Counter(decision.judgement.verdict for review in reviews for decision in review.decisions)
    if not verdicts:
        return t("There was never a choice to make.")
    counted = {
        "inaccuracy": tn("{count} inaccuracy", "{count} inaccuracies", verdicts["inaccuracy"]),
        "mistake": tn("{count} mistake", "{count} mistakes", verdicts["mistake"]),
        "blunder": tn("{count} blunder", "{count} blunders", verdicts["blunder"]),
    }
    marks = [text for mark, text in counted.items() if mark in verdicts]
    if not marks:
        return tn("{count} decision, and no mistake.", "{count} decisions, and no mistake.", verdicts.total())
    exact = all(decision.judgement.exact for review in reviews for decision in review.mistakes)
    return sentences(
        tn(
            "{count} decision, with {marks}.", "{count} decisions, with {marks}.", verdicts.total(), marks=listed(marks)
        ),
        t(
            "That cost {points} in all.",
            points=amount(sum(review.whole_points_lost for review in reviews), exact=exact),
        ),
    )


def _points(deal: Prospect) -> str:
    return amount(abs(deal.margin.mean), exact=True)
