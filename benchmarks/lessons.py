"""What each lesson adds, and how the bot that has learnt them all compares with `hard`. It prints Markdown.

    python benchmarks/lessons.py [--rounds N] [--seed S] [--against LEVEL]

One seat plays each deal once for each learner, at a table of `medium`. It takes about 100 seconds of one core.
"""

import argparse
import itertools
from collections import defaultdict
from collections.abc import Mapping

from comet_cards import Move, Round, Rules, make_bot
from comet_cards.bots import LEVELS
from comet_cards.bots.bot import SeededBot
from comet_cards.bots.lessons import IDEA_KEYS, LessonsBot
from comet_cards.coach.ideas import IDEAS
from comet_cards.engine.intervals import Sums
from comet_cards.game.scoring import margin

SEATS = (2, 3, 4, 5)
STAGES = ("none", *IDEA_KEYS)
"""Each learner is named for the last lesson that it has learnt."""


def margins(round_: Round, seat: int, learners: Mapping[str, SeededBot], others: SeededBot) -> dict[str, float]:
    """Each learner's margin in `seat`. Learners share one round for as long as they play alike."""
    while moves := round_.legal_moves():
        if len(moves) == 1:
            round_ = round_.play(moves[0])
        elif round_.turn != seat:
            round_ = round_.play(others.choose(round_.view(round_.turn)))
        else:
            view = round_.view(seat)
            parties: dict[Move, dict[str, SeededBot]] = defaultdict(dict)
            for name, bot in learners.items():
                parties[bot.choose(view)][name] = bot
            parts = (margins(round_.play(move), seat, party, others) for move, party in parties.items())
            return {name: result for part in parts for name, result in part.items()}
    assert round_.winner is not None
    return dict.fromkeys(learners, margin(seat, round_.winner, round_.points, round_.rules.players))


def main(rounds: int, seed: int, against: str) -> None:
    learners: dict[str, SeededBot] = {name: LessonsBot(seed, IDEA_KEYS[:count]) for count, name in enumerate(STAGES)}
    learners |= {level: make_bot(level, seed) for level in (against, "hard")}
    others, seeds = learners[against], itertools.count(seed)
    tables = [
        [margins(Round.deal(rules, next(seeds)), at % rules.players, learners, others) for at in range(rounds)]
        for rules in (Rules(players=players) for players in SEATS)
    ]
    tables.append([*itertools.chain(*tables)])

    def row(title: str, learner: str, less: str) -> None:
        gaps = (Sums.of(deal[learner] - deal[less] for deal in table).mean() for table in tables)
        print(f"|{title}|", *(f"{gap.mean:+.1f}±{gap.error:.1f}|" for gap in gaps), sep="")

    print("|Points a round|", *(f"{players} seats|" for players in SEATS), "All|", sep="")
    print("|---|" + "--:|" * len(tables))
    row(f"No lesson, less `{against}`", STAGES[0], against)
    for before, idea in zip(STAGES, IDEAS.values(), strict=False):
        row(f"{idea.name} adds", idea.key, before)
    for level in dict.fromkeys((against, "hard")):
        row(f"All five, less `{level}`", STAGES[-1], level)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=1000, help="for each size of table")
    parser.add_argument("--seed", type=int, default=700_001, help="no tuning used the usual one")
    parser.add_argument("--against", choices=LEVELS, default="medium")
    main(**vars(parser.parse_args()))
