"""What a lesson sees in a position, in the lesson's own words. Each sentence is a fact that the seat can count."""

from comet_cards.bots.lessons import losing_runs
from comet_cards.coach.ideas import Idea
from comet_cards.game import COMET, PASS, Card, Move, View
from comet_cards.game.outlook import run_from
from comet_cards.game.text import t, tn


def cause(idea: Idea, view: View, better: Move, worse: Move) -> str:
    """Why the lesson of `idea`, which is the one that `ideas.idea_shown` gives, prefers `better` to `worse`."""
    if idea.key == "time-the-comet":
        return _comet_is_due(view) if better.card == COMET else _comet_is_early(view)
    assert better.card and worse.card  # noqa: PT018  Only the Comet is ever a choice beside a pass.
    match idea.key:
        case "follow-the-run":
            return t(
                "The run from the {card} counts {points} for you, and that from the {other_card} counts {other}.",
                card=better.card.symbol,
                points=run_count(view, better.card),
                other_card=worse.card.symbol,
                other=run_count(view, worse.card),
            )
        case "make-a-stopper":
            return t("The {card} makes a stopper that another player’s lead can reach.", card=better.card.symbol)
        case "give-none-away":
            return t("The {card} gives a stopper away: the card just below it is not yours.", card=worse.card.symbol)
        case "keep-the-lead":
            return tn(
                "You have {count} losing run, so the finish has begun.",
                "You have {count} losing runs, so the finish has begun.",
                losing_runs(view),
            )


def exception_to(idea: Idea) -> str:
    return t("This is an exception to the lesson “{name}”.", name=idea.name)


def _comet_is_due(view: View) -> str:
    if len(view.hand) <= 2:
        return t("The Comet takes you out now.")
    return tn(
        "It is time for the Comet, with {count} losing run in your hand.",
        "It is time for the Comet, with {count} losing runs in your hand.",
        losing_runs(view),
    )


def _comet_is_early(view: View) -> str:
    if PASS not in view.legal_moves:
        return t("It is too soon for the Comet while you can lead or follow.")
    return tn(
        "It is too soon for the Comet, with {count} losing run in your hand.",
        "It is too soon for the Comet, with {count} losing runs in your hand.",
        losing_runs(view),
    )


def run_count(view: View, lead: Card) -> str:
    """The seat's own cards in the run, less the others."""
    run = run_from(view, lead)
    return str(2 * len(run.own) - len(run.cards)).replace("-", "−")
