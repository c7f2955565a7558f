"""Check the split of luck and skill on bots, whose order of strength is known. It prints Markdown.

    python benchmarks/skill.py [luck] [rating] [--scale X] [--seed S]

Both parts take about five minutes of one core.
"""

import argparse
import itertools
import random
from collections.abc import Iterator, Sequence

import numpy as np

from comet_cards import Round, Rules, make_bot
from comet_cards.bots import LEVELS
from comet_cards.coach.luck import decisions, shares, skill_in
from comet_cards.coach.skill import Comparison, compare, rating
from comet_cards.engine.intervals import Sums
from comet_cards.game.scoring import add_round

RESAMPLES = 2000
ALL_HOUSE_RULES = Rules(players=5, comet_points=36, sequences=2, stock=11, runs=True)


def played(rules: Rules, levels: Sequence[str], seed: int) -> Round:
    round_, bots = Round.deal(rules, seed=seed), [make_bot(level, seed) for level in levels]
    while round_.winner is None:
        round_ = round_.play(bots[round_.turn].choose(round_.view(round_.turn)))
    return round_


def results(rules: Rules, deals: int, seed: int) -> Iterator[list[tuple[float, float, float]]]:
    """For each round, each level's points above the average, luck and skill figure. Every level has every hand."""
    rng = random.Random(seed)
    for deal in range(seed, seed + deals):
        order = rng.sample(LEVELS, len(LEVELS))
        for turn in range(len(order)):
            levels = order[turn:] + order[:turn]
            round_ = played(rules, levels, deal)
            assert round_.winner is not None
            skill = skill_in(round_)
            split = shares(add_round([0] * rules.players, round_.winner, round_.points), skill)
            yield [(split[at].cards + split[at].play, split[at].cards, skill[at]) for at in map(levels.index, LEVELS)]


def rounds_to_rank(figures: np.ndarray, seed: int) -> int | str:
    """The fewest rounds, drawn from those played, whose means put all the levels in order nine times in ten."""
    rng = np.random.default_rng(seed)
    for rounds in (round(2 ** (step / 4)) for step in range(4, 53)):
        counts = rng.multinomial(rounds, [1 / len(figures)] * len(figures), RESAMPLES)
        if (np.diff(counts @ figures) > 0).all(axis=1).mean() >= 0.9:
            return rounds
    return "over 8,000"


def luck(scale: float, seed: int) -> None:
    for name, rules, deals in (("Standard rules", Rules(players=5), 500), ("All house rules", ALL_HOUSE_RULES, 100)):
        rounds = np.array(list(results(rules, max(2, round(deals * scale)), seed)))
        by_deal = rounds.reshape(-1, len(LEVELS), *rounds.shape[1:]).mean(axis=1)
        print(f"\n| {name}, {len(rounds):,} rounds | Points | Luck | Skill figure |\n|---|--:|--:|--:|")
        for place, level in enumerate(LEVELS):
            means = (Sums.of(figures).mean() for figures in by_deal[:, place].T)
            print(f"| `{level}` |", *(f"{mean.mean:+.1f} ± {mean.error:.1f} |" for mean in means))
        points, skill = (rounds_to_rank(rounds[:, :, column], seed) for column in (0, 2))
        print(f"| Rounds to rank them | {points} | | {skill} |", flush=True)


def compared(level: str, deals: range) -> Iterator[Comparison]:
    """The rounds that give `level` a choice, at a table of three `medium` bots."""
    for deal in deals:
        seat = deal % 4
        whole = played(Rules(), [level if at == seat else "medium" for at in range(4)], deal)
        if own := {made for made, round_, _ in decisions(whole) if round_.turn == seat}:
            yield compare(whole, own)


def ratings(scale: float, seed: int) -> None:
    print("\n| Rounds | Level named rightly | Level within the range given |\n|--:|--:|--:|")
    deals, rng = range(seed, seed + max(50, round(200 * scale))), random.Random(seed)
    comparisons = {level: list(compared(level, deals)) for level in LEVELS}
    for rounds in (10, 20, 50):
        trials = [
            (place, rated)
            for (place, level), _ in itertools.product(enumerate(LEVELS), range(RESAMPLES // len(LEVELS)))
            if (rated := rating(rng.choices(comparisons[level], k=rounds)))
        ]
        right = np.mean([rated.level == LEVELS[place] for place, rated in trials])
        within = np.mean(
            [LEVELS.index(rated.lowest) <= place <= LEVELS.index(rated.highest) for place, rated in trials]
        )
        print(f"| {rounds} | {right:.0%} | {within:.0%} |")


PARTS = {"luck": luck, "rating": ratings}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--seed", type=int, default=9001)
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown.pop()!r}; the parts are {', '.join(PARTS)}")
    for part in options.parts or PARTS:
        PARTS[part](options.scale, options.seed)
