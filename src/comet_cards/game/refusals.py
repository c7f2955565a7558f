"""Why a move is not legal, in words that rest on the player's own view."""

from comet_cards.game.cards import COMET, Card
from comet_cards.game.moves import Move
from comet_cards.game.view import View

_PILES = ("first", "second")


def why_not(view: View, move: Move) -> str:
    """The reason why `move` is not among the view's legal moves."""
    if view.winner is not None:
        return "the round is over"
    if view.turn != view.seat:
        return "it is not your turn"
    if move.card is None:
        return _why_no_pass(view)
    if move.card not in view.hand:
        return f"you do not hold the {move.card.symbol}"
    if move.pile not in range(view.rules.sequences):
        return "there is only one pile" if view.rules.sequences == 1 else "there are only two piles"
    if view.lead_pile is not None:
        return f"you must lead on the {_PILES[view.lead_pile]} pile"
    if move.card in view.needed:
        return f"the {move.card.symbol} goes on the {_PILES[view.needed.index(move.card)]} pile"
    if _held(view):
        return _must_play(view)
    needed = [card for card in view.needed if card]
    choice = "pass or play the Comet" if COMET in view.hand else "pass"
    return f"the {move.card.symbol} does not follow: {_either(needed)} is needed, so you must {choice}"


def _why_no_pass(view: View) -> str:
    if view.lead_pile is not None:
        return "it is your lead, so you must play a card"
    return _must_play(view) if _held(view) else "a pass goes on no pile"


def _held(view: View) -> list[Card]:
    return [card for card in view.needed if card and card in view.hand]


def _must_play(view: View) -> str:
    first, *second = _held(view)
    duty = f" and the {second[0].symbol}, and must play one" if second else " and must play it"
    return f"you hold the {first.symbol}{duty}{', or the Comet' if COMET in view.hand else ''}"


def _either(cards: list[Card]) -> str:
    return " or ".join(f"the {card.symbol}" for card in cards)
