"""How strong the bots are, and how long they think. It prints Markdown.

    python benchmarks/bots.py [sampler] [ladder] [variations] [matches] [time] [--scale X] [--seed S]

All five parts take about 20 minutes of one core. `--scale 0.1` plays a tenth as much.
"""

import argparse
import itertools
import statistics
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from comet_cards import Match, Round, Rules, View, make_bot
from comet_cards.arena.entrants import entrant
from comet_cards.arena.tournament import Side, Tournament
from comet_cards.bots import LEVELS, searches
from comet_cards.bots.searching import rehearse
from comet_cards.engine.intervals import Estimate, Sums

SAMPLER = str(Path(__file__).with_name("sampler_bot.py"))
NAMES = ("North", "East", "South", "West")
STEPS = tuple(zip(LEVELS[1:], LEVELS, strict=False))
VARIATIONS = {
    "Comet at 36": Rules(comet_points=36),
    "Two sequences": Rules(sequences=2),
    "Draw on Pass": Rules(stock=11),
    "Runs": Rules(runs=True),
    "All four": Rules(comet_points=36, sequences=2, stock=11, runs=True),
    "Draw on Pass, two players": Rules(players=2, stock=11),
}


def duel(bot: str, others: str, rules: Rules, rounds: float, seed: int) -> Side:
    """One seat of `bot` at a table of `others`."""
    tournament = Tournament(rules, [entrant(bot), entrant(others)], seed)
    return deque(tournament.play(max(2, round(rounds / rules.players))), maxlen=1)[0].sides[0]


def signed(estimate: Estimate) -> str:
    return f"{estimate.mean:+.1f} ± {estimate.error:.1f}"


def percent(estimate: Estimate) -> str:
    return f"{100 * estimate.mean:.1f}% ± {100 * estimate.error:.1f}"


def heading(*cells: str) -> None:
    print()
    line(*cells)
    line(*["---"] * len(cells))


def line(*cells: str | int) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def sampler(scale: float, seed: int) -> None:
    heading("Seats", "`expert`'s margin", "Rounds won", "`hard`'s margin")
    for players in (3, 4, 5):
        expert = duel("expert", SAMPLER, Rules(players=players), 2400 * scale, seed)
        hard = duel("hard", SAMPLER, Rules(players=players), 1200 * scale, seed)
        line(players, signed(expert.margin), percent(expert.win_rate), signed(hard.margin))


def step(level: str, weaker: str, rules: Rules, rounds: float, scale: float, seed: int) -> str:
    """The quick levels can afford more rounds, and perfect play needs fewer."""
    if not searches(level):
        rounds = 2400
    elif level == "expert" and rules.players == 2:
        rounds /= 4
    return signed(duel(level, weaker, rules, rounds * scale, seed).margin)


def steps(tables: dict[str, Rules], rounds: int, scale: float, seed: int) -> None:
    heading("Table", *(f"`{level}` at `{weaker}`" for level, weaker in STEPS))
    for name, rules in tables.items():
        line(name, *(step(level, weaker, rules, rounds, scale, seed) for level, weaker in STEPS))


def ladder(scale: float, seed: int) -> None:
    steps({f"{players} seats": Rules(players=players) for players in (2, 3, 4, 5)}, 1200, scale, seed)


def variations(scale: float, seed: int) -> None:
    steps(VARIATIONS, 600, scale, seed)


def matches(scale: float, seed: int) -> None:
    heading("Seats", "Matches to 200 that `expert` wins at a table of `hard`")
    rules, wins = Rules(), Sums()
    for number in range(max(2, round(60 * scale))):
        wins += Sums.of([sum(seat in winners_of(rules, seat, seed + number) for seat in range(rules.players))])
    line(rules.players, percent(wins.rate(rules.players)))


def winners_of(rules: Rules, expert_seat: int, seed: int) -> tuple[int, ...]:
    match = Match.start(rules, NAMES, seed)
    bots = [make_bot("expert" if seat == expert_seat else "hard", seed) for seat in range(rules.players)]
    while not match.winners:
        if match.round.winner is not None:
            match = match.next_round()
        moves, seat = match.round.legal_moves(), match.round.turn
        match = match.play(bots[seat].choose(match.view(seat)) if moves[1:] else moves[0])
    return match.winners


def thinking(scale: float, seed: int) -> None:
    heading("Table", "`hard`, mean", "`expert`, mean", "`expert`, longest")
    tables = {f"{players} seats": Rules(players=players) for players in (2, 3, 4, 5)}
    longest_playouts = {"Stock of 20, two players": Rules(players=2, stock=20)}
    for name, rules in (tables | VARIATIONS | longest_playouts).items():
        views = itertools.islice(choices(rules, seed), max(2, round(200 * scale)))
        hard, expert = zip(*((seconds("hard", view), seconds("expert", view)) for view in views), strict=True)
        figures = statistics.mean(hard), statistics.mean(expert), max(expert)
        line(name, *(f"{1000 * taken:.1f} ms" for taken in figures))


def choices(rules: Rules, seed: int) -> Iterator[View]:
    """Views with a real choice, from the first rounds of matches between `hard` bots."""
    for number in itertools.count(seed):
        round_ = Round.deal(rules, seed=number)
        while round_.winner is None:
            view = replace(round_.view(round_.turn), totals=(0,) * rules.players, round_number=1)
            if view.legal_moves[1:]:
                yield view
            round_ = round_.play(make_bot("hard", number).choose(view))


def seconds(level: str, view: View) -> float:
    began = time.process_time()
    make_bot(level, seed=1).choose(view)
    return time.process_time() - began


PARTS = {"sampler": sampler, "ladder": ladder, "variations": variations, "matches": matches, "time": thinking}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--seed", type=int, default=7001, help="no tuning used the usual one")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}; the parts are {', '.join(PARTS)}")
    rehearse()
    for part in options.parts or PARTS:
        PARTS[part](options.scale, options.seed)
