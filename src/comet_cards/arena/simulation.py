"""Many rounds, each on a deal of its own, added up as they are played. Seat 0 starts them all."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

from comet_cards.arena.entrants import Entrant
from comet_cards.arena.jobs import Runner
from comet_cards.arena.rounds import Fault, distinct_names, play_round
from comet_cards.arena.runners import on_threads, open_runner, worker_count
from comet_cards.engine.intervals import Estimate, Sums
from comet_cards.game import Rules, SetupError

KERNEL_BATCH = 50_000
"""The rounds that share one random stream. To change it changes what a seed gives."""


@dataclass(frozen=True, slots=True)
class Tally:
    wins: tuple[int, ...]
    points: Sums = field(default_factory=Sums)
    moves: Sums = field(default_factory=Sums)
    decisions: int = 0
    fault: Fault | None = None
    records: tuple[str, ...] = ()
    """The latest round alone, as a line, if records were asked for."""

    @property
    def rounds(self) -> int:
        return sum(self.wins)

    @property
    def win_rates(self) -> list[Estimate]:
        return [Sums(self.rounds, won, won).rate() for won in self.wins]

    def __add__(self, other: Tally) -> Tally:
        wins = tuple(a + b for a, b in zip(self.wins, other.wins, strict=True))
        decisions = self.decisions + other.decisions
        return Tally(wins, self.points + other.points, self.moves + other.moves, decisions, other.fault, other.records)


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
        return Tally((0,) * self.rules.players)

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
    wins = np.zeros(32, np.int64)  # The spare room keeps other threads off its cache line.
    sums = play_rounds(seeded(simulation.seed, "simulate", first), house_of(rules), rules.stock, count, wins)
    return Tally(tuple(map(int, wins[: rules.players])), Sums(count, *sums[:2]), Sums(count, *sums[2:4]), sums[4])


def _play_one(simulation: Simulation, number: int) -> Tally:
    rules, seated = simulation.rules, simulation.seated
    played = play_round(rules, seated, distinct_names(bot.label for bot in seated), simulation.seed, number)
    wins = tuple(int(seat == played.round.winner) for seat in range(rules.players))
    records = (played.record,) if simulation.keep_records else ()
    if played.fault:
        return Tally(wins, fault=played.fault, records=records)
    points, moves = Sums.of([played.round.points]), Sums.of([len(played.round.moves)])
    return Tally(wins, points, moves, sum(played.decisions), records=records)
