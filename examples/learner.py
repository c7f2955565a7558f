"""A small policy-gradient learner, in NumPy alone. It plays against itself, and then takes a seat in the arena.

python examples/learner.py                            # about two minutes; writes learner.npz in the current folder
comet arena examples/learner.py random --players 4    # reads it from there
"""

import argparse
import functools
import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from comet_cards import Move, View
from comet_cards.adapters.batch import BatchEnv, Step
from comet_cards.adapters.encoding import HIGH, MOVES, SIZE, action_mask, observe

WEIGHTS = Path("learner.npz")
HIDDEN = 64
TABLES, STEPS = 128, 48
LEARNING_RATE = 0.003
ENTROPY_BONUS = 0.01
POINTS_PER_UNIT = 40
SCALE = (1 / HIGH).astype(np.float32)

Floats = NDArray[np.float32]
Masks = NDArray[np.bool_ | np.int8]
Network = list[Floats]
Decisions = tuple[NDArray[np.int8], Masks, NDArray[np.intp], Floats]


def new_network(rng: np.random.Generator) -> Network:
    """One hidden layer. The outputs are a logit for each action, and last, the value of the position."""
    first = rng.standard_normal((SIZE, HIDDEN), np.float32) / np.float32(8)
    return [first, np.zeros((HIDDEN, len(MOVES) + 1), np.float32), np.zeros((SIZE, len(MOVES) + 1), np.float32)]


def forward(network: Network, inputs: Floats, masks: Masks) -> tuple[Floats, Floats, Floats]:
    """The hidden layer, the chance of each action, and the value. Inputs also reach the outputs directly."""
    first, second, direct = network
    hidden = np.maximum(inputs @ first, 0)
    outputs = hidden @ second + inputs @ direct
    logits = np.where(masks, outputs[:, :-1], -np.inf)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return hidden, odds / odds.sum(axis=1, keepdims=True), outputs[:, -1]


def play(env: BatchEnv, step: Step, network: Network, rng: np.random.Generator) -> tuple[Step, Decisions]:
    """Play on at every table. Gives the last step, and each decision of a finished round with its seat's margin."""
    seen, taken = [step], []
    for _ in range(STEPS):
        _, chances, _ = forward(network, step.observations * SCALE, step.masks)
        running = chances.cumsum(axis=1)
        taken.append((running > rng.random((env.size, 1)) * running[:, -1:]).argmax(axis=1))
        seen.append(step := env.step(taken[-1]))

    decisions, results = [], np.full_like(step.rewards, np.nan)
    for before, actions, after in reversed(list(zip(seen, taken, seen[1:], strict=False))):
        results[after.done] = after.rewards[after.done]
        margins = results[np.arange(env.size), before.seats]
        known = ~np.isnan(margins)
        decisions.append((before.observations[known], before.masks[known], actions[known], margins[known]))
    observations, masks, actions, margins = (np.concatenate(column) for column in zip(*decisions, strict=True))
    return step, (observations, masks, actions, margins)


def gradients(network: Network, decisions: Decisions) -> list[Floats]:
    """The way up: REINFORCE with the value as its baseline, and a bonus for keeping an open mind."""
    observations, masks, actions, margins = decisions
    inputs = observations * SCALE
    hidden, chances, values = forward(network, inputs, masks)
    advantages = (margins / POINTS_PER_UNIT - values)[:, None]
    surprise = -np.log(chances + 1e-12)
    entropy = (chances * surprise).sum(axis=1, keepdims=True)
    chosen = np.eye(len(MOVES), dtype=np.float32)[actions]
    by_logit = advantages * (chosen - chances) + ENTROPY_BONUS * chances * (surprise - entropy)
    by_output = np.hstack([by_logit, advantages / 4]) / len(actions)
    by_hidden = (by_output @ network[1].T) * (hidden > 0)
    return [inputs.T @ by_hidden, hidden.T @ by_output, inputs.T @ by_output]


def train(updates: int, players: int, seed: int) -> Network:
    rng = np.random.default_rng(seed)
    env = BatchEnv(TABLES, players=players, skip_forced=True)
    step, network = env.reset(seed), new_network(rng)
    means, squares = ([np.zeros_like(weights) for weights in network] for _ in range(2))
    for update in range(1, updates + 1):
        step, decisions = play(env, step, network, rng)
        rate = LEARNING_RATE * (1 - (update - 1) / updates) * (1 - 0.99**update) ** 0.5 / (1 - 0.9**update)
        for weights, mean, square, slope in zip(network, means, squares, gradients(network, decisions), strict=True):
            mean += 0.1 * (slope - mean)  # Adam
            square += 0.01 * (slope**2 - square)
            weights += rate * mean / (np.sqrt(square) + 1e-8)
        if update % 100 == 0:
            print(f"{update} of {updates} updates", file=sys.stderr)
    return network


@functools.cache
def saved_network() -> Network:
    if not WEIGHTS.exists():
        raise FileNotFoundError(f"there is no {WEIGHTS} in this folder; train first with: python {__file__}")
    with np.load(WEIGHTS) as saved:
        return list(saved.values())


class Learner:
    def choose(self, view: View) -> Move:
        _, chances, _ = forward(saved_network(), observe(view)[None] * SCALE, action_mask(view)[None])
        return MOVES[chances.argmax()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--updates", type=int, default=1200)
    parser.add_argument("--players", type=int, choices=range(2, 6), default=4)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    np.savez(WEIGHTS, *train(options.updates, options.players, options.seed))
    print(f"Saved {WEIGHTS}. Now try: comet arena {sys.argv[0]} random --players {options.players}")
