"""A review in words."""

from collections.abc import Sequence

from comet_cards.coach import review_text
from comet_cards.coach.review import Decision, RoundReview, without_repeats
from comet_cards.game import Match
from comet_cards.game.narration import tell
from comet_cards.game.text import sentences, t, tc
from comet_cards.terminal import display
from comet_cards.terminal.screen import Screen

_VERDICTS = {
    "inaccuracy": (tc("verdict", "Inaccuracy"), "yellow"),
    "mistake": (tc("verdict", "Mistake"), "bold yellow"),
    "blunder": (tc("verdict", "Blunder"), "bold red"),
}
"""Each mark's name and style."""
_KEY = sentences(
    t("A move is judged only by what its player could know."),
    t("A margin is the points that you win, or minus your share of the winner’s."),
    t("A ± is a 95% interval."),
)
_MOMENTS = 2


def show_review(screen: Screen, match: Match, reviews: Sequence[RoundReview]) -> None:
    """The moments that mattered most, and then each round with its other mistakes."""
    screen.say(t("Review of {name}", name=display.introduced(reviews[0].player)), style="bold")
    screen.say(review_text.in_sum(reviews))
    mistakes = [(review, decision) for review in reviews for decision in review.mistakes]
    mistakes.sort(key=lambda mistake: -mistake[1].judgement.points_lost)
    if mistakes:
        screen.heading(t("Two moments mattered most.") if mistakes[1:] else t("One moment mattered."))
    moments = mistakes[:_MOMENTS]
    for (review, decision), retold in zip(moments, without_repeats(one for _, one in moments), strict=True):
        _show_mistake(screen, match, review, retold, review.number_of(decision))
    for review in reviews:
        told = [decision for at, decision in moments if at is review]
        _show_round(screen, match, review, told, is_alone=len(reviews) == 1)
    screen.say()
    if match.round.winner is None:
        screen.say(t("Round {number} is unfinished, so it is left out.", number=len(match.rounds)))
    if match.assisted:
        screen.say(display.HELPED)
    screen.say(_KEY, style="dim")


def _show_round(screen: Screen, match: Match, review: RoundReview, told: Sequence[Decision], *, is_alone: bool) -> None:
    rules, round_ = match.rules, match.rounds[review.number - 1]
    names = [owner.name for owner in match.owners_in(review.number - 1)]
    screen.heading(display.round_title(rules, review.number))
    screen.say(t("Dealt: {cards}", cards=display.symbols(round_.dealt.hands[review.seat])), indent=2)
    ending = tell(round_.history[-1], rules, names, display.addressed(names, review.seat))
    total = None if is_alone else review_text.in_sum([review])
    screen.say(review_text.on_the_deal(review.deal), sentences(ending, total), indent=2)
    for decision in review.decisions:
        if decision.judgement.is_marked and decision not in told:
            _show_mistake(screen, match, review, decision, review.number_of(decision))


def _show_mistake(screen: Screen, match: Match, review: RoundReview, decision: Decision, number: int) -> None:
    judgement, rules = decision.judgement, match.rules
    assert judgement.rival
    verdict, style = _VERDICTS[judgement.verdict]
    place = t("Round {round}, decision {number}", round=review.number, number=number)
    screen.say()
    screen.say(t("{place}: {verdict}", place=place, verdict=verdict), style=style, indent=2)
    hand = match.rounds[review.number - 1].rewind(decision.after_moves).hands[review.seat]
    played, better = (display.move_name(worth.move, rules) for worth in (judgement.played, judgement.rival))
    screen.say(
        t("Holding: {cards}", cards=display.symbols(hand)),
        t("Played: {played}. Better: {better}.", played=played, better=better),
        judgement.why,
        sentences(review_text.on_the_move(judgement), decision.why_then),
        indent=4,
    )
    for move, worth in ((played, judgement.played), (better, judgement.rival)):
        margin = review_text.figure(worth.margin, exact=judgement.exact)
        figures = t("{move}: goes out {chance:.0%}, margin {margin}", move=move, chance=worth.win_chance, margin=margin)
        screen.say(figures, style="dim", indent=4)
    if hindsight := review_text.with_hindsight(decision):
        screen.say(hindsight, style="dim", indent=4)
