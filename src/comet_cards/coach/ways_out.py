"""Going out by force: leads that empty a hand wherever the unseen cards lie, and whatever the others do."""

from dataclasses import replace

from comet_cards.game import COMET, Card, Move, View
from comet_cards.game.outlook import run_from


def way_out(view: View, move: Move) -> tuple[Card, ...] | None:
    """The leads that are sure to take the seat out after `move`, or None if this simple search finds none."""
    if move.card is None:
        return None
    rest = tuple(card for card in view.hand if card != move.card)
    if len(rest) <= (move.card == COMET):
        return rest
    if any(needed for pile, needed in enumerate(view.needed) if pile != move.pile):
        return None
    leads, ahead = [], _with_the_lead_kept(view, move.card)
    while ahead and ahead.hand:
        sure = {card: after for card in ahead.hand if (after := _with_the_lead_kept(ahead, card))}
        if not sure:
            return None
        leads.append(min(sure, key=lambda card: (card == COMET, len(sure[card].hand))))
        ahead = sure[leads[-1]]
    return tuple(leads) if ahead else None


def fewest_cards(view: View) -> int:
    """The size of the shortest hand among the other seats."""
    return min(size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)


def _with_the_lead_kept(view: View, card: Card) -> View | None:
    """The hand, the gone cards and the least hand sizes after `card`'s run, if the seat must then lead or be out."""
    cards: tuple[Card, ...] = (card,)
    if card != COMET:
        run = run_from(view, card)
        if not run.regains_lead and len(run.own) < len(view.hand):
            return None
        cards = run.cards[: run.cards.index(run.own[-1]) + 1]
    others = sum(laid not in view.hand for laid in cards)
    others_take_turns = len(cards) > 1 and (others > 0 or not view.rules.runs)
    if (len(cards) > 1 and view.rules.sequences > 1) or (others_take_turns and COMET in view.unseen):
        return None
    if others and (view.stock_size or others >= fewest_cards(view)):
        return None
    return replace(
        view,
        hand=tuple(held for held in view.hand if held not in cards),
        gone=view.gone + cards,
        hand_sizes=tuple(size - others for size in view.hand_sizes),
    )
