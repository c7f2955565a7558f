"""Which moves are made for a person without asking, in the terminal and at a live table alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from comet_cards.bots.lessons import losing_runs
from comet_cards.game import COMET, PASS, Card, Move, Passed, View
from comet_cards.table.closed_stack import shown

CometPlan = Literal["ask", "save", "play"]
PilePlan = Literal[0, 1, "ask"]

COMET_MOMENTS = 3


@dataclass(frozen=True, slots=True)
class Plan:
    """What a person has settled in advance."""

    comet: CometPlan = "ask"
    pile: PilePlan = "ask"
    """The pile to take when both are open to them."""
    autoplay: bool = True
    """Whether a card that they must play goes down by itself, even when nobody is watching."""
    moments: bool = False
    """Whether they are asked about the Comet only at its moments, and not on every turn."""
    declined: int = 0
    """How many of those moments they have let go by in this round."""


def automatic_move(view: View, plan: Plan, *, private: bool) -> Move | None:
    """The move that the seat on turn makes unasked, or None if it has to be asked.

    `private` means alone with bots. Among people a question would show who holds the Comet, so none is asked about it.
    """
    following = view.lead_pile is None
    may_ask = private and following and plan.comet == "ask" and COMET in view.hand
    if may_ask and (not plan.moments or is_comet_moment(view, plan.declined)):
        return None
    moves = planned_moves(view, plan.comet)
    if len(moves) > 1:
        return moves[plan.pile] if following and not private and plan.pile != "ask" else None
    wants_a_tap = private and not plan.autoplay and moves[0].card not in (None, COMET)
    return None if wants_a_tap else moves[0]


def is_comet_moment(view: View, declined: int) -> bool:
    """Whether the Comet's holder should be asked before passing: their own finish is near, or another player's is.

    Each moment that was `declined` makes the next one rarer: the hand must have changed, or the danger grown.
    """
    if declined >= COMET_MOMENTS or PASS not in view.legal_moves:
        return False
    own_last = next((event for event in reversed(view.history) if event.seat == view.seat), None)
    is_news = not declined or not isinstance(own_last, Passed)
    shortest = min(size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)
    return shortest <= COMET_MOMENTS - declined or (is_news and losing_runs(shown(view)) <= 1)


def planned_moves(view: View, comet: CometPlan) -> tuple[Move, ...]:
    """The legal moves that are left once the plan for the Comet has been followed. No plan chooses a lead."""
    if view.lead_pile is not None:
        return view.legal_moves
    comets = tuple(move for move in view.legal_moves if move.card == COMET)
    if comet_goes_out(view.hand):
        return comets[:1]  # The pile on which a round ends is no choice.
    return comets if comets and comet == "play" else tuple(move for move in view.legal_moves if move.card != COMET)


def plan_after(plan: Plan, hand: Sequence[Card]) -> Plan:
    """The plan of a seat whose move has left it with `hand`: the Comet is armed once it wins the round."""
    return replace(plan, comet="play") if comet_goes_out(hand) else plan


def comet_goes_out(hand: Sequence[Card]) -> bool:
    """Whether playing the Comet wins the round: it is the last card, or the last card is then led on top of it."""
    return len(hand) <= 2 and COMET in hand


def could_choose(view: View, *, comet_saved: bool = False) -> bool:
    """Whether the seat on turn may have a choice, for all that a spectator knows."""
    cards = view.hand_sizes[view.turn]
    if view.lead_pile is not None:
        return cards > 1
    both_piles = cards > 1 and sum(card is not None for card in view.needed) > 1
    return both_piles or not (comet_saved or COMET in view.gone)
