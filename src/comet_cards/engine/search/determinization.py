"""Determinizations, or worlds: positions that fit a view, weighted by how well they explain the others' choices."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from comet_cards.engine.bits import seeded, uniform
from comet_cards.engine.convert import bit_of_move, determinize
from comet_cards.engine.jit import kernel
from comet_cards.engine.position import Hands, Position, Stock, points, with_cards
from comet_cards.engine.search.deals import ATTEMPTS, Dealer, Integers, as_dealt, dealer_for, no_deal_fits, place_cards
from comet_cards.engine.search.inference import OPPONENT_MODEL, SCRATCH, OpponentModel, history_of, replay
from comet_cards.engine.search.policy import Scores, Weights, greedy_move, rollout, trained_weights
from comet_cards.game import View

Floats = NDArray[np.float64]

POOL = 2
"""How many deals are weighed for each that is played out."""


class Determinizations(NamedTuple):
    cards: Integers
    """A row for each world: its Hands, then its Stock."""
    weights: Floats


class Determinizer:
    """A stream of worlds for the view of the seat to move. It serves one thread."""

    def __init__(self, view: View, seed: int, model: OpponentModel = OPPONENT_MODEL) -> None:
        if not view.legal_moves:
            raise ValueError("this view has no legal move: its seat is not to move")
        self.moves = np.array([bit_of_move(move, view) for move in view.legal_moves], np.int64)
        self._root = determinize(view, ())
        self._dealer = dealer_for(view)
        self._history = history_of(view)
        self._model = model
        self._rng = seeded(seed, "worlds")
        self._network = trained_weights()
        self._scores = np.empty(SCRATCH)

    def sample(self, count: int) -> Determinizations:
        """At most `count` worlds, whose weights add up to `count`. One that is drawn twice is kept once."""
        cards, weights = pool = Determinizations(np.empty((count * POOL, 7), np.int64), np.empty(count * POOL))
        self._rng, offset = _sample(
            self._rng, self._dealer, self._history, self._root.turn, self._model, self._network, self._scores, pool
        )
        if offset < 0:
            raise no_deal_fits()
        running = np.cumsum(weights)
        draws = np.diff(np.floor(running / running[-1] * count + offset), prepend=0)
        return Determinizations(cards[draws > 0], draws[draws > 0])

    def rollouts(self, worlds: Determinizations, moves: Integers) -> tuple[Integers, Integers]:
        """The winner and the points, by world and move, when the policy plays on for everyone."""
        winners, scored = np.empty((2, len(worlds.cards), len(moves)), np.int64)
        _roll_out_all(self._root, worlds.cards, moves, self._network, self._scores, winners, scored)
        return winners, scored

    def priors(self, worlds: Determinizations) -> Floats:
        """The policy's log-odds of each move, which are the same in every world."""
        cards = worlds.cards[0].tolist()
        position = self._root._replace(hands=Hands(*cards[:4]), stock=Stock(*cards[4:]))
        greedy_move(position, self._network, self._scores)
        return self._scores[self.moves.argsort().argsort()]


@kernel
def _sample(
    rng: int,
    dealer: Dealer,
    history: Integers,
    seat: int,
    model: OpponentModel,
    network: Weights,
    scores: Scores,
    pool: Determinizations,
) -> tuple[int, float]:
    """Fill the pool. Gives the generator's next state, and a number from 0 to 1, or -1 if no deal fits."""
    for world in range(len(pool.weights)):
        rng, weight = place_cards(rng, dealer, ATTEMPTS)
        if not weight:
            return rng, -1.0
        position, chance = replay(as_dealt(dealer), history, seat, model, network, scores)
        pool.weights[world] = weight * chance
        cards = pool.cards[world]
        cards[0], cards[1], cards[2], cards[3] = position.hands
        cards[4], cards[5], cards[6] = position.stock
    return uniform(rng)


@kernel
def _roll_out_all(
    root: Position,
    worlds: Integers,
    moves: Integers,
    network: Weights,
    scores: Scores,
    winners: Integers,
    scored: Integers,
) -> None:
    for world in range(len(worlds)):
        cards = worlds[world]
        position = with_cards(root, Hands(cards[0], cards[1], cards[2], cards[3]), Stock(cards[4], cards[5], cards[6]))
        for n in range(len(moves)):
            end = rollout(position, moves[n], network, scores)
            winners[world, n], scored[world, n] = end.winner, points(end)
