"""How long `comet review` takes over ten rounds, and how its marks fall on players of known strength."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from comet_cards import Match, Player, Rules, make_bot, save_record
from comet_cards.coach.review import review_round
from comet_cards.engine.intervals import Sums
from comet_cards.game import COMET

NAMES = ("North", "East", "South", "West", "Centre")
TABLES = {
    **{f"{players} players": Rules(players=players, rounds=10) for players in (2, 3, 4, 5)},
    "2 players, stock of 20": Rules(players=2, rounds=10, stock=20),
    "4 players, two piles, stock, runs": Rules(rounds=10, sequences=2, stock=11, runs=True),
}


def played(rules: Rules, level: str, seed: int) -> Match:
    """A match in which the first seat is of `level`, and the others are medium."""
    levels = [level] + ["medium"] * (rules.players - 1)
    match = Match.start(rules, [Player(name, bot) for name, bot in zip(NAMES, levels, strict=False)], seed)
    bots = [make_bot(bot, seed + seat) for seat, bot in enumerate(levels)]
    while not match.winners:
        if match.round.winner is not None:
            match = match.next_round()
        match = match.play(bots[match.round.turn].choose(match.view(match.round.turn)))
    return match


def time_command(path: Path) -> tuple[int, float, float]:
    """The decisions, the CPU seconds and the wall seconds of the real command, start-up included."""
    cpu, wall = psutil.Process().cpu_times(), time.perf_counter()
    command = [sys.executable, "-m", "comet_cards", "review", str(path), "--json"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    after = psutil.Process().cpu_times()
    spent = after.children_user + after.children_system - cpu.children_user - cpu.children_system
    return report["decisions"], spent, time.perf_counter() - wall


def show_times(seed: int) -> None:
    print("Ten rounds of an easy bot, whose many mistakes take the most work:")
    review_round(played(Rules(rounds=1), "easy", seed), 0, 0)  # So that no run below waits for the compiler.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "match.json"
        for name, rules in TABLES.items():
            save_record(played(rules, "easy", seed), path)
            decisions, cpu, wall = time_command(path)
            print(f"  {name:36}{decisions:4} decisions {cpu:5.1f} s of CPU {wall:5.1f} s in all", flush=True)


def show_marks(rounds: int, seed: int) -> None:
    print(f"{rounds} rounds of four players, against medium bots:")
    for level in ("random", "easy", "medium", "hard", "expert"):
        match = played(Rules(rounds=rounds), level, seed)
        reviews = [review_round(match, index, 0) for index in range(rounds)]
        decisions = [decision for review in reviews for decision in review.decisions]
        better = [decision.better_line[0].card for review in reviews for decision in review.mistakes]
        lost = Sums.of(review.points_lost for review in reviews).mean()
        marked = f"{len(better):4} of {len(decisions):4} decisions marked, {better.count(COMET):3} for a missed Comet"
        print(f"  {level:8}{marked}, {lost.mean:4.1f} ± {lost.error:.1f} points lost a round", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40, help="rounds of each level, for the marks")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    show_times(options.seed)
    show_marks(options.rounds, options.seed)
