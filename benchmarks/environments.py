"""Steps a second of Comet's environments, beside OpenSpiel's and RLCard's. It prints Markdown.

    python benchmarks/environments.py

It needs the `rl` and `openspiel` extras and the `benchmarks` dependency group, and takes about 30 seconds.
A step is one action, with its observation and legal actions. Resets are timed, and choosing actions is not.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable

import numpy as np
import pyspiel
import rlcard

import comet_cards.adapters.openspiel  # noqa: F401
from comet_cards.adapters import gymnasium, pettingzoo
from comet_cards.adapters.batch import BatchEnv
from comet_cards.adapters.encoding import MOVES
from comet_cards.engine.batch.tables import position_in
from comet_cards.engine.convert import action_of_bit
from comet_cards.engine.search.policy import MOST_MOVES, greedy_move, trained_weights

SECONDS = 0.25
YARDSTICK = "RLCard `uno`"

Run = Callable[[], int]
"""Replays some games, and gives the number of steps."""


def batched(size: int, *, skip_forced: bool = False, **rules: int) -> Run:
    """Play at random, and then time the same actions on the same deals."""
    env, rng = BatchEnv(size, reward="margin", skip_forced=skip_forced, **rules), np.random.default_rng(0)
    step, script = env.reset(seed=0), []
    for _ in range(max(200, 20_000 // size)):
        script.append((rng.random(step.masks.shape, np.float32) + step.masks).argmax(axis=1))
        step = env.step(script[-1])

    def run() -> int:
        env.reset(seed=0)
        for actions in script:
            step = env.step(actions)
        return len(script) * len(step.seats)

    return run


def vectored(opponents: str, *, skilled: bool = True, size: int = 1024) -> Run:
    """As `batched`. A step is one of the learner's decisions, with all the play up to its next.

    A skilled learner plays as the network does. A random one throws its Comet away, and so has fewer decisions.
    """
    envs, rng, scores = gymnasium.vector_env(size, opponents), np.random.default_rng(0), np.empty(MOST_MOVES)
    envs.reset(seed=0)
    start, script = envs.tables.rows.copy(), []
    for _ in range(50):
        if skilled:
            positions = (position_in(row, envs.tables.settings.house) for row in envs.tables.rows)
            script.append(np.array([action_of_bit(at, greedy_move(at, trained_weights(), scores)) for at in positions]))
        else:
            script.append((rng.random((size, len(MOVES))) + envs.action_masks()).argmax(axis=1))
        envs.step(script[-1])

    def run() -> int:
        envs.tables.rows[:] = start
        for actions in script:
            envs.step(actions)
        return len(script) * size

    return run


def in_gymnasium() -> Run:
    env, rng = gymnasium.env(), random.Random(0)
    script: list[list[np.intp]] = []
    for seed in range(30):
        env.reset(seed=seed)
        script.append([])
        over = False
        while not over:
            script[-1].append(rng.choice(np.flatnonzero(env.action_masks())))
            over = env.step(script[-1][-1])[2]

    def run() -> int:
        for seed, actions in enumerate(script):
            env.reset(seed=seed)
            for action in actions:
                env.action_masks()
                env.step(action)
        return sum(map(len, script))

    return run


def in_pettingzoo() -> Run:
    env, rng = pettingzoo.env(), random.Random(0)
    script: list[list[np.intp]] = []
    for seed in range(10):
        env.reset(seed=seed)
        script.append([])
        while not (last := env.last())[2]:
            script[-1].append(rng.choice(np.flatnonzero(last[0]["action_mask"])))
            env.step(script[-1][-1])

    def run() -> int:
        for seed, actions in enumerate(script):
            env.reset(seed=seed)
            for action in actions:
                env.last()
                env.step(action)
        return sum(map(len, script))

    return run


def in_openspiel(name: str) -> Run:
    """Through the state itself, which is faster than `rl_environment`. Chance's actions do not count as steps."""
    game, rng, script = pyspiel.load_game(name), random.Random(0), []
    for _ in range(10):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        script.append([(made.player >= 0, made.action) for made in state.full_history()])

    def run() -> int:
        for history in script:
            state = game.new_initial_state()
            for by_player, action in history:
                if by_player:
                    state.observation_tensor()
                    state.legal_actions()
                state.apply_action(action)
        return sum(by_player for history in script for by_player, _ in history)

    return run


def in_rlcard(name: str) -> Run:
    env, rng = rlcard.make(name, {"seed": 0}), random.Random(0)
    script: list[list[int]] = []
    for _ in range(10):
        state, _ = env.reset()
        script.append([])
        while not env.is_over():
            script[-1].append(rng.choice(list(state["legal_actions"])))
            state, _ = env.step(script[-1][-1])

    def run() -> int:
        env.seed(0)
        for actions in script:
            env.reset()
            for action in actions:
                env.step(action)
            if not env.is_over():
                raise SystemExit(f"RLCard's {name} did not repeat its game")
        return sum(map(len, script))

    return run


def rate(run: Run) -> float:
    steps, began = 0, time.process_time()
    while (seconds := time.process_time() - began) < SECONDS:
        steps += run()
    return steps / seconds


def rounded(number: float) -> str:
    number = float(f"{number:.3g}")
    return f"{number:,.0f}" if number >= 100 else f"{number:g}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--repeats", type=int, default=5)
    repeats = parser.parse_args().repeats

    runs = {
        "`BatchEnv`, 1,024 tables": batched(1024),
        "The same, forced turns skipped": batched(1024, skip_forced=True),
        "The same, five players, two piles and a stock": batched(1024, players=5, sequences=2, stock=11),
        "`BatchEnv`, 64 tables": batched(64),
        "`BatchEnv`, 16,384 tables": batched(16_384),
        "`vector_env`, 1,024 tables, against `random`": vectored("random"),
        "The same, against `medium`": vectored("medium"),
        "The same, against `network`": vectored("network"),
        "The same, with a learner that plays at random": vectored("network", skilled=False),
        "Gymnasium `env`, against `medium`": in_gymnasium(),
        "Comet in PettingZoo": in_pettingzoo(),
        "Comet in OpenSpiel": in_openspiel("python_comet"),
        "OpenSpiel `crazy_eights`": in_openspiel("crazy_eights(players=4)"),
        YARDSTICK: in_rlcard("uno"),
    }
    rates: dict[str, list[float]] = {name: [] for name in runs}
    for _ in range(repeats):
        for name, run in runs.items():
            rates[name].append(rate(run))

    print(f"One core, by CPU time. Medians of {repeats} interleaved runs.\n")
    print("| Environment | Steps a second | Times Uno |\n|---|--:|--:|")
    for name, measured in rates.items():
        ratio = statistics.median(ours / theirs for ours, theirs in zip(measured, rates[YARDSTICK], strict=True))
        print(f"| {name} | {rounded(statistics.median(measured))} | {rounded(ratio)}× |")
    print("\nCrazy Eights and Uno are different games, with other observations, and are stepped one table at a time.")


if __name__ == "__main__":
    main()
