"""How fast the exact solver is beside alpha-beta search in C, its slowest deal, its memory and its refusals.

    python benchmarks/solver.py [--baseline PATH]

It prints Markdown, needs a C compiler and a Unix, and takes about three minutes, most of them in the C program.
"""

import os
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from baseline import built, parser_with_baseline

from comet_cards import Move, Round, Rules, make_bot
from comet_cards.engine.bits import mask_of
from comet_cards.engine.solver import TooLargeError, solve
from comet_cards.engine.solver.cache import TABLES

TWO = Rules(players=2)

Chooser = Callable[[Round], Move]


def in_c(program: Path, round_: Round) -> tuple[int, float]:
    """The program's value for a deal, and the CPU time that it took."""
    hands = " ".join(str(mask_of(hand)) for hand in round_.hands)
    before = os.times()
    output = subprocess.run([program, "solve"], input=hands, capture_output=True, text=True, check=True).stdout
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return int(output.split()[0]), seconds


def timed(round_: Round) -> tuple[int, float]:
    began = time.process_time()
    return solve(round_).value, time.process_time() - began


def from_scratch(round_: Round) -> tuple[int, float]:
    TABLES.clear()
    return timed(round_)


def played(round_: Round, choose: Chooser) -> Iterator[Round]:
    """Every position until the end."""
    while round_.winner is None:
        yield round_
        round_ = round_.play(choose(round_))


def by_bot(seed: int) -> Chooser:
    bot = make_bot("medium", seed=seed)
    return lambda round_: bot.choose(round_.view(round_.turn))


def at_random(seed: int) -> Chooser:
    rng = random.Random(seed)
    return lambda round_: rng.choice(round_.legal_moves())


def row(label: str, seconds: list[float]) -> None:
    figures = (statistics.mean(seconds), statistics.median(seconds), max(seconds))
    print(f"| {label} | {len(seconds):,} |", *(f"{1000 * figure:,.1f} |" for figure in figures), flush=True)


def compare(program: Path, deals: int) -> float:
    theirs, ours = [], []
    for seed in range(deals):
        round_ = Round.deal(TWO, seed=seed)
        (expected, in_search), (value, in_solver) = in_c(program, round_), from_scratch(round_)
        if value != expected:
            sys.exit(f"The deal of seed {seed} is worth {expected} to the C program, and {value} to the solver.")
        theirs.append(in_search)
        ours.append(in_solver)
    row("Full deal, alpha-beta in C", theirs)
    row("The same deals, `solve`", ours)
    return sum(theirs) / sum(ours)


def later_decisions(rounds: int) -> Iterator[float]:
    """The time of every choice after the first in rounds between bots, with the tables kept."""
    for seed in range(rounds):
        choices = (round_ for round_ in played(Round.deal(TWO, seed=seed), by_bot(seed)) if round_.legal_moves()[1:])
        yield from [timed(round_)[1] for round_ in choices][1:]


def refusals(stock: int, rounds: int) -> tuple[int, int]:
    """In how many rounds the stock runs out, and in how many that position, the largest, is refused."""
    emptied = refused = 0
    for seed in range(rounds):
        positions = played(Round.deal(Rules(players=2, stock=stock), seed=seed), (at_random, by_bot)[seed % 2](seed))
        if first := next((round_ for round_ in positions if not round_.stock), None):
            emptied += 1
            try:
                solve(first)
            except TooLargeError:
                refused += 1
    return emptied, refused


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def main() -> None:
    parser = parser_with_baseline(
        __doc__, "solve.c", "given `solve`, reads two hands as bit masks and prints the value first"
    )
    parser.add_argument("--compared", type=int, default=25, help="deals that both programs solve")
    parser.add_argument("--deals", type=int, default=300, help="deals or rounds in each of the other measurements")
    options = parser.parse_args()

    solve(Round.deal(TWO, seed=-1))
    print("| CPU time | positions | mean (ms) | median (ms) | slowest (ms) |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        ratio = compare(built(options.baseline, folder), options.compared)
    row("Full deal, `solve`", [from_scratch(Round.deal(TWO, seed=seed))[1] for seed in range(options.deals)])
    one_deal = peak_megabytes()
    row("Later decisions of a round, `solve`", list(later_decisions(max(1, options.deals // 10))))
    print(f"\nThe solver is {ratio:.0f}× as fast as the C program, and their values agree.")

    print("\n| Stock | rounds | stock ran out | refused |\n|--:|--:|--:|--:|")
    for stock in (2, 5, 8, 11, 15):
        print(f"| {stock} | {options.deals} |", *(f"{count} |" for count in refusals(stock, options.deals)), flush=True)
    print(f"\nPeak memory: {one_deal:.0f} MB for one deal at a time, and {peak_megabytes():.0f} MB with tables kept.")


if __name__ == "__main__":
    main()
