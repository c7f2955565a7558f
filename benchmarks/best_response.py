"""How much can be won from `expert` by a player trained for nothing else? It prints Markdown.

    python benchmarks/best_response.py    # about 45 minutes of one core

The learner starts as a copy of `expert`'s network, so that all it gains is a weakness of the network. To the network's
score for a move it adds a correction from a second, wider network, which also sees the whole observation.

It plays against the network in the vector environment. At each of its decisions, the network plays the likely moves out
on the true cards, which the learner never sees, and the learner takes a step up its expected margin. It is then
measured on fresh deals: against the network, and in the arena against the full `expert`.
"""

import argparse
import functools
import itertools
import tempfile
import time
from collections import deque
from pathlib import Path
from typing import NamedTuple, cast

import numba
import numpy as np
from numpy.typing import NDArray

from comet_cards import Move, Rules, View
from comet_cards.adapters.encoding import HIGH, MOVES, SIZE, observe
from comet_cards.adapters.gymnasium import vector_env
from comet_cards.arena.entrants import Entrant
from comet_cards.arena.tournament import Tournament
from comet_cards.engine.batch.opponents import LEARNER
from comet_cards.engine.batch.tables import Integers, position_in, write_observation
from comet_cards.engine.bits import nth_bit, popcount, seeded, uniform
from comet_cards.engine.convert import action_of_bit, determinize, move_of_bit
from comet_cards.engine.intervals import Estimate, Sums
from comet_cards.engine.jit import Function
from comet_cards.engine.position import House, Position, legal, margin
from comet_cards.engine.search.features import OUTPUT, ROWS, chain_row, move_rows, position_rows
from comet_cards.engine.search.policy import MOST_MOVES, Scores, Weights, greedy_move, rollout, trained_weights

NEURONS = 64
TABLES = 1024
RATE = 0.003
ENTROPY = 1.0
"""The points that a unit of entropy is worth to the learner."""
SHARPNESS = 1.5 / ENTROPY
"""The network's scores are log-odds at 1.5 points for a unit of entropy."""
TEST_STEPS = 3000

# The correction has the network's rows, then one for each action, then one for each value of each observed number.
ACTION_ROWS = ROWS
OBSERVED_ROWS = ACTION_ROWS + len(MOVES) + np.cumsum([0, *HIGH.tolist()])

Floats = NDArray[np.float32]


class Learner(NamedTuple):
    prior: Weights
    """The network whose scores are corrected."""
    correction: Floats
    # The rest is scratch space, which `score_moves` fills.
    observation: NDArray[np.int8]
    shared_rows: Integers
    layers: Floats
    scores: Scores


def learner_with(correction: Floats, prior: Weights) -> Learner:
    scratch = np.zeros(SIZE, np.int8), np.zeros(SIZE, np.int64), np.zeros((MOST_MOVES + 1, NEURONS), np.float32)
    return Learner(prior, correction, *scratch, np.zeros(MOST_MOVES))


def compiled(function: Function) -> Function:
    return cast(Function, numba.njit(fastmath=True, error_model="numpy", _nrt=False)(function))


@compiled
def add_row(target: Floats, place: int, source: Floats, row: int) -> None:
    for j in range(target.shape[1]):
        target[place, j] += source[row, j]


@compiled
def list_shared_rows(position: Position, observation: NDArray[np.int8], rows: Integers) -> int:
    """Fill in the rows that all moves share, and give their number."""
    (summary, fixed), count = position_rows(position), 0
    for row in fixed:
        rows[count], count = row, count + 1
    chains = summary.chains
    while chains:
        chains, rows[count] = chain_row(summary.own, chains)
        count += 1
    for place in range(SIZE):
        rows[count] = OBSERVED_ROWS[place] + observation[place] - 1
        count += observation[place] != 0
    return count


@compiled
def score_moves(position: Position, learner: Learner) -> tuple[int, int]:
    """Score the legal moves on the learner's observation. Gives the best one's place, and the number of shared rows."""
    prior, correction, observation, shared_rows, layers, scores = learner
    greedy_move(position, prior, scores)
    shared = list_shared_rows(position, observation, shared_rows)
    layers[MOST_MOVES].fill(0)
    for n in range(shared):
        add_row(layers, MOST_MOVES, correction, shared_rows[n])
    summary, moves, best = position_rows(position)[0], legal(position), 0
    for n in range(popcount(moves)):
        move = nth_bit(moves, n)
        for j in range(layers.shape[1]):
            layers[n, j] = layers[MOST_MOVES, j]
        add_row(layers, n, correction, ACTION_ROWS + action_of_bit(position, move))
        for row in move_rows(position, summary, move):
            add_row(layers, n, correction, row)
        total = np.float32(0)
        for j in range(layers.shape[1]):
            total += max(layers[n, j], np.float32(0)) * correction[OUTPUT, j]
        scores[n] += total
        best = n if scores[n] > scores[best] else best
    return best, shared


