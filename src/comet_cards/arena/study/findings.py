"""Running the trials in batches, and what they add up to. The sums are whole numbers, so they are the same anywhere."""

from __future__ import annotations

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from comet_cards.arena.jobs import Runner
from comet_cards.arena.study.packs import Packs
from comet_cards.arena.study.questions import QUESTIONS, Claim
from comet_cards.engine.bits import seeded
from comet_cards.engine.intervals import Estimate, Sums
from comet_cards.engine.study.rounds import Numbers
from comet_cards.game import Rules

BATCH = 2000
"""The deals that share one random stream. To change it changes what a seed gives."""

Verdict = Literal["true", "false", "unclear"]


@dataclass(frozen=True, slots=True)
class Tally:
    per: float
    control: Sums
    difference: Sums
    wins: Sums | None

    def __add__(self, other: Tally) -> Tally:
        wins = self.wins and other.wins and self.wins + other.wins
        return Tally(self.per, self.control + other.control, self.difference + other.difference, wins)


@dataclass(frozen=True, slots=True)
class Finding:
    """What was found of one claim at one table size."""

    claim: Claim
    players: int
    tally: Tally

    @property
    def effect(self) -> Estimate:
        """What the change adds, in the claim's unit; or for a plain measurement, the figure itself."""
        return self.tally.difference.mean(self.tally.per)

    @property
    def control(self) -> float | None:
        """The figure without the change."""
        return self.tally.control.mean(self.tally.per).mean if self.claim.expects else None

    @property
    def wins(self) -> Estimate | None:
        """What the change adds to the share of rounds won, where the effect is in points."""
        return self.tally.wins.mean(self.tally.per) if self.tally.wins else None

    @property
    def verdict(self) -> Verdict | None:
        """True or false only if the whole interval lies on one side of zero."""
        if self.claim.expects is None:
            return None
        if self.effect.low <= 0 <= self.effect.high:
            return "unclear"
        return "true" if (self.effect.mean > 0) == (self.claim.expects == "more") else "false"


class Job(NamedTuple):
    question: int
    players: int
    first: int
    deals: int


@dataclass
class Study:
    """A question's deals depend on the seed alone, and not on what else is asked."""

    questions: Sequence[int]
    sizes: Sequence[int]
    deals: int
    seed: int
    _tallies: dict[tuple[int, str, int], Tally] = field(default_factory=dict)

    @property
    def work(self) -> int:
        return len(self.questions) * len(self.sizes) * self.deals

    def run(self, runner: Runner) -> Iterator[int]:
        """Play it all, and yield each amount of `work` as it is added to the findings."""
        for job, tallies in runner(functools.partial(_play, self.seed), self._jobs()):
            for name, tally in tallies.items():
                key = job.question, name, job.players
                self._tallies[key] = self._tallies[key] + tally if key in self._tallies else tally
            yield job.deals

    def findings(self, question: int) -> list[Finding]:
        return [
            Finding(claim, players, tally)
            for claim in QUESTIONS[question - 1].claims
            for players in self.sizes
            if (tally := self._tallies.get((question, claim.name, players)))
        ]

    def _jobs(self) -> Iterator[Job]:
        for first in range(0, self.deals, BATCH):
            for question in self.questions:
                for players in self.sizes:
                    yield Job(question, players, first, min(BATCH, self.deals - first))


def _play(seed: int, job: Job) -> tuple[Job, dict[str, Tally]]:
    packs, tallies = Packs(job.deals, seeded(seed, "study", job.first)), {}
    for claim in QUESTIONS[job.question - 1].claims:
        if job.players in claim.sizes:
            tested, control, per = claim.trial(packs, Rules(players=job.players))
            difference, *wins = map(_sums, tested - control)
            tallies[claim.name] = Tally(per, _sums(control[0]), difference, wins[0] if wins else None)
    return job, tallies


def _sums(values: Numbers) -> Sums:
    return Sums(len(values), int(values.sum()), int(values @ values))
