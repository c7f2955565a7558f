"""`expert` against OpenSpiel's Python ISMCTS, at every table size. It prints Markdown, and its progress on stderr.

    python benchmarks/ismcts.py [--deals N] [--simulations N] [--players N ...] [--seed S]

It needs the `openspiel` extra, and takes about 35 minutes of one core. The rounds are those of
`comet arena comet_cards.adapters.openspiel:ISMCTS expert`, but each side is timed by CPU time.
"""

import argparse
import sys
import time
from collections import defaultdict

from comet_cards import Bot, Move, Round, Rules, View, make_bot
from comet_cards.adapters.openspiel import ISMCTS
from comet_cards.arena.entrants import Entrant
from comet_cards.arena.tournament import Standings, Tournament
from comet_cards.bots.searching import rehearse

SECONDS: defaultdict[tuple[str, int], float] = defaultdict(float)


class Timed:
    bot: Bot

    def choose(self, view: View) -> Move:
        began = time.process_time()
        move = self.bot.choose(view)
        SECONDS[type(self).__name__, view.rules.players] += time.process_time() - began
        return move


class Searcher(Timed):
    simulations = 1000

    def __init__(self, seed: int) -> None:
        self.bot = ISMCTS(seed, self.simulations)


class Expert(Timed):
    def __init__(self, seed: int) -> None:
        self.bot = make_bot("expert", seed)


def row(standings: Standings) -> str:
    searcher, expert = standings.sides
    players = expert.players
    cells: list[int | str] = [players, standings.deals * players]
    for side in (expert, searcher):
        cells.append(f"{side.margin.mean:+.1f} ({side.margin.low:+.1f} to {side.margin.high:+.1f})")
    cells += [f"{side.win_rate.mean:.1%}" for side in (expert, searcher)]
    cells += [f"{1000 * SECONDS[side.name, players] / side.decisions:,.1f}" for side in (expert, searcher)]
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--deals", type=int, default=30, help="at each table size")
    parser.add_argument("--simulations", type=int, default=Searcher.simulations)
    parser.add_argument("--players", type=int, nargs="+", default=[2, 3, 4, 5])
    parser.add_argument("--seed", type=int, default=2)
    options = parser.parse_args()

    Searcher.simulations = options.simulations
    rehearse()
    ISMCTS(simulations=2).choose(Round.deal(Rules(), seed=0).view(0))
    entrants = [Entrant(side.__name__, __name__) for side in (Searcher, Expert)]
    matches = [Tournament(Rules(players=n), entrants, options.seed).play(options.deals) for n in options.players]
    for tables in zip(*matches, strict=True):
        for standings in tables:
            if standings.fault:
                raise SystemExit(f"{standings.fault.bot} {standings.fault.problem}")
            print(row(standings), file=sys.stderr)

    print(f"One seat of ISMCTS at {options.simulations:,} simulations a move, and `expert` in the others.\n")
    print(
        "| Players | Rounds | `expert` margin | ISMCTS margin | `expert` wins | ISMCTS wins | `expert` ms | ISMCTS ms |"
    )
    print("|--:" * 8 + "|")
    print("\n".join(map(row, tables)))


if __name__ == "__main__":
    main()
