"""Between the referee's objects, the kernel's positions and moves, and action numbers."""

from collections.abc import Sequence

from comet_cards.engine.actions import PASS_ACTION
from comet_cards.engine.bits import COMET_BIT, DECK, bit_of, card_of, mask_of, nth_bit, popcount
from comet_cards.engine.jit import inline
from comet_cards.engine.position import (
    COMET_ON_SECOND,
    FOLLOWING,
    NO_HANDS,
    NO_STOCK,
    NOBODY,
    PASS_BIT,
    House,
    Position,
    give,
    pile_of,
    stacked,
)
from comet_cards.game import COMET, PACK, PASS, Card, Move, Round, Rules, View

_PILE = len(PACK)


def house_of(rules: Rules) -> House:
    return House(rules.players, rules.sequences, int(rules.runs), rules.comet_points)


def position_of(round_: Round) -> Position:
    return determinize(round_, round_.hands, round_.stock)


def determinize(state: Round | View, hands: Sequence[Sequence[Card]], stock: Sequence[Card] = ()) -> Position:
    """The piles and turn of a round or a view, with the given hands, and the given stock with its top card first."""
    held, pile = NO_HANDS, NO_STOCK
    for seat, cards in enumerate(hands):
        held = give(held, seat, mask_of(cards))
    for card in reversed(stock):
        pile = stacked(pile, bit_of(card))
    return Position(
        house_of(state.rules),
        held,
        pile,
        mask_of(state.tops[:1]),
        mask_of(state.tops[1:]),
        state.turn,
        FOLLOWING if state.lead_pile is None else state.lead_pile,
        NOBODY if state.winner is None else state.winner,
    )


def bit_of_move(move: Move, state: Round | View) -> int:
    """The kernel's form of a move that is legal in a round or a view."""
    if move.card is None:
        return PASS_BIT
    return COMET_ON_SECOND if move == Move(COMET, 1) and state.lead_pile is None else bit_of(move.card)


def move_of_bit(move: int, state: Round | View) -> Move:
    """The referee's form of a kernel's move that is legal in a round or a view."""
    if move in (PASS_BIT, COMET_ON_SECOND):
        return PASS if move == PASS_BIT else Move(COMET, 1)
    card = card_of(move)
    return Move(card, int(card in state.needed[1:]) if state.lead_pile is None else state.lead_pile)


@inline
def action_of_bit(position: Position, move: int) -> int:
    """The action number of a legal move."""
    if move == PASS_BIT:
        return PASS_ACTION
    card = COMET_BIT if move == COMET_ON_SECOND else move
    return popcount(DECK & (card - 1)) + _PILE * pile_of(position, move)


@inline
def bit_of_action(position: Position, action: int) -> int:
    """The move that an action number stands for, or 0 if it is out of range or names the wrong pile."""
    if not 0 <= action < PASS_ACTION:
        return PASS_BIT if action == PASS_ACTION else 0
    pile = 1 if action >= _PILE else 0
    move = nth_bit(DECK, action - _PILE * pile)
    if move == COMET_BIT and pile and position.lead_pile == FOLLOWING:
        move = COMET_ON_SECOND
    return move if pile == pile_of(position, move) else 0
