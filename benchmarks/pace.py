"""How long a round takes at the normal pace, with a row of passes as one sweep and with a whole beat for each pass.

A real table plays on a simulated clock, so the figures do not depend on the machine. People move as `medium` would, and
take no time unless --thought gives them some for each real choice.
"""

import argparse
import heapq
import itertools
import json
import statistics
from collections.abc import Callable
from dataclasses import dataclass, field
from unittest.mock import patch

from comet_cards import COMET, Match, Move, Player, Rules, View, make_bot
from comet_cards.bots import LEVELS
from comet_cards.coach.hints import Hint
from comet_cards.table import pacing, playing
from comet_cards.table.commands import handle
from comet_cards.table.live import LiveTable, Services
from comet_cards.table.state import Seat, Table
from comet_cards.table.watchers import Watcher

MEDIUM = make_bot("medium", 1)
TABLES = {"one person, three bots": 1, "two people, two bots": 2, "four people": 4}


@dataclass(order=True)
class Timer:
    due: float
    order: int
    callback: Callable[[], object] | None = field(compare=False)

    def cancel(self) -> None:
        self.callback = None


class Simulation:
    """A table's clock, and its thinker."""

    levels = LEVELS

    def __init__(self) -> None:
        self.now, self._order = 0.0, itertools.count()
        self._timers: list[Timer] = []

    def time(self) -> float:
        return self.now

    def call_later(self, delay: float, callback: Callable[[], object], /) -> Timer:
        heapq.heappush(self._timers, timer := Timer(self.now + delay, next(self._order), callback))
        return timer

    def run_next_timer(self) -> None:
        timer = heapq.heappop(self._timers)
        if timer.callback:
            self.now = max(self.now, timer.due)
            timer.callback()

    def is_ready(self, level: str) -> bool:
        return True

    def is_slow(self, level: str) -> bool:
        return False

    def think(self, player: Player, view: View, done: Callable[[Move | None], None]) -> None:
        done(MEDIUM.choose(view))

    def advise(self, view: View, done: Callable[[Hint | None], None]) -> Timer:
        return self.call_later(0, lambda: done(None))


def play_round(people: int, seed: int, thought: float) -> tuple[float, float]:
    """The round's seconds, and the least that passed between a card and a turn that then played itself."""
    seats = [Seat(f"P{at}", f"{at}", autoplay=True) if at < people else Seat(f"P{at}", bot="medium") for at in range(4)]
    table = playing.start(Table(code="", creator="0", rules=Rules(), seats=tuple(seats)), seed)
    clock = Simulation()
    live = LiveTable(table, Services(lambda *_: None, clock, clock))
    watchers = [Watcher(f"{at}", lambda _: None) for at in range(people)]
    for watcher in watchers:
        live.join(watcher)
    shortest_card, moved_at = float("inf"), 0.0
    while live.table.phase == "playing":
        match: Match = live.table.started()
        turn, made = match.round.turn, match.round.moves
        move = MEDIUM.choose(match.view(turn))
        is_asked = live.pacer.waiting == "person"
        if is_tapped := is_asked or (turn < people and move.card == COMET):
            clock.now += thought * is_asked
            handle(live, watchers[turn], json.dumps({"type": "play", "step": live.table.step, "move": str(move)}))
        while live.table.started().round is match.round:
            clock.run_next_timer()
        if made and made[-1].card and not is_tapped:
            shortest_card = min(shortest_card, clock.now - moved_at)
        moved_at = clock.now
    return clock.now, shortest_card


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--thought", type=float, default=0, help="seconds that a person takes when asked")
    options = parser.parse_args()
    print("| Table | A beat for each pass | With sweeps | Ratio | Least time for a card |\n|---|---|---|---|---|")
    for name, people in TABLES.items():
        with patch.object(pacing, "SWEEP", 1):
            even = statistics.mean(play_round(people, seed, options.thought)[0] for seed in range(options.rounds))
        seconds, cards = zip(
            *(play_round(people, seed, options.thought) for seed in range(options.rounds)), strict=True
        )
        swept, error = statistics.mean(seconds), 1.96 * statistics.stdev(seconds) / options.rounds**0.5
        print(f"| {name} | {even:.1f} s | {swept:.1f} ± {error:.1f} s | {swept / even:.2f} | {min(cards):.2f} s |")


if __name__ == "__main__":
    main()
