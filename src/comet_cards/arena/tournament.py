"""Bots compared on the same cards: every deal is played once for each rotation of the seats."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from comet_cards.arena.entrants import Entrant
from comet_cards.arena.jobs import Runner
from comet_cards.arena.rounds import Fault, distinct_names, play_round
from comet_cards.arena.runners import in_this_process
from comet_cards.engine.intervals import Estimate, Sums
from comet_cards.game import Rules, SetupError
from comet_cards.game.deal import stream


@dataclass(frozen=True, slots=True)
class Side:
    """One entrant's results. An observation is a whole deal, since its rounds share their luck."""

    name: str
    seats: int
    players: int
    wins: Sums = field(default_factory=Sums)
    shares: Sums = field(default_factory=Sums)
    """Margins times the number of losers, which makes them whole numbers."""
    decisions: int = 0
    seconds: float = 0.0

    @property
    def win_rate(self) -> Estimate:
        """How often one of its seats wins a round."""
        return self.wins.rate(self.seats * self.players)

    @property
    def margin(self) -> Estimate:
        """One seat's margin in a round."""
        return self.shares.mean(self.seats * self.players * (self.players - 1))

    @property
    def seconds_per_decision(self) -> float:
        return self.seconds / max(1, self.decisions)

    def __add__(self, other: Side) -> Side:
        return replace(
            self,
            wins=self.wins + other.wins,
            shares=self.shares + other.shares,
            decisions=self.decisions + other.decisions,
            seconds=self.seconds + other.seconds,
        )


@dataclass(frozen=True, slots=True)
class Gap:
    """How far one entrant's margin is above another's. They are compared deal by deal, so shared luck cancels."""

    name: str
    other: str
    differences: Sums
    per: int
    """What a difference is divided by, to be for one seat in one round."""

    @classmethod
    def in_one_deal(cls, side: Side, other: Side) -> Gap:
        difference = side.shares.total * other.seats - other.shares.total * side.seats
        per = side.seats * other.seats * side.players * (side.players - 1)
        return cls(side.name, other.name, Sums.of([difference]), per)

    @property
    def margin(self) -> Estimate:
        return self.differences.mean(self.per)

    def __add__(self, other: Gap) -> Gap:
        return replace(self, differences=self.differences + other.differences)


@dataclass(frozen=True, slots=True)
class Standings:
    """The results of the first `deals` deals, and the fault that stopped the next, if one did."""

    sides: tuple[Side, ...]
    deals: int = 0
    gaps: tuple[Gap, ...] = ()
    """One for each pair of sides, once a deal has been played."""
    distinct_rounds: int = 0
    """Bots that play alike repeat a round, move for move, when the seats are rotated."""
    fault: Fault | None = None
    records: tuple[str, ...] = ()
    """The rounds of the latest deal alone, a line each, if they were asked for."""

    def __add__(self, latest: Standings) -> Standings:
        return replace(
            latest,
            sides=tuple(map(operator.add, self.sides, latest.sides)),
            deals=self.deals + latest.deals,
            gaps=tuple(map(operator.add, self.gaps, latest.gaps)) or self.gaps or latest.gaps,
            distinct_rounds=self.distinct_rounds + latest.distinct_rounds,
        )


@dataclass(frozen=True, slots=True)
class Tournament:
    """Each entrant takes a seat, and the last also takes those that are left over."""

    rules: Rules
    entrants: Sequence[Entrant]
    seed: int
    keep_records: bool = False

    def __post_init__(self) -> None:
        if not 2 <= len(self.entrants) <= self.rules.players:
            raise SetupError(f"a table of {self.rules.players} cannot compare {len(self.entrants)} bots")

    def start(self) -> Standings:
        line_up = self.line_up()
        names = enumerate(distinct_names(bot.label for bot in self.entrants))
        return Standings(tuple(Side(name, line_up.count(side), self.rules.players) for side, name in names))

    def play(self, deals: int, runner: Runner = in_this_process) -> Iterator[Standings]:
        """The standings after each deal. A fault ends it."""
        so_far = self.start()
        for latest in runner(functools.partial(_play_deal, self), range(deals)):
            yield (so_far := so_far + latest)
            if so_far.fault:
                return

    def line_up(self) -> list[int]:
        """The side of each seat, before any shuffling."""
        return [min(seat, len(self.entrants) - 1) for seat in range(self.rules.players)]


def _play_deal(tournament: Tournament, number: int) -> Standings:
    rules, empty = tournament.rules, tournament.start()
    # Rotation alone would give each bot the same neighbours throughout.
    line_up = tournament.line_up()
    stream(tournament.seed, "line-up", number).shuffle(line_up)
    count = len(empty.sides)
    wins, shares, decisions, seconds = [0] * count, [0] * count, [0] * count, [0.0] * count
    records: list[str] = []
    distinct = set()
    for turn in range(rules.players):
        seating = line_up[turn:] + line_up[:turn]
        names = distinct_names(empty.sides[side].name for side in seating)
        played = play_round(rules, [tournament.entrants[side] for side in seating], names, tournament.seed, number)
        if tournament.keep_records:
            records.append(played.record)
        if played.fault:
            fault = replace(played.fault, bot=empty.sides[seating[played.fault.seat]].name)
            return replace(empty, fault=fault, records=tuple(records))
        distinct.add(played.round.moves)
        points = played.round.points
        for seat, side in enumerate(seating):
            won = seat == played.round.winner
            wins[side] += won
            shares[side] += points * (rules.players - 1) if won else -points
            decisions[side] += played.decisions[seat]
            seconds[side] += played.seconds[seat]
    sides = tuple(
        replace(side, wins=Sums.of([won]), shares=Sums.of([share]), decisions=decided, seconds=taken)
        for side, won, share, decided, taken in zip(empty.sides, wins, shares, decisions, seconds, strict=True)
    )
    gaps = tuple(itertools.starmap(Gap.in_one_deal, itertools.combinations(sides, 2)))
    return Standings(sides, deals=1, gaps=gaps, distinct_rounds=len(distinct), records=tuple(records))
