"""Check the split of luck and skill on bots, whose order of strength is known. It prints Markdown.

    python benchmarks/skill.py [--scale X] [--seed S]

The five levels share a table, and each deal is played five times, so that each has every hand. It takes about five
minutes of one core.
"""

import argparse
import random
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import TypeVar

from comet_cards import Round, Rules, make_bot
from comet_cards.bots import LEVELS
from comet_cards.coach.luck import Share, decisions, shares_in
from comet_cards.coach.skill import LEAST_ROUNDS, RECENT_ROUNDS, Shortfalls, compare, rating
from comet_cards.engine.intervals import Sums

T = TypeVar("T")
Played = tuple[Round, list[int]]
"""A finished round, and the seat of each level."""

RULES = Rules(players=len(LEVELS))
TRIALS = 400


def played(deals: int, seed: int) -> Iterator[Played]:
    rng = random.Random(seed)
    for deal in range(seed, seed + deals):
        order = rng.sample(LEVELS, len(LEVELS))
        for turn in range(len(order)):
            levels = order[turn:] + order[:turn]
            round_, bots = Round.deal(RULES, seed=deal), [make_bot(level, rng.getrandbits(60)) for level in levels]
            while round_.winner is None:
                round_ = round_.play(bots[round_.turn].choose(round_.view(round_.turn)))
            yield round_, [levels.index(level) for level in LEVELS]


def points(share: Share) -> float:
    return share.cards + share.own_play + share.others_play


def by_deal(figures: Sequence[float]) -> str:
    """The mean of a round, with an interval that counts a deal as one observation."""
    mean = Sums.of(fmean(figures[at : at + len(LEVELS)]) for at in range(0, len(figures), len(LEVELS))).mean()
    return f"{mean.mean:+.1f} ± {mean.error:.1f}"


def comparisons(round_: Round, seats: list[int]) -> list[Shortfalls | None]:
    """By level, with None for one that had no choice."""
    turns = [(made, position.turn) for made, position, _ in decisions(round_)]
    own = ({made for made, turn in turns if turn == seat} for seat in seats)
    return [compare(round_, made) if made else None for made in own]


def skill(rounds: Sequence[Shortfalls | None]) -> float:
    rated = rating([comparison for comparison in rounds if comparison])
    return rated.skill if rated else 0


def trial_ratings(
    rows: Sequence[Sequence[Shortfalls | None]], rounds: int, rng: random.Random
) -> Iterator[tuple[bool, bool]]:
    """Whether a rating from so many rounds names the bot's level, and whether its range includes it."""
    for place, own in enumerate(zip(*rows, strict=True)):
        chosen = [comparison for comparison in own if comparison]
        for rated in filter(None, (rating(rng.choices(chosen, k=rounds)) for _ in range(TRIALS))):
            yield rated.level == LEVELS[place], LEVELS.index(rated.lowest) <= place <= LEVELS.index(rated.highest)


def rounds_to_rank(rows: Sequence[Sequence[T]], figure: Callable[[Sequence[T]], float], rng: random.Random) -> str:
    """The fewest rounds, drawn from those played, from which a figure puts all levels in order nine times in ten."""
    for rounds in (round(2 ** (step / 4)) for step in range(12, 41)):
        trials = (map(figure, zip(*rng.choices(rows, k=rounds), strict=True)) for _ in range(TRIALS))
        if fmean(all(lower < higher for lower, higher in pairwise(trial)) for trial in trials) >= 0.9:
            return str(rounds)
    return "over 1,000"


def main(scale: float, seed: int) -> None:
    rng, rounds = random.Random(seed), list(played(max(2, round(600 * scale)), seed))
    shares = [list(map(shares_in(round_).__getitem__, seats)) for round_, seats in rounds]
    compared = [comparisons(*each) for each in rounds[: max(len(rounds) // 4, 10)]]

    print(f"| Level | Margin a round, over {len(rounds):,} | Of which luck |\n|---|--:|--:|")
    for level, own in zip(LEVELS, zip(*shares, strict=True), strict=True):
        print(f"| `{level}` | {by_deal([*map(points, own)])} | {by_deal([share.cards for share in own])} |")
    print("\n| Rounds | Level named rightly | Level within the range given |\n|--:|--:|--:|")
    for count in (LEAST_ROUNDS, 20, RECENT_ROUNDS):
        right, within = map(fmean, zip(*trial_ratings(compared, count, rng), strict=True))
        print(f"| {count} | {right:.0%} | {within:.0%} |")
    by_points = rounds_to_rank([[*map(points, row)] for row in shares], fmean, rng)
    print(f"\nRounds to rank the levels: {by_points} by points, {rounds_to_rank(compared, skill, rng)} by skill.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--seed", type=int, default=9001, help="the method was chosen on other deals than the usual")
    main(**vars(parser.parse_args()))
