"""What the playout policy sees of a position and of a move, as row numbers of its weights.

It sees only what the seat to move may know: its hand, the cards still in play, the piles and the sizes of the hands.

A *chain* is a stretch of consecutive cards still in play. A lead takes its chain from that card up, and whoever holds
the chain's top leads next. So a move is described by its run and by what is left once that run is over.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comet_cards.engine.bits import COMET_BIT, highest, index_of, lowest, pips, popcount
from comet_cards.engine.jit import inline
from comet_cards.engine.position import (
    COMET_ON_SECOND,
    FOLLOWING,
    PASS_BIT,
    Position,
    following,
    hand,
    left_of,
    pile_of,
)

SHAPES = 288


def _shapes() -> NDArray[np.int16]:
    """The shape of each chain, by its pattern of own cards under a leading 1. Chains of over six share shapes."""
    keys = np.arange(1, 1 << 14)
    length = np.frexp(keys)[1] - 1
    under_top = np.maximum(length - 3, 0)
    own_below = np.minimum(np.bitwise_count(keys & (1 << under_top) - 1), 4)
    long = 128 + (np.searchsorted([8, 9, 11], length, side="right") * 5 + own_below) * 8 + (keys >> under_top & 7)
    return np.concatenate([[0], np.where(length <= 6, keys, long)]).astype(np.int16)


_SHAPE = _shapes()

_ends = [0]


def _rows(count: int) -> int:
    """Set aside so many rows, and give the first."""
    _ends.append(_ends[-1] + count)
    return _ends[-2]


OUTPUT = _rows(1)
HOUSE = _rows(4 * 2 * 2 * 2)
STOCK = _rows(4 * 6)
HAND = _rows(3 * 16)
NEAREST = _rows(4 * 12)
SECOND_NEAREST = _rows(4 * 12)
NEIGHBOURS = _rows(8 * 8)
OWN_POINTS = _rows(24)
OTHER_POINTS = _rows(24)
CHAIN = _rows(SHAPES)
RUNNING = _rows(SHAPES)
LEAD_RUN = _rows(SHAPES)
LEAD_CHAIN = _rows(SHAPES)
LEAD_REST = _rows(SHAPES)
WAIT_RUN = _rows(SHAPES)
COMET_RUN = _rows(SHAPES)
OTHER_RUN = _rows(SHAPES)
KIND = _rows(4)
CONTROL = _rows(5 * 3 * 4 * 4)
LEADS_NEEDED = _rows(5 * 2 * 4 * 4)
LEFT = _rows(5 * 2 * 10)
DANGER = _rows(5 * 8 * 6)
THEIR_ENDS = _rows(5 * 6 * 6)
SHED = _rows(4 * 8 * 6)
OWN_SHED = _rows(5 * 12)
OTHER_SHED = _rows(5 * 12)
TABLE = _rows(5 * 4 * 2 * 3)
ROWS = _ends[-1]


class Sight(NamedTuple):
    own: int
    chains: int
    """The cards in play, but for the Comet."""
    comet: int
    """0 if the Comet is gone, 1 if it is unseen, 2 if it is in this hand."""
    nearest: int
    """The size of the shortest other hand."""


@inline
def _run(chains: int, card: int) -> int:
    """A card and all that can follow it, or 0 if it is in no chain."""
    return (chains + card ^ chains) & chains


@inline
def _shape(own: int, run: int) -> int:
    return int(np.int64(_SHAPE[(own & run | run + lowest(run)) >> (index_of(run) & 63) & 0x3FFF]))


@inline
def look(position: Position) -> tuple[Sight, tuple[int, ...]]:
    """What the seat to move sees, and the rows for it. Each of its chains adds a `chain_row`."""
    house, hands = position.house, position.hands
    own = hand(hands, position.turn)
    live = hands.held | position.stock.cards
    chains = live & ~COMET_BIT
    comet = (live & COMET_BIT != 0) + (own & COMET_BIT != 0)
    seat = left_of(position.turn, house.players)
    left = right = nearest = popcount(hand(hands, seat))
    second = 11
    for _ in range(house.players - 2):
        seat = left_of(seat, house.players)
        right = popcount(hand(hands, seat))
        nearest, second = min(nearest, right), min(second, max(nearest, right))
    table = house.players - 2
    other_top = position.first_top if position.lead_pile else position.second_top
    running = _run(chains, following(other_top)) if position.lead_pile != FOLLOWING else 0
    return Sight(own, chains, comet, nearest), (
        HOUSE + ((table * 2 + house.sequences - 1) * 2 + house.runs) * 2 + (house.comet_points > 18),
        STOCK + table * 6 + (popcount(position.stock.cards) + 3 >> 2),
        HAND + comet * 16 + min(popcount(own), 15),
        NEAREST + table * 12 + min(nearest, 11),
        SECOND_NEAREST + table * 12 + second,
        NEIGHBOURS + min(left - 1, 7) * 8 + min(right - 1, 7),
        OWN_POINTS + min(pips(own, house.comet_points) >> 2, 23),
        OTHER_POINTS + min(pips(live ^ own, house.comet_points) >> 4, 23),
        RUNNING + _shape(own, running),
    )


@inline
def chain_row(own: int, chains: int) -> tuple[int, int]:
    """The chains without their lowest, and its row."""
    chain = _run(chains, lowest(chains))
    return chains ^ chain, CHAIN + _shape(own, chain)


@inline
def move_rows(position: Position, sight: Sight, move: int) -> tuple[int, ...]:
    own, chains, comet, nearest = sight
    first, second = _run(chains, following(position.first_top)), _run(chains, following(position.second_top))
    on_second = pile_of(position, move) or (move == PASS_BIT and popcount(second) > popcount(first))
    run, other = (second, first) if on_second else (first, second)
    leads = position.lead_pile != FOLLOWING

    if move & (COMET_BIT | COMET_ON_SECOND):
        shapes = COMET_RUN + _shape(own, run), OTHER_RUN + _shape(own, other), KIND + leads
        outcome, run, comet = 4, 0, 0
    elif leads:
        run = _run(chains, move)
        rest = move - highest((move - 1 & ~chains) << 1 | 1)
        shapes = LEAD_RUN + _shape(own, run), LEAD_CHAIN + _shape(own, run | rest), LEAD_REST + _shape(own, rest)
        outcome = 0
    else:
        shapes = WAIT_RUN + _shape(own, run), OTHER_RUN + _shape(own, other), KIND + 2 + (move == PASS_BIT)
        outcome = 2
    if outcome < 4:
        last = other if popcount(other) > popcount(run) else run
        outcome += last & ~(last >> 1) & own != 0
        run |= other

    chains &= ~run
    kept, holds_comet = own & chains, comet >> 1
    tops, bottoms = chains & ~(chains >> 1), chains & ~(chains << 1)
    loose = min(popcount(chains + kept & ~chains & ~(kept << 1)), 3)
    theirs, table = min(popcount(run & ~own), 7), position.house.players - 2
    stock = min(popcount(position.stock.cards) + 5 >> 3, 2)
    return (
        *shapes,
        CONTROL + ((outcome * 3 + comet) * 4 + loose) * 4 + min(popcount(tops & own), 3),
        LEADS_NEEDED + ((outcome * 2 + holds_comet) * 4 + loose) * 4 + min(popcount(bottoms & own), 3),
        LEFT + (outcome * 2 + holds_comet) * 10 + min(popcount(kept), 9),
        DANGER + (outcome * 8 + theirs) * 6 + min(nearest - 1, 5),
        THEIR_ENDS + (outcome * 6 + min(popcount(tops & ~own), 5)) * 6 + min(popcount(bottoms & ~own), 5),
        SHED + (table * 8 + theirs) * 6 + min(popcount(run & own), 5),
        OWN_SHED + outcome * 12 + min(pips(run & own, 0) >> 2, 11),
        OTHER_SHED + outcome * 12 + min(pips(run & ~own, 0) >> 3, 11),
        TABLE + ((outcome * 4 + table) * 2 + position.house.sequences - 1) * 3 + stock,
    )
