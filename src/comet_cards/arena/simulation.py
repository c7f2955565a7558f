"""Many rounds, each on a deal of its own, added up as they are played. Seat 0 starts them all."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from comet_cards.arena.entrants import Entrant
from comet_cards.arena.jobs import Runner
from comet_cards.arena.rounds import Fault, distinct_names, play_round
from comet_cards.arena.runners import on_threads, open_runner, worker_count
from comet_cards.engine.intervals import Estimate, Sums
from comet_cards.game import COMET, Rules, SetupError
from comet_cards.game.scoring import margin

KERNEL_BATCH = 50_000
"""The rounds that share one random stream. To change it changes what a seed gives."""


class Ending(NamedTuple):
    winner: int
    holder: int | None
    """The seat that was dealt the Comet, or None if it lay in the stock."""


@dataclass(frozen=True, slots=True)
class Tally:
    players: int
    endings: Mapping[Ending, Sums] = field(default_factory=dict)
    """The points of the rounds that ended in each way."""
    moves: Sums = field(default_factory=Sums)
    decisions: int = 0
    caught: int = 0
    """The rounds in which a loser was left holding the Comet."""
    fault: Fault | None = None
    records: tuple[str, ...] = ()
    """The latest round alone, as a line, if records were asked for."""

    @property
    def rounds(self) -> int:
        return self.moves.count

    @property
    def points(self) -> Sums:
        return sum(self.endings.values(), Sums())

    @property
    def wins(self) -> tuple[int, ...]:
        seats = range(self.players)
        return tuple(sum(sums.count for end, sums in self.endings.items() if end.winner == seat) for seat in seats)

    @property
    def win_rates(self) -> list[Estimate]:
        return [self.rate(won) for won in self.wins]

    @property
    def margins(self) -> list[Estimate]:
        return [self._margins(dict.fromkeys(self.endings, seat)).mean() for seat in range(self.players)]

    @property
    def holders_margin(self) -> Estimate | None:
        """The margin of whichever seat was dealt the Comet, over the rounds in which one was."""
        margins = self._margins({end: end.holder for end in self.endings if end.holder is not None})
        return margins.mean() if margins.count else None

    def rate(self, rounds: int) -> Estimate:
        return Sums(self.rounds, rounds, rounds).rate()

    def _margins(self, seats: Mapping[Ending, int]) -> Sums:
        """The margins of the rounds with these endings, each for the seat that is given with it."""
        total = Sums()
        for end, seat in seats.items():
            share, points = margin(seat, end.winner, 1, self.players), self.endings[end]
            total += Sums(points.count, share * points.total, share**2 * points.squares)
        return total

    def __add__(self, other: Tally) -> Tally:
        endings = {**self.endings} | {end: sums + self.endings.get(end, Sums()) for end, sums in other.endings.items()}
        counts = self.decisions + other.decisions, self.caught + other.caught
        return Tally(self.players, endings, self.moves + other.moves, *counts, other.fault, other.records)


@dataclass(frozen=True, slots=True)
class Simulation:
    """A table of `random` bots runs in the kernel, unless it must keep records. Any other runs under the referee."""

    rules: Rules
    seated: Sequence[Entrant]
    seed: int
    keep_records: bool = False

    def __post_init__(self) -> None:
        if len(self.seated) != self.rules.players:
            raise SetupError(
                f"{self.rules.players} players need one bot or {self.rules.players}, not {len(self.seated)}"
            )

    @property
    def in_kernel(self) -> bool:
        return not self.keep_records and all(bot == Entrant("random") for bot in self.seated)

    @contextmanager
    def open_runner(self, workers: int | None) -> Iterator[Runner]:
        """The kind of runner that suits it, started, and with the bots or the kernel loaded."""
        with on_threads(workers) if self.in_kernel else open_runner(workers) as runner:
            if self.in_kernel:
                _play_batch(self, 0, 0)
            else:
                list(runner(_load, [self.seated] * worker_count(workers)))
            yield runner

    def start(self) -> Tally:
        return Tally(self.rules.players)

    def play(self, rounds: int, runner: Runner) -> Iterator[Tally]:
        """The tally so far, again and again. A fault ends it."""
        job: Callable[[int], Tally] = functools.partial(_play_batch, self, rounds)
        firsts = range(0, rounds, KERNEL_BATCH)
        if not self.in_kernel:
            job, firsts = functools.partial(_play_one, self), range(rounds)
        for tally in itertools.accumulate(runner(job, firsts)):
            yield tally
            if tally.fault:
                return


def _load(bots: Sequence[Entrant]) -> None:
    for bot in bots:
        bot.maker()


def _play_batch(simulation: Simulation, rounds: int, first: int) -> Tally:
    import numpy as np

    from comet_cards.engine.bits import seeded
    from comet_cards.engine.convert import house_of
    from comet_cards.engine.playouts import play_rounds

    rules, count = simulation.rules, min(KERNEL_BATCH, rounds - first)
    scores = np.zeros((8, rules.players + 1, 3), np.int64)  # The spare rows keep other threads off its cache lines.
    sums = play_rounds(seeded(simulation.seed, "simulate", first), house_of(rules), rules.stock, count, scores)
    endings = {
        Ending(winner, holder if holder < rules.players else None): Sums(*scores[winner, holder].tolist())
        for winner, holder in np.argwhere(scores[:, :, 0]).tolist()
    }
    return Tally(rules.players, endings, Sums(count, *sums[:2]), *sums[2:])


def _play_one(simulation: Simulation, number: int) -> Tally:
    rules, seated = simulation.rules, simulation.seated
    played = play_round(rules, seated, distinct_names(bot.label for bot in seated), simulation.seed, number)
    round_, records = played.round, (played.record,) if simulation.keep_records else ()
    if round_.winner is None:
        return Tally(rules.players, fault=played.fault, records=records)
    holder = next((seat for seat, hand in enumerate(round_.dealt.hands) if COMET in hand), None)
    endings = {Ending(round_.winner, holder): Sums.of([round_.points])}
    caught = any(COMET in hand for hand in round_.hands)
    return Tally(rules.players, endings, Sums.of([len(round_.moves)]), sum(played.decisions), caught, records=records)
