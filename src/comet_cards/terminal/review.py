"""A review, in words with a chart of each round, or as JSON."""

from collections.abc import Sequence
from typing import Any

from comet_cards.coach import review_text
from comet_cards.coach.judging import Worth
from comet_cards.coach.review import Decision, RoundReview, owner_in
from comet_cards.engine.intervals import Estimate
from comet_cards.game import Match, Rules
from comet_cards.game.narration import counted, tell
from comet_cards.game.text import sentences
from comet_cards.terminal import display
from comet_cards.terminal.screen import Screen

_SIGNS = {"inaccuracy": "!", "mistake": "?", "blunder": "X"}
_STYLES = {"inaccuracy": "yellow", "mistake": "bold yellow", "blunder": "bold red"}
_ROWS = 6
_LABEL = 6


def show_review(screen: Screen, match: Match, reviews: Sequence[RoundReview]) -> None:
    name = reviews[0].player.name
    screen.say(f"Review of {display.introduced(reviews[0].player)}", style="bold")
    screen.say(
        f"Each move is judged by what {name} could know then. A chart follows the margin to be expected, from the "
        "deal to the result. Under it, ! is an inaccuracy, ? a mistake and X a blunder. A ± is a 95% interval.",
        style="dim",
    )
    for review in reviews:
        _show_round(screen, match, review)
    screen.heading(f"{name}, over {counted(len(reviews), 'round')}")
    screen.say(review_text.in_sum(reviews), style="bold")
    if match.round.winner is None:
        screen.say(f"Round {len(match.rounds)} is unfinished, so it is left out.")
    if match.assisted:
        screen.say(display.HELPED)


def _show_round(screen: Screen, match: Match, review: RoundReview) -> None:
    rules, round_ = match.rules, match.rounds[review.number - 1]
    names = [owner_in(match, review.number - 1, seat).name for seat in range(rules.players)]
    you = names.index("You") if "You" in names else None
    screen.heading(f"{display.round_title(rules, review.number)}: {tell(round_.history[-1], rules, names, you)}")
    screen.say(f"Dealt: {display.symbols(round_.dealt.hands[review.seat])}", indent=2)
    screen.say(review_text.on_the_deal(review.deal, rules), indent=2)
    screen.say()
    for row in chart(review, screen.width - _LABEL - 2):
        screen.say_whole(row)
    screen.say()
    for decision in review.decisions:
        if decision.judgement.is_marked:
            hand = round_.rewind(decision.after_moves).hands[review.seat]
            title = f"Move {decision.after_moves + 1}, {decision.judgement.verdict}, holding {display.symbols(hand)}"
            screen.say(title, style=_STYLES[decision.judgement.verdict], indent=2)
            _show_remarks(screen, decision, rules)
    screen.say(review_text.in_sum([review]), indent=2)


def _show_remarks(screen: Screen, decision: Decision, rules: Rules) -> None:
    screen.say(f"{review_text.on_the_move(decision.judgement, rules)} {decision.judgement.why}", indent=4)
    if hindsight := review_text.with_hindsight(decision, rules):
        screen.say(hindsight, style="dim", indent=4)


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
    worst_last = sorted(review.decisions, key=lambda decision: decision.judgement.points_lost)
    signs = {column(decision.after_moves + 1): _SIGNS.get(decision.judgement.verdict, " ") for decision in worst_last}
    marks = "".join(signs.get(at, " ") for at in range(width)).rstrip()
    return [*rows, " " * (_LABEL + 2) + marks] if marks else rows


def report(match: Match, reviews: Sequence[RoundReview]) -> dict[str, Any]:
    """What `comet review --json` prints. docs/players/coach.md describes it."""
    return {
        "name": reviews[0].player.name,
        "seat": reviews[0].seat,
        "assisted": match.assisted,
        "decisions": sum(len(review.decisions) for review in reviews),
        "points_lost": round(sum(review.points_lost for review in reviews), 2),
        "rounds": [
            {
                "round": review.number,
                "deal": {
                    "margin": _estimate(review.deal.margin),
                    "win_chance": review.deal.win_chance,
                    "exact": review.deal.exact,
                },
                "decisions": [_decision(decision) for decision in review.decisions],
                "points_lost": round(review.points_lost, 2),
                "swings": [{"after_moves": at.after_moves, "margin": _estimate(at.margin)} for at in review.swings],
            }
            for review in reviews
        ],
    }


def _decision(decision: Decision) -> dict[str, Any]:
    judgement, seen = decision.judgement, decision.hindsight
    return {
        "after_moves": decision.after_moves,
        "verdict": judgement.verdict,
        "exact": judgement.exact,
        "played": _worth(judgement.played),
        "rival": judgement.rival and _worth(judgement.rival),
        "gap": _estimate(judgement.gap),
        "points_lost": round(judgement.points_lost, 2),
        "why": sentences(judgement.why, decision.why_then),
        "counted_at": decision.counted_at,
        "better_line": [str(move) for move in decision.better_line],
        "hindsight": seen and {"played": round(seen.played, 2), "rival": round(seen.rival, 2)},
    }


def _worth(worth: Worth) -> dict[str, Any]:
    return {"move": str(worth.move), "margin": _estimate(worth.margin), "win_chance": round(worth.win_chance, 4)}


def _estimate(estimate: Estimate) -> dict[str, float]:
    return {"mean": round(estimate.mean, 2), "low": round(estimate.low, 2), "high": round(estimate.high, 2)}
