"""Tables that play round after round. Each is a row of integers: a position, what it has shown, and generators."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comet_cards.engine.batch import layout
from comet_cards.engine.batch.layout import CARDS, SEATS
from comet_cards.engine.bits import DECK, below, lowest, popcount
from comet_cards.engine.convert import action_of_bit, bit_of_action
from comet_cards.engine.dealing import deal
from comet_cards.engine.jit import inline, kernel
from comet_cards.engine.position import (
    FOLLOWING,
    NOBODY,
    PASS_BIT,
    Hands,
    House,
    Position,
    Stock,
    following,
    hand,
    left_of,
    legal,
    margin,
    pile_of,
    play,
)

Integers = NDArray[np.int64]

# The columns of a row. Those before RNG hold the position.
RNG, OPPONENTS_RNG, STARTER, BLOCKED_ON, PASSED_ON = range(11, 16)
COLUMNS = PASSED_ON + SEATS


class Settings(NamedTuple):
    """What all tables share. The last three are 0 or 1."""

    house: House
    stock_size: int
    rotates: int
    zero_sum: int
    skips_forced: int


@inline
def position_in(row: Integers, house: House) -> Position:
    hands, stock = Hands(row[0], row[1], row[2], row[3]), Stock(row[4], row[5], row[6])
    return Position(house, hands, stock, row[7], row[8], row[9], row[10], NOBODY)


@inline
def store(row: Integers, position: Position) -> None:
    _, hands, stock, row[7], row[8], row[9], row[10], _ = position
    row[0], row[1], row[2], row[3] = hands
    row[4], row[5], row[6] = stock


@kernel
def deal_round(row: Integers, settings: Settings, rotates: int) -> None:
    rng, starter = below(row[RNG], settings.house.players)
    row[STARTER] = left_of(row[STARTER], settings.house.players) if rotates else starter
    row[RNG], position = deal(rng, settings.house, settings.stock_size, row[STARTER])
    store(row, position)
    for column in range(BLOCKED_ON, COLUMNS):
        row[column] = 0


@kernel
def start(tables: Integers, settings: Settings) -> None:
    """Cut and deal at every table. Only the generators need be filled in."""
    for n in range(len(tables)):
        deal_round(tables[n], settings, 0)


@kernel
def step(
    tables: Integers, settings: Settings, actions: Integers, rewards: NDArray[np.float32], done: NDArray[np.bool_]
) -> int:
    """Take an action at every table and give -1, or else change nothing and give the first where it is illegal.

    `rewards` and `done` must come in as zeros.
    """
    for n in range(len(tables)):
        position = position_in(tables[n], settings.house)
        if not bit_of_action(position, actions[n]) & legal(position):
            return n
    for n in range(len(tables)):
        row = tables[n]
        position = position_in(row, settings.house)
        move = bit_of_action(position, actions[n])
        while True:
            position = play_and_remember(row, position, move)
            move = legal(position)
            if not (settings.skips_forced and popcount(move) == 1):
                break
        if position.winner == NOBODY:
            store(row, position)
            continue
        for seat in range(settings.house.players):
            rewards[n, seat] = reward_of(position, seat, settings)
        done[n] = True
        deal_round(row, settings, settings.rotates)
    return -1


@inline
def reward_of(position: Position, seat: int, settings: Settings) -> float:
    """What a round that is over gives a seat."""
    return margin(position, seat) if settings.zero_sum or seat == position.winner else 0.0


@inline
def play_and_remember(row: Integers, position: Position, move: int) -> Position:
    after = play(position, move)
    first, second = position.first_top, position.second_top
    if move == PASS_BIT:
        row[PASSED_ON + position.turn] |= following(first | second)
    elif not after.first_top:
        kept = first if pile_of(position, move) else second
        row[BLOCKED_ON] |= following(kept | move)
    return after


@kernel
def observe(
    tables: Integers, house: House, observations: NDArray[np.int8], masks: NDArray[np.bool_], seats: Integers
) -> None:
    """What the seat to move at each table sees and may do. `observations` and `masks` must come in as zeros."""
    for n in range(len(tables)):
        position = position_in(tables[n], house)
        seats[n] = position.turn
        write_observation(observations[n], tables[n], position, position.turn)
        moves = legal(position)
        while moves:
            masks[n, action_of_bit(position, lowest(moves))] = True
            moves &= moves - 1


@inline
def write_observation(out: NDArray[np.int8], row: Integers, position: Position, seat: int) -> None:
    house, live = position.house, position.hands.held | position.stock.cards
    _mark(out, layout.HAND_AT, hand(position.hands, seat))
    _mark(out, layout.GONE_AT, DECK ^ live)
    _mark(out, layout.TOPS_AT, position.first_top)
    _mark(out, layout.TOPS_AT + CARDS, position.second_top)
    _mark(out, layout.NEEDED_AT, following(position.first_top) & live)
    _mark(out, layout.NEEDED_AT + CARDS, following(position.second_top) & live)
    _mark(out, layout.BLOCKED_ON_AT, row[BLOCKED_ON] & live)
    for place in range(house.players):
        _mark(out, layout.PASSED_ON_AT + CARDS * place, row[PASSED_ON + seat] & live)
        out[layout.HAND_SIZES_AT + place] = popcount(hand(position.hands, seat))
        out[layout.TURN_AT + place] = seat == position.turn and position.winner == NOBODY
        seat = left_of(seat, house.players)
    out[layout.STOCK_SIZE_AT] = popcount(position.stock.cards)
    if position.lead_pile != FOLLOWING:
        out[layout.LEAD_PILE_AT + position.lead_pile] = 1
    for place, rule in enumerate(house):
        out[layout.RULES_AT + place] = rule


@inline
def _mark(out: NDArray[np.int8], plane: int, cards: int) -> None:
    while cards:
        out[plane + popcount(DECK & (lowest(cards) - 1))] = 1
        cards &= cards - 1
