"""Playouts that note what happens to the seat that moves first, so that the coach can say how two moves differ."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from comet_cards.engine.convert import bit_of_move, determinize, move_of_bit
from comet_cards.engine.jit import kernel
from comet_cards.engine.position import FOLLOWING, NOBODY, Hands, Position, Stock, hand, legal, play, points, with_cards
from comet_cards.engine.search.deals import Integers
from comet_cards.engine.search.determinization import Determinizer
from comet_cards.engine.search.policy import MOST_MOVES, Scores, Weights, greedy_move, trained_weights
from comet_cards.game import Card, Move, Round, View

_MOST_CROWDING, _MOST_GROWTH = 4, 16


class Trace(NamedTuple):
    """One playout. The last four fields are masks of the seat's own cards."""

    winner: int
    points: int
    next_leader: int
    """Who leads after the next block or Comet, or NOBODY if the round ends first."""
    shed: int
    """Laid before that lead."""
    led: int
    """Led after the first move."""
    won_lead: int
    """Laid as the next card after the first move, and then blocked."""
    left: int


def trace_moves(view: View, lines: Sequence[Sequence[Move]], seed: int, count: int) -> Counter[tuple[Trace, ...]]:
    """How many sampled worlds give each tuple of traces, which has one for each line.

    It samples `count` worlds, or more if a few of them outweigh the rest.
    A line is the moves to begin with, and the policy plays on from its end. Only its first may be on the second pile.
    """
    determinizer = Determinizer(view, seed)
    cards, weights = determinizer.sample(count)
    crowding = float(np.square(weights).sum()) / count  # How many times fewer worlds the sample is worth.
    if crowding > _MOST_CROWDING:
        cards, weights = determinizer.sample(count * min(math.ceil(crowding / _MOST_CROWDING), _MOST_GROWTH))
    root, scores = determinize(view, ()), np.empty(MOST_MOVES)
    traces = np.empty((len(lines), len(cards), len(Trace._fields)), np.int64)
    for line, rows in zip(lines, traces, strict=True):
        script = np.array([bit_of_move(move, view) for move in line], np.int64)
        _trace_all(root, cards, script, trained_weights(), scores, rows)
    found: Counter[tuple[Trace, ...]] = Counter()
    for weight, *world in zip(weights.tolist(), *traces.tolist(), strict=True):
        found[tuple(map(Trace._make, world))] += round(weight)
    return found


def policy_move(round_: Round) -> Move:
    """What the playouts do for the seat to move."""
    return policy_move_with(round_, round_.hands, round_.stock)


def policy_move_with(state: Round | View, hands: Sequence[Sequence[Card]], stock: Sequence[Card]) -> Move:
    return move_of_bit(greedy_move(determinize(state, hands, stock), trained_weights(), np.empty(MOST_MOVES)), state)


@kernel
def _trace_all(
    root: Position, worlds: Integers, script: Integers, network: Weights, scores: Scores, traces: Integers
) -> None:
    seat = root.turn
    for world in range(len(worlds)):
        cards = worlds[world]
        position = with_cards(root, Hands(cards[0], cards[1], cards[2], cards[3]), Stock(cards[4], cards[5], cards[6]))
        made, next_leader, shed, led, won_lead = 0, NOBODY, 0, 0, 0
        while position.winner == NOBODY:
            move = script[made] if made < len(script) else legal(position)
            if move & (move - 1):
                move = greedy_move(position, network, scores)
            after = play(position, move)
            laid = hand(position.hands, seat) & ~hand(after.hands, seat)
            leads_again = after.lead_pile != FOLLOWING and after.turn == position.turn
            if next_leader == NOBODY:
                shed |= laid
                next_leader = after.turn if leads_again else NOBODY
            if made and position.lead_pile != FOLLOWING:
                led |= laid
            elif made and leads_again:
                won_lead |= laid
            position, made = after, made + 1
        row = traces[world]
        row[0], row[1], row[2] = position.winner, points(position), next_leader
        row[3], row[4], row[5], row[6] = shed, led, won_lead, hand(position.hands, seat)
