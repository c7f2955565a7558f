"""A review as JSON."""

from collections.abc import Sequence
from typing import Any

from comet_cards.coach.review import Decision, RoundReview
from comet_cards.coach.values import Worth
from comet_cards.engine.intervals import Estimate
from comet_cards.game import Match
from comet_cards.game.text import sentences


def report(match: Match, reviews: Sequence[RoundReview]) -> dict[str, Any]:
    """What `comet review --json` prints. docs/programmers/coach.md describes it."""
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
        "lesser": judgement.lesser and _worth(judgement.lesser),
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
