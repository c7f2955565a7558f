"""Which level someone plays like: their moves against each bot's, in the very positions that they faced."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean
from typing import Literal

from comet_cards.bots import LEVELS, make_bot
from comet_cards.coach.luck import advantages, decisions
from comet_cards.engine.intervals import Sums
from comet_cards.game import Round

LEAST_ROUNDS = 5
"""With fewer rounds that offered a choice, no level is named."""
RECENT_ROUNDS = 50
"""The level goes by so many of the latest rounds, and the trend compares them with as many before."""

_SURE, _SURE_FROM_ROUNDS = 0.6, 20
"""With enough rounds, this part of a 95% interval rules a level out. The whole would leave all open for too long."""
_WIDEST = 3
"""A level is named once no more than so many remain possible."""
_SEEDS = {level: range(1 if level == "expert" else 4) for level in LEVELS}
"""The other levels choose partly by chance, so each is asked several times."""

Trend = Literal["better", "steady", "worse"]
Shortfalls = Sequence[float]
"""For each of LEVELS, how many more points its choices in a round were worth than the player's."""


@dataclass(frozen=True, slots=True)
class Rating:
    levels: tuple[str, ...]
    """All of them, the weakest first."""
    skill: float
    """A place among the levels, from 0 for the weakest, which may lie between two."""
    level: str
    lowest: str
    highest: str
    """The levels from `lowest` to this cannot be ruled out."""
    rounds: int
    behind_expert: float
    """Points a round."""
    trend: Trend | None
    """None until there are earlier rounds to compare with. It is `steady` while chance could explain the change."""


def compare(whole: Round, own: Container[int]) -> Shortfalls:
    """`own` holds the player's decisions, each as the number of moves made before it."""
    behind = [0.0] * len(LEVELS)
    for made, round_, move in decisions(whole):
        if made in own:
            view = round_.view(round_.turn)
            choices = [[make_bot(level, seed).choose(view) for seed in _SEEDS[level]] for level in LEVELS]
            worth = advantages(round_, {move}.union(*choices))
            for place, moves in enumerate(choices):
                behind[place] += fmean(worth[choice][round_.turn] - worth[move][round_.turn] for choice in moves)
    return behind


def rating(rounds: Sequence[Shortfalls]) -> Rating | None:
    """From the rounds that gave a player a choice, the earliest first. A level is passed once the next is nearer."""
    recent = rounds[-RECENT_ROUNDS:]
    if len(recent) < LEAST_ROUNDS:
        return None
    steps = [Sums.of(fmean(behind[at : at + 2]) for behind in recent).mean() for at in range(len(LEVELS) - 1)]
    sure = _SURE if len(recent) >= _SURE_FROM_ROUNDS else 1
    return Rating(
        levels=LEVELS,
        skill=_place([fmean(behind) for behind in zip(*recent, strict=True)]),
        level=LEVELS[sum(step.mean <= 0 for step in steps)],
        lowest=LEVELS[sum(step.mean + sure * step.error <= 0 for step in steps)],
        highest=LEVELS[sum(step.mean - sure * step.error <= 0 for step in steps)],
        rounds=len(recent),
        behind_expert=fmean(behind[-1] for behind in recent),
        trend=_trend([behind[-1] for behind in rounds[-2 * RECENT_ROUNDS :]]),
    )


def rounds_needed(rounds: Sequence[Shortfalls]) -> int:
    """How many more rounds to ask for before a level is named. It is 0 if one can be, or if no more would count."""
    rated = rating(rounds)
    if rated and LEVELS.index(rated.highest) - LEVELS.index(rated.lowest) < _WIDEST:
        return 0
    marks = LEAST_ROUNDS, _SURE_FROM_ROUNDS, RECENT_ROUNDS
    return next((mark - len(rounds) for mark in marks if mark > len(rounds)), 0)


def _place(behind: Shortfalls) -> float:
    """Each step from one level to the next counts as far as the player has climbed it."""
    climbed = (0.5 - (lower + upper) / 2 / max(abs(upper - lower), 1e-9) for lower, upper in pairwise(behind))
    return sum(min(max(part, 0), 1) for part in climbed)


def _trend(behind_expert: Sequence[float]) -> Trend | None:
    span = len(behind_expert) // 2
    if span < 2 * LEAST_ROUNDS:
        return None
    before, lately = behind_expert[-2 * span : -span], behind_expert[-span:]
    gain = Sums.of(earlier - later for earlier, later in zip(before, lately, strict=True)).mean()
    return "better" if gain.low > 0 else "worse" if gain.high < 0 else "steady"
