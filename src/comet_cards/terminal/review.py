"""A review in words, with a chart of each round."""

from collections.abc import Sequence

from comet_cards.coach import review_text
from comet_cards.coach.review import Decision, RoundReview
from comet_cards.game import Match
from comet_cards.game.narration import tell
from comet_cards.game.text import sentences, t, tc
from comet_cards.terminal import display
from comet_cards.terminal.screen import Screen

_VERDICTS = {
    "inaccuracy": (tc("verdict", "Inaccuracy"), "!", "yellow"),
    "mistake": (tc("verdict", "Mistake"), "?", "bold yellow"),
    "blunder": (tc("verdict", "Blunder"), "X", "bold red"),
}
"""Each mark's name, its sign under the chart, and its style."""
_KEY = t(
    "A margin is the points that you win, or minus your share of the winner’s. A chart follows it from the deal to "
    "the result, over ! for an inaccuracy, ? for a mistake and X for a blunder. A ± is a 95% interval."
)
_MOMENTS = 2
_ROWS = 6
_LABEL = 6


def show_review(screen: Screen, match: Match, reviews: Sequence[RoundReview]) -> None:
    """The moments that mattered most, and then each round with its chart, its other mistakes and the figures."""
    screen.say(t("Review of {name}", name=display.introduced(reviews[0].player)), style="bold")
    screen.say(review_text.in_sum(reviews))
    mistakes = [(review, decision) for review in reviews for decision in review.mistakes]
    mistakes.sort(key=lambda mistake: -mistake[1].judgement.points_lost)
    if mistakes:
        screen.heading(t("Two moments mattered most.") if mistakes[1:] else t("One moment mattered."))
    for review, decision in mistakes[:_MOMENTS]:
        _show_title(screen, review, decision)
        _show_reason(screen, match, review, decision)
    for review in reviews:
        _show_round(screen, match, review, told=[decision for at, decision in mistakes[:_MOMENTS] if at is review])
    screen.say()
    if match.round.winner is None:
        screen.say(t("Round {number} is unfinished, so it is left out.", number=len(match.rounds)))
    if match.assisted:
        screen.say(display.HELPED)
    screen.say(sentences(t("A move is judged only by what its player could know."), _KEY), style="dim")


def _show_round(screen: Screen, match: Match, review: RoundReview, told: Sequence[Decision]) -> None:
    rules, round_ = match.rules, match.rounds[review.number - 1]
    names = [owner.name for owner in match.owners_in(review.number - 1)]
    screen.heading(display.round_title(rules, review.number))
    screen.say(t("Dealt: {cards}", cards=display.symbols(round_.dealt.hands[review.seat])), indent=2)
    ending = tell(round_.history[-1], rules, names, review.seat)
    screen.say(review_text.on_the_deal(review.deal), sentences(ending, review_text.in_sum([review])), indent=2)
    screen.say()
    for row in chart(review, screen.width - _LABEL - 2):
        screen.say_whole(row)
    for decision in review.decisions:
        if decision.judgement.is_marked:
            _show_title(screen, review, decision)
            if decision not in told:
                _show_reason(screen, match, review, decision)
            _show_figures(screen, decision)


def _show_title(screen: Screen, review: RoundReview, decision: Decision) -> None:
    verdict, _, style = _VERDICTS[decision.judgement.verdict]
    place = t("Round {round}, move {number}", round=review.number, number=decision.after_moves + 1)
    screen.say()
    screen.say(t("{place}: {verdict}", place=place, verdict=verdict), style=style, indent=2)


def _show_reason(screen: Screen, match: Match, review: RoundReview, decision: Decision) -> None:
    judgement, rules = decision.judgement, match.rules
    hand = match.rounds[review.number - 1].rewind(decision.after_moves).hands[review.seat]
    played, better = display.move_name(judgement.played.move, rules), display.move_name(decision.better_line[0], rules)
    screen.say(
        t("Holding: {cards}", cards=display.symbols(hand)),
        t("Played: {played}. Better: {better}.", played=played, better=better),
        judgement.why,
        sentences(review_text.on_the_move(judgement), decision.why_then),
        indent=4,
    )


def _show_figures(screen: Screen, decision: Decision) -> None:
    judgement = decision.judgement
    assert judgement.rival
    played, better = (
        review_text.figure(one.margin, exact=judgement.exact) for one in (judgement.played, judgement.rival)
    )
    margins = t(
        "Margin to be expected: {played} as played, {better} with the better move.", played=played, better=better
    )
    screen.say(sentences(margins, review_text.with_hindsight(decision)), style="dim", indent=4)


def chart(review: RoundReview, width: int) -> list[str]:
    """Bars up and down from zero in plain ASCII, a column to a move or to a few, with the marks underneath."""
    last = review.swings[-1].after_moves
    width = min(width, last + 1)

    def column(moves: int) -> int:
        return moves * (width - 1) // last

    known = {column(swing.after_moves): swing.margin.mean for swing in review.swings}
    values: list[float] = []
    for at in range(width):
        values.append(known[at] if at in known else values[-1])
    top, bottom = max(0, *values), min(0, *values)
    step = max(1, -int(-(top - bottom) // _ROWS))
    heights = [round(value / step) for value in values]
    rows = []
    for level in range(max(0, *heights), min(0, *heights) - 1, -1):
        bars = "".join("-" if not level else "#" if height / level >= 1 else " " for height in heights)
        rows.append(f"{review_text.signed(level * step):>{_LABEL}} |{bars}".rstrip())
    signs = {column(one.after_moves + 1): _VERDICTS[one.judgement.verdict][1] for one in reversed(review.mistakes)}
    marks = "".join(signs.get(at, " ") for at in range(width)).rstrip()
    return [*rows, " " * (_LABEL + 2) + marks] if marks else rows
