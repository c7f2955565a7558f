"""How fast the kernel plays random rounds, beside plain C and two other card-game libraries. It prints Markdown.

    python benchmarks/kernel.py [--baseline PATH]

It needs a C compiler, the `openspiel` extra and the `benchmarks` dependency group, and takes about 40 seconds.
"""

import json
import os
import random
import statistics
import subprocess
import tempfile
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import llvmlite.binding
import numba
import pyspiel
import rlcard
from baseline import built, parser_with_baseline

from comet_cards import Round, Rules
from comet_cards.arena.entrants import Entrant
from comet_cards.arena.simulation import Simulation

C, KERNEL = "Plain C", "Kernel"
LIBRARY_SECONDS = 0.3
CRAZY_EIGHTS = pyspiel.load_game("crazy_eights", {"players": 4})
UNO = rlcard.make("uno", {"seed": 0}).game


class Speed(NamedTuple):
    """Rates for each second. A decision is a move with more than one choice."""

    rounds: float
    moves: float
    decisions: float | None = None
    mean_points: float | None = None


def plain_c(program: Path) -> Speed:
    """The program times itself by the wall clock, so its rates are scaled by the share of a core that it got."""
    before, began = os.times(), time.perf_counter()
    report = json.loads(subprocess.run([program, "speed"], capture_output=True, check=True).stdout)
    wall, after = time.perf_counter() - began, os.times()
    used = after.children_user + after.children_system - before.children_user - before.children_system
    scale = wall / used if used else 1
    return Speed(report["rounds_per_second"] * scale, report["moves_per_second"] * scale, None, report["mean_points"])


def kernel(
    rules: Rules, rounds: int, seed: int, workers: int = 1, clock: Callable[[], float] = time.process_time
) -> Speed:
    """Just what `comet simulate` runs."""
    simulation = Simulation(rules, [Entrant("random")] * rules.players, seed)
    with simulation.open_runner(workers) as runner:
        began = clock()
        (tally,) = deque(simulation.play(rounds, runner), maxlen=1)
        seconds = clock() - began
    return Speed(rounds / seconds, tally.moves.total / seconds, tally.decisions / seconds, tally.points.mean().mean)


def from_python(play_round: Callable[[random.Random], Iterator[int]], seed: int) -> Speed:
    """`play_round(rng)` yields the number of legal moves at each turn."""
    rng, rounds, moves, decisions, began = random.Random(seed), 0, 0, 0, time.process_time()
    while (seconds := time.process_time() - began) < LIBRARY_SECONDS:
        choices = list(play_round(rng))
        rounds, moves, decisions = rounds + 1, moves + len(choices), decisions + len(choices) - choices.count(1)
    return Speed(rounds / seconds, moves / seconds, decisions / seconds)


def referee(rng: random.Random) -> Iterator[int]:
    round_ = Round.deal(Rules(), seed=rng.getrandbits(32))
    while moves := round_.legal_moves():
        yield len(moves)
        round_ = round_.play(rng.choice(moves))


def crazy_eights(rng: random.Random) -> Iterator[int]:
    state = CRAZY_EIGHTS.new_initial_state()
    while not state.is_terminal():
        actions = state.legal_actions()  # At a chance node these are the cards left, all equally likely.
        if not state.is_chance_node():
            yield len(actions)
        state.apply_action(rng.choice(actions))


def uno(rng: random.Random) -> Iterator[int]:
    UNO.configure({"game_num_players": 4})
    state, _ = UNO.init_game()
    while not UNO.is_over():
        yield len(set(state["legal_actions"]))
        state, _ = UNO.step(rng.choice(state["legal_actions"]))


def spread(ratios: Iterable[float]) -> str:
    ratios = list(ratios)
    return f"{statistics.median(ratios):.2f}× ({min(ratios):.2f} to {max(ratios):.2f})"


def main() -> None:
    parser = parser_with_baseline(
        __doc__, "playout.c", "given `speed`, prints rounds_per_second, moves_per_second and mean_points"
    )
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        program = built(options.baseline, folder)
        one_core: dict[str, Callable[[int], Speed]] = {
            C: lambda seed: plain_c(program),
            KERNEL: lambda seed: kernel(Rules(), 3_000_000, seed),
            "Kernel, Draw on Pass": lambda seed: kernel(Rules(stock=11), 400_000, seed),
            "Kernel, Multiple Sequences": lambda seed: kernel(Rules(sequences=2), 400_000, seed),
            "Referee (`Round`)": lambda seed: from_python(referee, seed),
            "OpenSpiel `crazy_eights`": lambda seed: from_python(crazy_eights, seed),
            "RLCard `uno`": lambda seed: from_python(uno, seed),
        }
        runs: dict[str, list[Speed]] = {name: [] for name in one_core}
        by_wall: dict[int, list[float]] = {1: [], 2: []}
        cores: dict[int, list[float]] = {1: [], 2: []}
        for seed in range(options.repeats):
            for name, measure in one_core.items():
                runs[name].append(measure(seed))
            for workers, rounds_a_second in by_wall.items():
                used, began = time.process_time(), time.perf_counter()
                rounds_a_second.append(kernel(Rules(), 3_000_000 * workers, seed, workers, time.perf_counter).rounds)
                cores[workers].append((time.process_time() - used) / (time.perf_counter() - began))

    c_points, kernel_points = runs[C][0].mean_points, runs[KERNEL][0].mean_points
    if c_points is None or kernel_points is None or abs(c_points - kernel_points) > 0.2:
        raise SystemExit(f"the baseline plays another game: its mean points are {c_points}")
    print(f"{llvmlite.binding.get_host_cpu_name()}, {os.cpu_count()} cores, Numba {numba.__version__}.")
    print(f"Medians of {options.repeats} interleaved runs, against {options.baseline.name}.\n")
    print("| Four random players, one core | Rounds a second | Moves a second | Decisions a second |")
    print("|---|--:|--:|--:|")
    for name, speeds in runs.items():
        columns = list(zip(*speeds, strict=True))[:3]
        cells = ("" if None in rates else f"{float(f'{statistics.median(rates):.3g}'):,.0f}" for rates in columns)
        print(f"| {name} | {' | '.join(cells)} |")
    in_c = [speed.rounds for speed in runs[C]]
    print("\n| Rounds a second | Ratio (least to most) |\n|---|--:|")
    for label, ours, theirs in (
        ("Kernel on one core, to plain C", [speed.rounds for speed in runs[KERNEL]], in_c),
        ("Kernel on two cores, to plain C on one", by_wall[2], in_c),
        ("Kernel on two cores, to itself on one", by_wall[2], by_wall[1]),
    ):
        print(f"| {label} | {spread(a / b for a, b in zip(ours, theirs, strict=True))} |")
    print(f"\nTwo workers kept {statistics.median(cores[2]):.2f} cores busy. Well under 2 means a busy machine.")
    print("Crazy Eights and Uno are different games, and are stepped from Python.")


if __name__ == "__main__":
    main()
