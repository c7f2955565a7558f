"""Fit how much the search reads into the other seats' choices: `OPPONENT_MODEL` in engine/search/inference.py.

    python scripts/tune_inference.py [--rounds N] [--seed S]

Rounds are played at a table of each level. At each lead, the true deal is put among deals that merely fit the leader's
view. A setting scores the logarithm of the weight that it gives the true deal over the mean weight, so 0 is no better
than reading nothing, and a setting that misreads its opponents scores below 0.
"""

import argparse
import itertools
import random
from collections.abc import Iterator

import numpy as np

from comet_cards import Round, Rules, make_bot
from comet_cards.engine.bits import seeded
from comet_cards.engine.convert import position_of
from comet_cards.engine.jit import allocating
from comet_cards.engine.position import Position
from comet_cards.engine.search.deals import ATTEMPTS, Dealer, Integers, as_dealt, dealer_for, place_cards
from comet_cards.engine.search.inference import OPPONENT_MODEL, SCRATCH, OpponentModel, history_of, replay
from comet_cards.engine.search.policy import Weights, trained_weights

TABLES = ("easy", "medium", "hard", "expert")
GRID = [
    OpponentModel(*values) for values in itertools.product((0.3, 0.5, 0.7, 1.0), (0.6, 1.0, 1.6), (0.02, 0.06, 0.2))
]
DECOYS = 60


@allocating
def evidence(
    rng: int, dealer: Dealer, true_start: Position, history: Integers, seat: int, model: OpponentModel, network: Weights
) -> float:
    scores = np.empty(SCRATCH)
    total = truth = replay(true_start, history, seat, model, network, scores)[1]
    for _ in range(DECOYS):
        rng = place_cards(rng, dealer, ATTEMPTS)[0]
        total += replay(as_dealt(dealer), history, seat, model, network, scores)[1]
    return float(np.log(truth * (DECOYS + 1) / total))


def leads(level: str, rounds: int, seed: int) -> Iterator[Round]:
    """Two leads from each round at a table of one level, under the standard rules, where all deals weigh the same."""
    rng = random.Random(seed)
    for number in range(rounds):
        round_ = Round.deal(Rules(players=3 + number % 3), seed=rng.getrandbits(60))
        bot, seen = make_bot(level, seed), []
        while round_.winner is None:
            if round_.lead_pile is not None:
                seen.append(round_)
            round_ = round_.play(bot.choose(round_.view(round_.turn)))
        yield from rng.choices(seen, k=2)


def scores_at(round_: Round, rng: int) -> list[float]:
    view, start = round_.view(round_.turn), position_of(round_.rewind(0))
    dealer, history = dealer_for(view), history_of(view)
    return [evidence(rng, dealer, start, history, view.turn, model, trained_weights()) for model in GRID]


def main(rounds: int, seed: int) -> None:
    by_table = np.array([
        np.mean([scores_at(round_, seeded(seed, n)) for n, round_ in enumerate(leads(level, rounds, seed))], axis=0)
        for level in TABLES
    ])  # fmt: skip
    print(f"{'':52}", *(f"{level:>7}" for level in (*TABLES, "mean")))
    for n in np.argsort(-by_table.mean(axis=0)):
        figures = (f"{score:7.3f}" for score in (*by_table[:, n], by_table[:, n].mean()))
        print(f"{GRID[n]!s:52}", *figures, "in use" * (GRID[n] == OPPONENT_MODEL))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=150)
    parser.add_argument("--seed", type=int, default=1)
    main(**vars(parser.parse_args()))
