"""Moves a second of the referee, beside an earlier Comet's and OpenSpiel's Crazy Eights. It prints Markdown.

    git worktree add ../comet-1.0 4f38a1b
    python benchmarks/referee.py --earlier ../comet-1.0/src

It needs the `openspiel` extra, and takes about 20 seconds. Each move comes with the view of the seat that makes it,
legal moves included. Deals are timed, and choosing moves is not.
"""

import argparse
import gc
import importlib
import random
import statistics
import sys
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import pyspiel

from comet_cards import game

SECONDS = 0.05
ROUNDS = 20
NAMES = ["North", "East", "South", "West", "Centre"]

Run = Callable[[], int]
"""Replays some games, and gives the number of moves."""


def game_in(source: Path) -> ModuleType:
    """Another copy of `comet_cards.game`, loaded beside this one."""
    ours = {name: sys.modules.pop(name) for name in list(sys.modules) if name.startswith("comet_cards")}
    sys.modules["comet_cards"] = package = ModuleType("comet_cards")
    package.__path__ = [str(source / "comet_cards")]
    try:
        return importlib.import_module("comet_cards.game")
    finally:
        sys.modules.update(ours)


def scripted(start: Callable[[int], Any], round_of: Callable[[Any], Any]) -> Callable[[], list[Any]]:
    """Play rounds or matches at random, and give a function that makes the same choices again."""
    rng, scripts = random.Random(0), []
    for seed in range(ROUNDS):
        state, script = start(seed), []
        while legal := (round_ := round_of(state)).legal_moves():
            script.append((round_.turn, rng.randrange(len(legal))))
            state = state.play(legal[script[-1][1]])
        scripts.append(script)

    def replay() -> list[Any]:
        finished = []
        for seed, script in enumerate(scripts):
            state = start(seed)
            for seat, choice in script:
                state = state.play(state.view(seat).legal_moves[choice])
            finished.append(round_of(state))
        return finished

    return replay


def rounds(version: Any, **house_rules: int) -> Callable[[], list[Any]]:
    rules = version.Rules(**house_rules)
    return scripted(lambda seed: version.Round.deal(rules, seed), lambda round_: round_)


def matches(version: Any) -> Callable[[], list[Any]]:
    rules = version.Rules()
    return scripted(lambda seed: version.Match.start(rules, NAMES[:4], seed), lambda match: match.round)


def counted(replay: Callable[[], list[Any]]) -> Run:
    moves = sum(len(round_.moves) for round_ in replay())
    return lambda: moves if replay() else 0


def crazy_eights() -> Run:
    """With the observation tensor and legal actions of each step. Chance's actions do not count as moves."""
    eights, rng, scripts = pyspiel.load_game("crazy_eights(players=4)"), random.Random(0), []
    for _ in range(ROUNDS):
        state = eights.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        scripts.append([(made.player >= 0, made.action) for made in state.full_history()])
    moves = sum(by_player for script in scripts for by_player, _ in script)

    def run() -> int:
        for script in scripts:
            state = eights.new_initial_state()
            for by_player, action in script:
                if by_player:
                    state.observation_tensor()
                    state.legal_actions()
                state.apply_action(action)
        return moves

    return run


def rate(run: Run) -> float:
    moves, began = 0, time.process_time()
    while (seconds := time.process_time() - began) < SECONDS:
        moves += run()
    return moves / seconds


def bytes_a_round(replay: Callable[[], list[Any]]) -> float:
    tracemalloc.start()
    finished = replay()
    gc.collect()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return held / len(finished)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--earlier", type=Path, required=True, help="the src folder of the Comet to compare with")
    parser.add_argument("--repeats", type=int, default=21)
    options = parser.parse_args()
    versions = (game, game_in(options.earlier))
    cases = {
        "`Round`, four players": [rounds(version) for version in versions],
        "`Round`, two players": [rounds(version, players=2) for version in versions],
        "`Round`, five players, two piles and a stock": [
            rounds(version, players=5, sequences=2, stock=11) for version in versions
        ],
        "`Match`, four players": [matches(version) for version in versions],
    }
    eights = crazy_eights()

    print(f"One core, by CPU time. Medians of {options.repeats} interleaved runs.\n")
    print("| Case | Moves a second | Against the earlier | Against `crazy_eights` | Bytes a finished round (earlier) |")
    print("|---|--:|--:|--:|--:|")
    for name, replays in cases.items():
        runs = [*map(counted, replays), eights]
        rates = [[rate(run) for run in runs] for _ in range(options.repeats)]
        speed = statistics.median(row[0] for row in rates)
        earlier, other = (statistics.median(row[0] / row[column] for row in rates) for column in (1, 2))
        now, before = map(bytes_a_round, replays)
        print(f"| {name} | {round(speed, -3):,.0f} | {earlier:.1f}× | {other:.2f}× | {now:,.0f} ({before:,.0f}) |")


if __name__ == "__main__":
    main()
