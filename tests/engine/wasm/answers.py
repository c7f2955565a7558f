"""What the engine answers on a few hundred positions. Natively and under Pyodide it must be the same."""

import random
from dataclasses import replace

from comet_cards import Round, Rules, make_bot, solve
from comet_cards.bots import sample_rounds
from comet_cards.coach.hints import hint
from comet_cards.coach.luck import shares_in
from comet_cards.coach.review import review_round
from comet_cards.engine.solver import solvable
from tests.helpers import ALL_RULES, played_match, random_positions


def views():
    """Three real choices under each combination of house rules: outside a match, and near the end of each kind."""
    for seed, rules in enumerate(ALL_RULES):
        rng = random.Random(seed)
        choices = [round_ for round_ in random_positions(rules, seed) if len(round_.legal_moves()) > 1]
        alone, to_target, to_rounds = (round_.view(round_.turn) for round_ in rng.choices(choices, k=3))
        totals = tuple(rng.randrange(200) for _ in range(rules.players))
        yield alone
        yield replace(to_target, totals=totals, round_number=5)
        yield replace(to_rounds, rules=replace(rules, target=None, rounds=7), totals=totals, round_number=5)


def answers():
    for seed, view in enumerate(views()):
        combination, kind = divmod(seed, 3)
        levels = ("hard", "expert") if kind == combination % 3 else ("hard",)  # The slow one takes each kind in turn.
        yield repr([make_bot(level, seed).choose(view) for level in levels])
        if seed % 4 == 2:
            yield repr([(round_.hands, round_.stock) for round_ in sample_rounds(view, 1, seed)])
        if seed % 16 == 0:
            yield repr(
                [(option.move, f"{option.margin:.9f}", f"{option.win_chance:.9f}") for option in hint(view).moves]
            )
        if solvable(view):
            yield repr(solve(view))
    yield repr(solve(Round.deal(Rules(players=2), seed=1)))
    match = played_match(Rules(rounds=1), seed=1)
    yield repr([f"{share.cards:.9f}" for share in shares_in(match.round)])
    review = review_round(match, 0, 0)
    yield repr([(decision.judgement.verdict, decision.judgement.why) for decision in review.decisions])
    yield f"{review.deal.margin.mean:.9f} {review.points_lost:.9f}"
