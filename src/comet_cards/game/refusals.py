"""Why a move is not legal, in words that rest on the player's own view."""

from comet_cards.game.cards import COMET, Card
from comet_cards.game.moves import Move
from comet_cards.game.text import Text, t
from comet_cards.game.view import View


def why_not(view: View, move: Move) -> Text:
    """The reason why `move` is not among the view's legal moves."""
    if view.winner is not None:
        return t("the round is over")
    if view.turn != view.seat:
        return t("it is not your turn")
    if move.card is None:
        return _why_no_pass(view)
    card = move.card.symbol
    if move.card not in view.hand:
        return t("you do not hold the Comet") if move.card == COMET else t("you do not hold the {card}", card=card)
    if move.pile not in range(view.rules.sequences):
        return t("there is only one pile") if view.rules.sequences == 1 else t("there are only two piles")
    if view.lead_pile is not None:
        return t("you must lead on the second pile") if view.lead_pile else t("you must lead on the first pile")
    if move.card == view.needed[0]:
        return t("the {card} goes on the first pile", card=card)
    if move.card in view.needed:
        return t("the {card} goes on the second pile", card=card)
    return _must_play(view) if _held(view) else _does_not_follow(view, card)


def _why_no_pass(view: View) -> Text:
    if view.lead_pile is not None:
        return t("it is your lead, so you must play a card")
    return _must_play(view) if _held(view) else t("a pass goes on no pile")


def _held(view: View) -> list[Card]:
    return [card for card in view.needed if card and card in view.hand]


def _must_play(view: View) -> Text:
    card, *others = (held.symbol for held in _held(view))
    if others and COMET in view.hand:
        return t(
            "you hold the {card} and the {other_card}, and must play one, or the Comet", card=card, other_card=others[0]
        )
    if others:
        return t("you hold the {card} and the {other_card}, and must play one", card=card, other_card=others[0])
    if COMET in view.hand:
        return t("you hold the {card} and must play it, or the Comet", card=card)
    return t("you hold the {card} and must play it", card=card)


def _does_not_follow(view: View, card: str) -> Text:
    first, *others = (needed.symbol for needed in view.needed if needed)
    need = t("the {card} or the {other_card} is needed", card=first, other_card=others[0]) if others else None
    need = need or t("the {card} is needed", card=first)
    if COMET in view.hand:
        return t("the {card} does not follow: {need}, so you must pass or play the Comet", card=card, need=need)
    return t("the {card} does not follow: {need}, so you must pass", card=card, need=need)