@compiled
def score_at_table(row: Integers, position: Position, learner: Learner) -> tuple[int, int]:
    learner.observation.fill(0)
    write_observation(learner.observation, row, position, LEARNER)
    return score_moves(position, learner)


@compiled
def add_gradient(position: Position, learner: Learner, shared: int, pulls: Scores, gradient: Floats) -> None:
    """Add the gradient of the sum of each legal move's score times its pull."""
    summary, moves, layers = position_rows(position)[0], legal(position), learner.layers
    layers[MOST_MOVES].fill(0)
    for n in range(popcount(moves)):
        move, pull = nth_bit(moves, n), np.float32(pulls[n])
        for j in range(layers.shape[1]):
            gradient[OUTPUT, j] += pull * max(layers[n, j], np.float32(0))
            layers[n, j] = pull * learner.correction[OUTPUT, j] * np.float32(layers[n, j] > 0)
        add_row(layers, MOST_MOVES, layers, n)
        add_row(gradient, ACTION_ROWS + action_of_bit(position, move), layers, n)
        for row in move_rows(position, summary, move):
            add_row(gradient, row, layers, n)
    for n in range(shared):
        add_row(gradient, learner.shared_rows[n], layers, MOST_MOVES)


@numba.njit(fastmath=True, error_model="numpy")  # type: ignore[untyped-decorator]
def study(rng: int, tables: Integers, house: House, learner: Learner, network: Weights, gradient: Floats) -> Integers:
    """Add each table's gradient, and give the best actions. A rare move is played out rarely, and counts for more."""
    actions, pulls, scratch = np.empty(len(tables), np.int64), np.empty(MOST_MOVES), np.empty(MOST_MOVES)
    for index, table in enumerate(tables):
        position = position_in(table, house)
        (best, shared), moves = score_at_table(table, position, learner), legal(position)
        count, chances = popcount(moves), learner.scores
        actions[index], top, total = action_of_bit(position, nth_bit(moves, best)), chances[best], 0.0
        for n in range(count):
            chances[n] = np.exp(SHARPNESS * (chances[n] - top))
            total += chances[n]
        usual, mean = margin(rollout(position, nth_bit(moves, best), network, scratch), LEARNER), 0.0
        for n in range(count):
            chances[n] /= total
            pulls[n], share = -ENTROPY * np.log(chances[n] + 1e-12), min(1.0, 20 * chances[n])
            rng, draw = uniform(rng)
            if n != best and draw < share:
                end = rollout(position, nth_bit(moves, n), network, scratch)
                pulls[n] += (margin(end, LEARNER) - usual) / share
            mean += chances[n] * pulls[n]
        for n in range(count):
            pulls[n] = chances[n] * (pulls[n] - mean)
        add_gradient(position, learner, shared, pulls, gradient)
    return actions


@compiled
def fill_best_actions(tables: Integers, house: House, learner: Learner, actions: Integers) -> None:
    for index in range(len(tables)):
        position = position_in(tables[index], house)
        best, _ = score_at_table(tables[index], position, learner)
        actions[index] = action_of_bit(position, nth_bit(legal(position), best))


@compiled
def adam(weights: Floats, gradient: Floats, mean: Floats, square: Floats, rate: np.float32) -> None:
    """One step up the gradient, which is then cleared. The 1e-9 keeps unused rows from slow, subnormal numbers."""
    for n in range(len(weights)):
        mean[n] += np.float32(0.1) * (gradient[n] - mean[n] + np.float32(1e-9))
        square[n] += np.float32(0.001) * (gradient[n] * gradient[n] - square[n] + np.float32(1e-9))
        weights[n] += rate * mean[n] / (np.sqrt(square[n]) + np.float32(1))
        gradient[n] = 0


