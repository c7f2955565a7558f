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
class PairedSums:
    per: float
    control: Sums
    difference: Sums
    wins: Sums | None

    def __add__(self, other: PairedSums) -> PairedSums:
        wins = self.wins and other.wins and self.wins + other.wins
        return PairedSums(self.per, self.control + other.control, self.difference + other.difference, wins)


@dataclass(frozen=True, slots=True)
class Finding:
    """What was found of one claim at one table size."""

    claim: Claim
    players: int
    sums: PairedSums

    @property
    def effect(self) -> Estimate:
        """What the change adds, in the claim's unit; or for a plain measurement, the figure itself."""
        return self.sums.difference.mean(self.sums.per)

    @property
    def control(self) -> float | None:
        """The figure without the change."""
        return self.sums.control.mean(self.sums.per).mean if self.claim.expects else None

    @property
    def wins(self) -> Estimate | None:
        """What the change adds to the share of rounds won, where the effect is in points."""
        return self.sums.wins.mean(self.sums.per) if self.sums.wins else None

    @property
    def verdict(self) -> Verdict | None:
        """True or false only if the whole interval lies on one side of zero."""
        if self.claim.expects is None:
            return None
        if self.effect.low <= 0 <= self.effect.high:
            return "unclear"
        return "true" if (self.effect.mean > 0) == (self.claim.expects == "more") else "false"


class Batch(NamedTuple):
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
    _found: dict[tuple[int, str, int], PairedSums] = field(default_factory=dict)

    @property
    def work(self) -> int:
        return len(self.questions) * len(self.sizes) * self.deals

    def run(self, runner: Runner) -> Iterator[int]:
        """Play it all, and yield each amount of `work` as it is added to the findings."""
        for batch, sums_by_claim in runner(functools.partial(_play, self.seed), self._batches()):
            for name, sums in sums_by_claim.items():
                key = batch.question, name, batch.players
                self._found[key] = self._found[key] + sums if key in self._found else sums
            yield batch.deals

    def findings(self, question: int) -> list[Finding]:
        return [
            Finding(claim, players, sums)
            for claim in QUESTIONS[question - 1].claims
            for players in self.sizes
            if (sums := self._found.get((question, claim.name, players)))
        ]

    def _batches(self) -> Iterator[Batch]:
        for first in range(0, self.deals, BATCH):
            for question in self.questions:
                for players in self.sizes:
                    yield Batch(question, players, first, min(BATCH, self.deals - first))


def _play(seed: int, batch: Batch) -> tuple[Batch, dict[str, PairedSums]]:
    packs, sums_by_claim = Packs(batch.deals, seeded(seed, "study", batch.first)), {}
    for claim in QUESTIONS[batch.question - 1].claims:
        if batch.players in claim.sizes:
            tested, control, per = claim.trial(packs, Rules(players=batch.players))
            difference, *wins = map(_sums, tested - control)
            sums_by_claim[claim.name] = PairedSums(per, _sums(control[0]), difference, wins[0] if wins else None)
    return batch, sums_by_claim


def _sums(values: Numbers) -> Sums:
    return Sums(len(values), int(values.sum()), int(values @ values))
