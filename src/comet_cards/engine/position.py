"""The rules again, for kernels. Tests hold this file to `game/round.py` move by move.

A position is a tuple of integers: it lives in registers, an assignment copies it, and `play` returns a new one.
A move is one bit, and the legal moves are a mask, so a playout under any policy is:

    while position.winner == NOBODY:
        rng, move = pick(rng, legal(position))
        position = play(position, move)
"""

from typing import NamedTuple

from comet_cards.engine.bits import COMET_BIT, FOLLOWERS, index_of, pips
from comet_cards.engine.jit import inline

NOBODY = -1
FOLLOWING = -1

# Any other move is its card's bit: a lead goes on the pile being led, a next card on the pile that needs it, and the
# Comet on the first.
COMET_ON_SECOND = 1 << 61
"""The Comet on the second pile, when it is not a lead."""
COMET_MOVES = COMET_BIT | COMET_ON_SECOND
PASS_BIT = 1 << 62

_TEN_CARDS = (1 << 60) - 1


class House(NamedTuple):
    """The house rules that bear on a round. `runs` is 0 or 1."""

    players: int
    sequences: int
    runs: int
    comet_points: int


class Hands(NamedTuple):
    """The cards in all hands, and for each the three binary digits of its holder's seat."""

    held: int
    ones: int
    twos: int
    fours: int


class Stock(NamedTuple):
    """The stock's mask, and its order from the top: six bits for each card's place in a mask, ten cards a word."""

    cards: int
    upper: int
    lower: int


class Position(NamedTuple):
    house: House
    hands: Hands
    stock: Stock
    first_top: int
    """The top card of the first pile, or 0 if it is not started."""
    second_top: int
    turn: int
    lead_pile: int
    """The pile on which the seat to move must lead, or FOLLOWING."""
    winner: int
    """NOBODY until the round is over."""


NO_HANDS = Hands(0, 0, 0, 0)
NO_STOCK = Stock(0, 0, 0)


@inline
def hand(hands: Hands, seat: int) -> int:
    return (
        hands.held
        & (hands.ones ^ ((seat & 1) - 1))
        & (hands.twos ^ (((seat >> 1) & 1) - 1))
        & (hands.fours ^ ((seat >> 2) - 1))
    )


@inline
def holder(hands: Hands, card: int) -> int:
    """The seat that holds a card, which must be held."""
    return ((hands.ones & card) != 0) + 2 * ((hands.twos & card) != 0) + 4 * ((hands.fours & card) != 0)


@inline
def give(hands: Hands, seat: int, cards: int) -> Hands:
    """The hands with `cards` in that of `seat`, wherever they were before."""
    return Hands(
        hands.held | cards,
        (hands.ones & ~cards) | (cards & -(seat & 1)),
        (hands.twos & ~cards) | (cards & -((seat >> 1) & 1)),
        (hands.fours & ~cards) | (cards & -(seat >> 2)),
    )


@inline
def stacked(stock: Stock, card: int) -> Stock:
    """The stock with one more card on top."""
    upper = ((stock.upper << 6) | index_of(card)) & _TEN_CARDS
    return Stock(stock.cards | card, upper, ((stock.lower << 6) | (stock.upper >> 54)) & _TEN_CARDS)


@inline
def draw(stock: Stock) -> tuple[Stock, int]:
    """The rest of the stock, and its top card, or 0 if it is empty."""
    card = (1 << (stock.upper & 63)) & stock.cards
    return Stock(stock.cards ^ card, (stock.upper >> 6) | ((stock.lower & 63) << 54), stock.lower >> 6), card


@inline
def begin(house: House, hands: Hands, stock: Stock, starter: int) -> Position:
    return Position(house, hands, stock, 0, 0, starter, 0, NOBODY)


@inline
def with_cards(position: Position, hands: Hands, stock: Stock) -> Position:
    """The same piles and turn, with other hands and another stock."""
    house, _, _, first, second, turn, lead_pile, winner = position
    return Position(house, hands, stock, first, second, turn, lead_pile, winner)


@inline
def following(tops: int) -> int:
    """The next card of each of `tops` that has one, be it held or not."""
    return (tops << 1) & FOLLOWERS


@inline
def left_of(seat: int, players: int) -> int:
    return seat + 1 if seat + 1 < players else 0


@inline
def legal(position: Position) -> int:
    """The mask of the moves that the seat to move may make. It is empty once the round is over."""
    own = hand(position.hands, position.turn)
    if position.lead_pile != FOLLOWING or position.winner != NOBODY:
        return own
    follows = own & following(position.first_top | position.second_top)
    comets = own & COMET_BIT
    if comets and position.house.sequences == 2:
        comets |= COMET_ON_SECOND
    return comets | (follows if follows else PASS_BIT)


@inline
def pile_of(position: Position, move: int) -> int:
    """The pile on which a legal move lays its card."""
    if position.lead_pile != FOLLOWING:
        return position.lead_pile
    return 1 if move & (COMET_ON_SECOND | following(position.second_top)) else 0


@inline
def play(position: Position, move: int) -> Position:
    """The position after a move, which must be legal."""
    house, hands, stock, first, second, seat, _, _ = position
    left = left_of(seat, house.players)
    if move == PASS_BIT:
        if stock.cards:
            stock, drawn = draw(stock)
            hands = give(hands, seat, drawn)
        return Position(house, hands, stock, first, second, left, FOLLOWING, NOBODY)

    card = COMET_BIT if move == COMET_ON_SECOND else move
    pile = pile_of(position, move)
    first, second = (first, card) if pile else (card, second)
    hands = Hands(hands.held ^ card, hands.ones, hands.twos, hands.fours)
    own = hand(hands, seat)
    turn, lead_pile, winner = seat, FOLLOWING, NOBODY

    if not own:
        winner = seat
    elif card == COMET_BIT:
        lead_pile = pile
    elif not following(first | second) & hands.held:
        first, second, lead_pile = 0, 0, 0
    elif house.sequences == 2 and not second:
        turn, lead_pile = left, 1
    elif not (house.runs and following(card) & own):
        turn = left
    return Position(house, hands, stock, first, second, turn, lead_pile, winner)


@inline
def points(position: Position) -> int:
    """What the cards in all hands count: at the end of a round, the winner's score."""
    return pips(position.hands.held, position.house.comet_points)


@inline
def margin(position: Position, seat: int) -> float:
    """A seat's zero-sum share of a round that is over."""
    return points(position) / (1 if seat == position.winner else 1 - position.house.players)