def train(prior: Weights, players: int, updates: int, seed: int) -> tuple[Learner, float]:
    """The learner, and the CPU-seconds that it took, compiling aside."""
    correction = np.random.default_rng(seed).normal(0, 0.03, (OBSERVED_ROWS[-1], NEURONS)).astype(np.float32)
    correction[OUTPUT] = np.resize([0.05, -0.05], NEURONS)
    learner = learner_with(correction, prior)
    envs, began = vector_env(TABLES, "network", players=players), 0.0
    envs.reset(seed=seed)
    gradient, (mean, square) = np.zeros_like(correction), np.zeros((2, correction.size), np.float32)
    for update in range(1, updates + 1):
        rng = seeded(seed, "rollouts", update)
        envs.step(study(rng, envs.tables.rows, envs.tables.settings.house, learner, trained_weights(), gradient))
        rate = RATE * (1 - update / updates) * (1 - 0.999**update) ** 0.5 / (1 - 0.9**update)
        adam(correction.ravel(), gradient.ravel(), mean, square, np.float32(rate))
        began = began or time.process_time()
    return learner, time.process_time() - began


def against_network(learner: Learner, players: int, seed: int) -> Estimate:
    """The margin over all rounds, those with no choice included. Each table is one observation."""
    envs = vector_env(TABLES, "network", players=players)
    _, info = envs.reset(seed=seed)
    earned, rounds, actions = info["skipped_reward"].astype(float), info["skipped_rounds"], np.empty(TABLES, np.int64)
    for _ in range(TEST_STEPS):
        fill_best_actions(envs.tables.rows, envs.tables.settings.house, learner, actions)
        _, rewards, ended, _, info = envs.step(actions)
        earned += rewards + info["skipped_reward"]
        rounds += ended + info["skipped_rounds"]
    return Sums.of(earned.tolist()).mean(rounds.mean())


@functools.cache
def saved_learner(path: str) -> Learner:
    return learner_with(np.load(path), trained_weights())


class BestResponse:
    """The trained learner as a bot. Its features ignore where the unseen cards lie, so any placing will do."""

    def __init__(self, correction: str) -> None:
        self.learner = saved_learner(correction)

    def choose(self, view: View) -> Move:
        unseen = iter(view.unseen)
        hands = [
            view.hand if seat == view.seat else tuple(itertools.islice(unseen, size))
            for seat, size in enumerate(view.hand_sizes)
        ]
        position = determinize(view, hands, tuple(unseen))
        self.learner.observation[:] = observe(view)
        return move_of_bit(nth_bit(legal(position), score_moves(position, self.learner)[0]), view)


def against_expert(correction: Floats, players: int, rounds: int, seed: int) -> Estimate:
    with tempfile.TemporaryDirectory() as folder:
        np.save(path := Path(folder, "correction.npy"), correction)
        entrants = [Entrant("BestResponse", __name__, arguments=f"correction='{path}'"), Entrant("expert")]
        (standings,) = deque(Tournament(Rules(players=players), entrants, seed).play(rounds // players), maxlen=1)
    if standings.fault:
        raise SystemExit(standings.fault.problem)
    return standings.sides[0].margin


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--players", type=int, nargs="*", choices=range(3, 6), default=[3, 4, 5])
    parser.add_argument("--updates", type=int, default=12_000, help=f"each from {TABLES:,} decisions")
    parser.add_argument("--rounds", type=int, default=4800, help="against the full expert")
    parser.add_argument("--control", type=int, default=2000, help="updates for a learner that starts from nothing")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    print("| Seats | Decisions | CPU-seconds | Against the network | Against `expert` |\n|--:|--:|--:|--:|--:|")
    for players in options.players:
        learner, seconds = train(trained_weights(), players, options.updates, options.seed)
        print(f"| {players} | {options.updates * TABLES:,} | {seconds:.0f} |", end="", flush=True)
        found = against_network(learner, players, options.seed + 1)
        print(f" {found.mean:+.2f} ± {found.error:.2f} |", end="", flush=True)
        found = against_expert(learner.correction, players, options.rounds, options.seed + 2)
        print(f" {found.mean:+.2f} ± {found.error:.2f} |", flush=True)

    if options.control:
        learner, _ = train(np.zeros_like(trained_weights()), 4, options.control, options.seed)
        found = against_network(learner, 4, options.seed + 1)
        print(f"\nFrom nothing, {options.control * TABLES:,} decisions at four seats reach", end="")
        print(f" {found.mean:+.2f} ± {found.error:.2f} against the network.")


if __name__ == "__main__":
    main()
