"""Are the coach's reasons true? It reviews bots' rounds, and has the referee check the reason for each marked move."""

import argparse
import itertools
from collections import Counter
from collections.abc import Iterator

from audit import Audit, FalseClaimError

from comet_cards import Round, Rules, make_bot
from comet_cards.coach.judging import Judgement, judge

TABLES = (
    *(Rules(players=players) for players in (2, 3, 4, 4, 5)),
    Rules(players=2, stock=20),
    Rules(players=3, runs=True, comet_points=36),
    Rules(sequences=2),
    Rules(players=5, sequences=2, stock=11, runs=True),
)
LEVELS = ("random", "easy", "medium", "hard")


def marked_moves(seed: int) -> Iterator[tuple[Round, Judgement]]:
    for number, rules in enumerate(itertools.cycle(TABLES), seed):
        bots = [make_bot(LEVELS[(number + seat) % len(LEVELS)], number) for seat in range(rules.players)]
        round_ = Round.deal(rules, seed=number)
        while round_.winner is None:
            view = round_.view(round_.turn)
            move = bots[round_.turn].choose(view)
            if len(view.legal_moves) > 1 and (judgement := judge(view, move)).is_marked:
                yield round_, judgement
            round_ = round_.play(move)


def main(count: int, seed: int) -> int:
    kinds, exceptions, false = Counter[str](), 0, 0
    for round_, judgement in itertools.islice(marked_moves(seed), count):
        assert judgement.rival
        moves = judgement.rival.move, judgement.played.move
        kinds[judgement.reason.kind] += 1
        exceptions += "an exception" in judgement.why
        try:
            Audit(round_, *moves, judgement.played.sequel).check(judgement.why)
        except FalseClaimError as error:
            false += 1
            print(error, flush=True)
    for kind, times in kinds.most_common():
        print(f"  {kind:24}{times:5}{times / count:7.1%}")
    print(f"{exceptions / count:.1%} are exceptions to a lesson.")
    print(f"{count - false:,} of {count:,} reasons are true and favour the better move.")
    return false


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=2000, help="how many marked moves to check")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    raise SystemExit(main(options.moves, options.seed) > 0)
