"""Why one move is better than another, from the seat's view alone. A reason names only cards in its hand.

Each finder looks for one kind of difference, and gives nothing unless the playouts show that it explains the gap.
`benchmarks/reasons.py` checks every sentence with the referee.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from comet_cards.coach import claims
from comet_cards.coach.move_pair import CLEARLY_MORE_OFTEN, Both, MovePair
from comet_cards.coach.values import ALLOWANCE, Appraisal, Playout
from comet_cards.coach.ways_out import fewest_cards, way_out
from comet_cards.game import COMET, Card, Move, View
from comet_cards.game.outlook import run_from
from comet_cards.game.scoring import hand_points
from comet_cards.game.text import sentences, t, tn

NEARLY_OUT = 2
"""A hand of so many cards, or fewer, is a threat."""
_CLEARLY_MORE_POINTS, _CLEARLY_MORE_CARDS = 3, 0.75


class Reason(NamedTuple):
    kind: str
    text: str


def contrast(view: View, better: Move, worse: Move, *, exact: bool) -> Reason:
    """What differs between two moves. With `exact`, that is with best play on both sides."""
    moves = MovePair(view, better, worse, exact=exact)
    # A sure way out that the playouts fail to find would make their account of the worse move false.
    if moves.goes_out.worse == 1 or way_out(view, worse) is None:
        for kind, find in _FINDERS.items():
            if text := find(moves):
                return Reason(kind, text)
    return Reason("nothing simple", t("Nothing simple explains the gap: it shows only when the round is played out."))


def praise(view: View, best: Move, values: Appraisal) -> str:
    """Why to make the best move: how it differs from the next best of those that are clearly worse."""
    allowance = 0 if values.exact else ALLOWANCE
    worse = next((move for move in values.ranked if values.estimate(best, move).low > allowance), None)
    if worse:
        return contrast(view, best, worse, exact=values.exact).text
    if (leads := way_out(view, best)) is not None:
        return claims.way_out(claims.after(best, view.rules), leads)
    return t("There is little to choose between your moves.") if view.legal_moves[1:] else t("It is your only move.")


def _way_out(moves: MovePair) -> str | None:
    leads = way_out(moves.view, moves.better)
    if leads is None or moves.goes_out.worse == 1 or not moves.explained_by(lambda _, worse: not worse.goes_out):
        return None
    better, worse = _names(moves)
    return sentences(claims.way_out(better, leads), claims.goes_out(worse, moves.goes_out.worse))


def _comet_too_soon(moves: MovePair) -> str | None:
    if moves.worse.card != COMET or moves.better.card == COMET:
        return None
    cause = tn(
        "It is too soon for the Comet, with {count} other card to shed.",
        "It is too soon for the Comet, with {count} other cards to shed.",
        len(moves.view.hand) - 1,
    )
    return _told(moves, claims.goes_out, moves.gain(lambda playout: playout.goes_out), cause)


def _opponent_nearly_out(moves: MovePair) -> str | None:
    if (fewest := fewest_cards(moves.view)) > NEARLY_OUT:
        return None
    cause = tn("An opponent is down to {count} card.", "An opponent is down to {count} cards.", fewest)
    return _told(moves, claims.shut_out, moves.risk(_is_shut_out), cause)


def _comet_caught(moves: MovePair) -> str | None:
    return _caught(moves, COMET) if COMET in moves.view.hand else None


def _stopper_made(moves: MovePair) -> str | None:
    card = _card_below(moves.view, moves.better)
    if card is None or _card_below(moves.view, moves.worse):
        return None

    def is_used(playout: Playout) -> bool:
        return card in playout.led or card in playout.won_lead

    if moves.mean(is_used).better < CLEARLY_MORE_OFTEN or not moves.explained_by(lambda better, _: is_used(better)):
        return None
    better, worse = _names(moves)
    return sentences(
        t("After {move}, your {card} is a stopper: nothing can follow it any more.", move=better, card=card.symbol),
        t("After {move}, you get no new stopper.", move=worse),
    )


def _stopper_spent(moves: MovePair) -> str | None:
    card = moves.worse.card
    if card is None or not _is_stopper(moves.view, card) or moves.view.lead_pile is None:
        return None
    if not (chances := moves.gain(lambda playout: card in playout.won_lead)):
        return None
    better, worse = _names(moves)
    spent = t("After {move}, that stopper is spent on a lead that you already had.", move=worse)
    return sentences(claims.wins_lead(better, chances.better, card), spent)


def _card_stranded(moves: MovePair) -> str | None:
    view, card = moves.view, moves.better.card
    if card is None or card == COMET or card in (*view.needed, *(other.next for other in view.hand + view.unseen)):
        return None
    return _caught(moves, card, t("No run can reach your {card}, so it can only be led.", card=card.symbol))


def _stopper_not_led(moves: MovePair) -> str | None:
    card = moves.better.card
    if card is None or not _is_stopper(moves.view, card):
        return None
    return _caught(moves, card, t("Your {card} is a stopper: nothing can follow it.", card=card.symbol))


def _next_lead(moves: MovePair) -> str | None:
    return _told(moves, claims.leads_next, moves.gain(lambda playout: playout.leads_next))


def _cards_shed(moves: MovePair) -> str | None:
    shed = moves.mean(lambda playout: len(playout.shed))
    is_clear = shed.better - shed.worse >= _CLEARLY_MORE_CARDS and round(shed.better) > round(shed.worse)
    explains = is_clear and moves.explained_by(lambda better, worse: len(better.shed) > len(worse.shed))
    return _told(moves, claims.sheds, shed) if explains else None


def _shut_out(moves: MovePair) -> str | None:
    return _told(moves, claims.shut_out, moves.risk(_is_shut_out))


def _points_scored(moves: MovePair) -> str | None:
    if min(moves.goes_out) < 0.5 or not moves.explained_by(lambda better, worse: better.goes_out and worse.goes_out):
        return None
    won = moves.mean(lambda playout: max(playout.margin, 0))
    points = Both(won.better / moves.goes_out.better, won.worse / moves.goes_out.worse)
    is_clear = points.better - points.worse >= (1 if moves.exact else _CLEARLY_MORE_POINTS)
    return _told(moves, partial(claims.scores, exact=moves.exact), points) if is_clear else None


def _points_caught(moves: MovePair) -> str | None:
    if max(moves.goes_out) > 0.5 or not moves.explained_by(lambda better, worse: bool(better.left and worse.left)):
        return None
    held = moves.mean(lambda playout: hand_points(playout.left, moves.view.rules))
    points = Both(held.better / (1 - moves.goes_out.better), held.worse / (1 - moves.goes_out.worse))
    is_clear = points.worse - points.better >= (1 if moves.exact else _CLEARLY_MORE_POINTS)
    return _told(moves, partial(claims.caught_holding, exact=moves.exact), points) if is_clear else None


def _chance_to_go_out(moves: MovePair) -> str | None:
    chances = moves.gain(lambda playout: playout.goes_out)
    return _told(moves, claims.goes_out, chances, t("Nothing simple explains the gap."))


_FINDERS: dict[str, Callable[[MovePair], str | None]] = {
    "way out": _way_out,
    "Comet too soon": _comet_too_soon,
    "opponent nearly out": _opponent_nearly_out,
    "caught with the Comet": _comet_caught,
    "stopper spent": _stopper_spent,
    "stopper made": _stopper_made,
    "card stranded": _card_stranded,
    "stopper not led": _stopper_not_led,
    "next lead": _next_lead,
    "cards shed": _cards_shed,
    "shut out": _shut_out,
    "points scored": _points_scored,
    "points caught": _points_caught,
    "chance to go out": _chance_to_go_out,
}
"""The most telling first."""


def _told(
    moves: MovePair, claim: Callable[[str, float], str], figures: Both | None, cause: str | None = None
) -> str | None:
    return sentences(cause, *map(claim, _names(moves), figures)) if figures else None


def _caught(moves: MovePair, card: Card, cause: str | None = None) -> str | None:
    if not (chances := moves.risk(lambda playout: card in playout.left)):
        return None
    better, worse = _names(moves)
    rid = t("After {move}, you are rid of that card.", move=better) if card == moves.better.card else None
    first = rid or claims.caught_with(better, chances.better, card)
    return sentences(cause, first, claims.caught_with(worse, chances.worse, card))


def _names(moves: MovePair) -> tuple[str, str]:
    return claims.after(moves.better, moves.view.rules), claims.after(moves.worse, moves.view.rules)


def _is_shut_out(playout: Playout) -> bool:
    return not (playout.goes_out or playout.led)


def _is_stopper(view: View, card: Card) -> bool:
    return card != COMET and len(run_from(view, card).cards) == 1


def _card_below(view: View, move: Move) -> Card | None:
    return next((card for card in view.hand if move.card and card.next == move.card), None)
