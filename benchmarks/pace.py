"""How long a round takes, how often the Comet's holder is asked, and how many words a screen reader is sent.

A real table plays on a simulated clock, so the figures do not depend on the machine. All move as `medium` would. People
take no time unless --thought gives them some for each real choice.
"""

import argparse
import heapq
import itertools
import json
import statistics
from collections.abc import Callable
from dataclasses import dataclass, field

from comet_cards import COMET, PASS, Move, Player, Rules, View, make_bot
from comet_cards.bots import LEVELS, searches
from comet_cards.coach.hints import Hint
from comet_cards.table import playing
from comet_cards.table.commands import handle
from comet_cards.table.live import LiveTable, Services
from comet_cards.table.state import Pace, Seat, Table
from comet_cards.table.updates import Outgoing, Update
from comet_cards.table.watchers import Watcher

MEDIUM = make_bot("medium", 1)
NAMES = ("North", "East", "South", "West")
TABLES = {
    "one person, three bots": (4, 1, True, "medium"),
    "one person, three bots that search": (4, 1, True, "expert"),
    "one person, two bots": (3, 1, True, "medium"),
    "the same, tapping forced cards": (3, 1, False, "medium"),
    "two people, two bots": (4, 2, True, "medium"),
    "four people": (4, 4, True, "medium"),
}
"""Each has its seats, its people, whether their forced cards play themselves, and its bots' level for pacing."""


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
        return searches(level)

    def think(self, player: Player, view: View, done: Callable[[Move | None], None]) -> None:
        done(MEDIUM.choose(view))

    def advise(self, view: View, done: Callable[[Hint | None], None]) -> Timer:
        return self.call_later(0, lambda: done(None))


@dataclass
class Played:
    seconds: float = 0
    words: int = 0
    """All that the first person's screen reader is sent."""
    comet_questions: int | None = None
    """How often that person is asked about the Comet, if they were dealt it."""


def play_round(
    seats: int, people: int, seed: int, thought: float, pace: Pace, *, autoplay: bool = True, bot: str = "medium"
) -> Played:
    """The people have the habits that the pages give them."""
    taken = [
        Seat(name, f"{at}", autoplay=autoplay, moments=True) if at < people else Seat(name, bot=bot)
        for at, name in enumerate(NAMES[:seats])
    ]
    table = playing.start(Table(code="", creator="0", rules=Rules(players=seats), seats=tuple(taken), pace=pace), seed)
    clock, heard = Simulation(), list[Outgoing]()
    live = LiveTable(table, Services(lambda *_: None, clock, clock))
    watchers = [Watcher(f"{at}", heard.append if at == 0 else lambda _: None) for at in range(people)]
    for watcher in watchers:
        live.join(watcher)
    questions = 0
    while live.table.phase == "playing":
        round_ = live.table.started().round
        view = round_.view(round_.turn)
        move = MEDIUM.choose(view)
        is_asked = live.pacer.waiting == "person"
        questions += is_asked and PASS in view.legal_moves
        if is_asked or (round_.turn < people and move.card == COMET):
            clock.now += thought * is_asked
            handle(
                live, watchers[round_.turn], json.dumps({"type": "play", "step": live.table.step, "move": str(move)})
            )
        while live.table.started().round is round_:
            clock.run_next_timer()
    words = sum(len(line.split()) for update in heard if isinstance(update, Update) for line in update.spoken)
    return Played(clock.now, words, questions if COMET in table.started().round.hands[0] else None)


def mean(values: list[float]) -> str:
    return f"{statistics.mean(values):.1f} ± {1.96 * statistics.stdev(values) / len(values) ** 0.5:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    parser.add_argument("--thought", type=float, default=0, help="seconds that a person takes when asked")
    options = parser.parse_args()

    def rounds(pace: Pace, seats: int, people: int, autoplay: bool, bot: str) -> list[Played]:
        seeds = range(options.rounds)
        return [play_round(seats, people, seed, options.thought, pace, autoplay=autoplay, bot=bot) for seed in seeds]

    print("| Table | Seconds, steady | Seconds, normal | Words | Most words | Comet questions | Most |")
    print("|---|---|---|---|---|---|---|")
    for name, table in TABLES.items():
        normal, steady = rounds("normal", *table), rounds("steady", *table)
        seconds = [mean([played.seconds for played in each]) for each in (steady, normal)]
        words = [float(played.words) for played in normal]
        asked = [float(played.comet_questions) for played in normal if played.comet_questions is not None]
        print(f"| {name}", *seconds, mean(words), f"{max(words):.0f}", mean(asked), f"{max(asked):.0f} |", sep=" | ")


if __name__ == "__main__":
    main()
