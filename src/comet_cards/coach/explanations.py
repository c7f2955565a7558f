"""One true sentence on what a move does. It names only cards that are in the seat's hand."""

from comet_cards.game import COMET, Card, Move, View
from comet_cards.game.narration import counted
from comet_cards.game.outlook import Run, run_from
from comet_cards.game.scoring import card_points, hand_points


def reason(view: View, move: Move) -> str:
    """Why the seat to move might make `move`."""
    if move.card and len(view.hand) == 1:
        return "It is your last card, and wins the round."
    if move.card == COMET:
        return _for_the_comet(view)
    if move.card is None:
        return _for_passing(view)
    run = run_from(view, move.card)
    clause = _stopping(view, move, move.card) if len(run.cards) == 1 else _running(view, run)
    saves = view.lead_pile is None and COMET in view.hand
    return f"You save the Comet: {clause}." if saves else f"{clause[0].upper()}{clause[1:]}."


def _for_the_comet(view: View) -> str:
    points = view.rules.comet_points
    if len(view.hand) == 2:
        return "The Comet and the card that you lead on it take you out."
    if view.lead_pile is not None:
        return f"The Comet sheds {points} points, and you still have the lead."
    return f"The Comet gives you the lead now, and its {points} points can no longer be caught in your hand."


def _for_passing(view: View) -> str:
    if COMET not in view.hand:
        return "You hold no card that can be played."
    ahead = [card for needed in view.needed if needed for card in run_from(view, needed).own]
    if ahead:
        return f"You save the Comet, and play can still come round to your {ahead[0].symbol}."
    return "You save the Comet, which can take the lead on any later turn of yours."


def _stopping(view: View, move: Move, card: Card) -> str:
    nothing_follows = f"no card can follow your {card.symbol}"
    if any(needed for pile, needed in enumerate(view.needed) if pile != move.pile):
        return f"{nothing_follows}, so it stops that pile"
    return f"{nothing_follows}, so you shed {counted(card_points(card, view.rules), 'point')} and lead next"


def _running(view: View, run: Run) -> str:
    first, last = run.own[0], run.own[-1]
    if len(run.own) == 1:
        points = counted(card_points(first, view.rules), "point")
        sequel = f"at most {counted(len(run.cards) - 1, 'card')} can follow it"
        if view.lead_pile is not None and not _may_be_reached(view, first):
            return f"no run can reach your {first.symbol}, so it can only be led, and {sequel}"
        return f"your {first.symbol} sheds {points}, and {sequel}"
    sheds = "every card that you hold" if len(run.own) == len(view.hand) else f"{len(run.own)} of your cards"
    if not run.regains_lead or len(run.own) == len(view.hand):
        return f"this run can shed {sheds}, worth {counted(hand_points(run.own, view.rules), 'point')}"
    if view.rules.sequences > 1:
        return f"this run can shed {sheds}, and its last card is your {last.symbol}"
    return f"this run can shed {sheds}, and if it gets to your {last.symbol}, you win the lead back"


def _may_be_reached(view: View, card: Card) -> bool:
    return card in view.needed or any(other.next == card for other in view.hand + view.unseen)
