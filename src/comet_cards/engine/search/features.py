"""What the playout policy sees of a position and of a move, as row numbers of its weights.

It sees only what the seat to move may know: its hand, the cards still in play, the piles and the sizes of the hands.

A *chain* is a stretch of consecutive cards still in play. A lead takes its chain from that card up, and whoever holds
the chain's top leads next. So a move is described by its run and by what is left once that run is over.
"""

import hashlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comet_cards.engine.bits import COMET_BIT, highest, index_of, lowest, pips, popcount
from comet_cards.engine.jit import inline
from comet_cards.engine.position import (
    COMET_MOVES,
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
    own_below = np.minimum(np.bitwise_count(keys & ((1 << under_top) - 1)), 4)
    long = 128 + (np.searchsorted([8, 9, 11], length, side="right") * 5 + own_below) * 8 + ((keys >> under_top) & 7)
    return np.concatenate([[0], np.where(length <= 6, keys, long)]).astype(np.int16)


_SHAPE = _shapes()

# The outcome of a move: whether it is a lead, and who is to lead once its run is over, or else that it is the Comet.
OUTCOMES = 5
LEAD_AND_LOSE_LEAD, LEAD_AND_KEEP_LEAD, FOLLOW_AND_LOSE_LEAD, FOLLOW_AND_GAIN_LEAD, LAY_COMET = range(OUTCOMES)
COMET_AS_FOLLOW, COMET_AS_LEAD, NEXT_CARD, PASSING = range(4)
COMET_GONE, COMET_UNSEEN, COMET_HELD = range(3)

_blocks: dict[str, int] = {}


def _block(name: str, rows: int) -> int:
    """Set aside so many rows, and give the first."""
    _blocks[name] = rows
    return sum(_blocks.values()) - rows


OUTPUT = _block("OUTPUT", 1)
HOUSE = _block("HOUSE", 4 * 2 * 2 * 2)
STOCK = _block("STOCK", 4 * 6)
HAND = _block("HAND", 3 * 16)
NEAREST = _block("NEAREST", 4 * 12)
SECOND_NEAREST = _block("SECOND_NEAREST", 4 * 12)
NEIGHBOURS = _block("NEIGHBOURS", 8 * 8)
OWN_POINTS = _block("OWN_POINTS", 24)
OTHER_POINTS = _block("OTHER_POINTS", 24)
CHAIN = _block("CHAIN", SHAPES)
RUNNING = _block("RUNNING", SHAPES)
LEAD_RUN = _block("LEAD_RUN", SHAPES)
LEAD_CHAIN = _block("LEAD_CHAIN", SHAPES)
LEAD_REST = _block("LEAD_REST", SHAPES)
WAIT_RUN = _block("WAIT_RUN", SHAPES)
COMET_RUN = _block("COMET_RUN", SHAPES)
OTHER_RUN = _block("OTHER_RUN", SHAPES)
KIND = _block("KIND", 4)
CONTROL = _block("CONTROL", OUTCOMES * 3 * 4 * 4)
LEADS_NEEDED = _block("LEADS_NEEDED", OUTCOMES * 2 * 4 * 4)
LEFT = _block("LEFT", OUTCOMES * 2 * 10)
DANGER = _block("DANGER", OUTCOMES * 8 * 6)
THEIR_ENDS = _block("THEIR_ENDS", OUTCOMES * 6 * 6)
SHED = _block("SHED", 4 * 8 * 6)
OWN_SHED = _block("OWN_SHED", OUTCOMES * 12)
OTHER_SHED = _block("OTHER_SHED", OUTCOMES * 12)
TABLE = _block("TABLE", OUTCOMES * 4 * 2 * 3)
ROWS = sum(_blocks.values())
LAYOUT = hashlib.sha256(repr((_blocks, _SHAPE.tolist())).encode()).hexdigest()[:16]
"""Changes with the name, size or order of any block. Weights are stored with the layout that they were trained for."""


class Summary(NamedTuple):
    """What the rows of all moves share."""

    own: int
    chains: int
    """The cards in play, but for the Comet."""
    comet: int
    """COMET_GONE, COMET_UNSEEN or COMET_HELD."""
    nearest: int
    """The size of the shortest other hand."""


@inline
def _run(chains: int, card: int) -> int:
    """A card and all that can follow it, or 0 if it is in no chain."""
    return ((chains + card) ^ chains) & chains


@inline
def _shape(own: int, run: int) -> int:
    return int(np.int64(_SHAPE[(((own & run) | (run + lowest(run))) >> (index_of(run) & 63)) & 0x3FFF]))


@inline
def _ends_in(own: int, run: int, other: int) -> bool:
    """Whether the longer of two runs ends with one of the cards `own`."""
    last = other if popcount(other) > popcount(run) else run
    return (last & ~(last >> 1) & own) != 0


@inline
def position_rows(position: Position) -> tuple[Summary, tuple[int, ...]]:
    """What the seat to move sees, and the rows for it. Each of its chains adds a `chain_row`."""
    house, hands = position.house, position.hands
    own = hand(hands, position.turn)
    live = hands.held | position.stock.cards
    chains = live & ~COMET_BIT
    comet = COMET_HELD if own & COMET_BIT else COMET_UNSEEN if live & COMET_BIT else COMET_GONE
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
    return Summary(own, chains, comet, nearest), (
        HOUSE + ((table * 2 + house.sequences - 1) * 2 + house.runs) * 2 + (house.comet_points > 18),
        STOCK + table * 6 + ((popcount(position.stock.cards) + 3) >> 2),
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
def move_rows(position: Position, summary: Summary, move: int) -> tuple[int, ...]:
    own, chains, comet, nearest = summary
    first, second = _run(chains, following(position.first_top)), _run(chains, following(position.second_top))
    on_second = pile_of(position, move) or (move == PASS_BIT and popcount(second) > popcount(first))
    run, other = (second, first) if on_second else (first, second)
    leads = position.lead_pile != FOLLOWING

    if move & COMET_MOVES:
        kind = COMET_AS_LEAD if leads else COMET_AS_FOLLOW
        shapes = COMET_RUN + _shape(own, run), OTHER_RUN + _shape(own, other), KIND + kind
        outcome, run, comet = LAY_COMET, 0, COMET_GONE
    elif leads:
        run = _run(chains, move)
        rest = move - highest((((move - 1) & ~chains) << 1) | 1)
        shapes = LEAD_RUN + _shape(own, run), LEAD_CHAIN + _shape(own, run | rest), LEAD_REST + _shape(own, rest)
        outcome = LEAD_AND_KEEP_LEAD if _ends_in(own, run, other) else LEAD_AND_LOSE_LEAD
        run |= other
    else:
        kind = PASSING if move == PASS_BIT else NEXT_CARD
        shapes = WAIT_RUN + _shape(own, run), OTHER_RUN + _shape(own, other), KIND + kind
        outcome = FOLLOW_AND_GAIN_LEAD if _ends_in(own, run, other) else FOLLOW_AND_LOSE_LEAD
        run |= other

    chains &= ~run
    kept, holds_comet = own & chains, comet == COMET_HELD
    tops, bottoms = chains & ~(chains >> 1), chains & ~(chains << 1)
    loose = min(popcount((chains + kept) & ~chains & ~(kept << 1)), 3)
    theirs, table = min(popcount(run & ~own), 7), position.house.players - 2
    stock = min((popcount(position.stock.cards) + 5) >> 3, 2)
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
