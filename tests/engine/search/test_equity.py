import random
from dataclasses import replace

import numpy as np
import pytest

from comet_cards import Round, Rules
from comet_cards.engine.convert import position_of
from comet_cards.engine.position import points as points_of
from comet_cards.engine.search.equity import GAMMA_SCALE, margins, match_equity, payoffs, usual_points
from comet_cards.engine.search.policy import MOST_MOVES, greedy_move, rollout, trained_weights
from comet_cards.game.scoring import add_round, match_winners


def simulated_chance(rules, seat, totals, played, matches=4000):
    rng, won = random.Random(1), 0
    for _ in range(matches):
        now, rounds = totals, played
        while not (winners := match_winners(rules, now, rounds)):
            points = round(rng.gammavariate(usual_points(rules) / GAMMA_SCALE, GAMMA_SCALE))
            now, rounds = add_round(now, rng.randrange(rules.players), points), rounds + 1
        won += (seat in winners) / len(winners)
    return won / matches


@pytest.mark.parametrize(
    ("rules", "totals", "winner", "points"),
    [
        (Rules(players=3), (0, 0, 0), 1, 70),
        (Rules(players=4), (150, 20, 90, 0), 1, 60),
        (Rules(players=2, target=500), (400, 380), 0, 40),
        (Rules(players=5, rounds=6), (90, 100, 0, 40, 0), 1, 50),
        (Rules(players=3, rounds=5), (10, 170, 0), 0, 120),
    ],
)
def test_the_chance_of_the_match_agrees_with_playing_it_out(rules, totals, winner, points):
    expected = simulated_chance(rules, 1, add_round(totals, winner, points), played=3)
    assert match_equity(rules, 1, totals, 3)[winner, points] == pytest.approx(expected, abs=0.03)


def test_a_round_that_ends_the_match_is_all_or_nothing():
    to_target = match_equity(Rules(players=3), 0, (150, 190, 0), 4)
    assert (to_target[0, 50], to_target[1, 10]) == (1, 0)
    assert 0 < to_target[0, 49] < 1
    last_round = match_equity(Rules(players=3, rounds=4), 0, (100, 130, 0), 4)
    assert last_round[0, 29:32].tolist() == [0, 0.5, 1]
    assert not last_round[1:].any()
    assert match_equity(Rules(players=3, rounds=4), 0, (100, 70, 0), 4)[1, 29:32].tolist() == [1, 0.5, 0]


@pytest.mark.parametrize("rules", [Rules(target=10**30), Rules(rounds=10**30)])
def test_the_margin_serves_outside_a_match_and_far_from_its_end(rules):
    view = Round.deal(rules, seed=1).view(0)
    assert margins(view.rules.players, view.turn)[:, 60].tolist() == [60, -20, -20, -20]
    assert np.array_equal(payoffs(view), margins(view.rules.players, view.turn))
    assert np.array_equal(
        payoffs(replace(view, totals=(90, 0, 0, 0), round_number=2)), margins(view.rules.players, view.turn)
    )


def test_points_still_count_in_a_match_that_is_decided():
    view = replace(Round.deal(Rules(rounds=9), seed=1).view(0), totals=(0, 900, 0, 0), round_number=9)
    assert payoffs(view)[0, 80] > payoffs(view)[0, 40] > payoffs(view)[2, 40]


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("stock", [0, 11])
def test_the_usual_score_is_near_that_of_self_play(players, stock):
    rules, network, scratch = Rules(players=players, stock=stock), trained_weights(), np.zeros(MOST_MOVES)
    starts = (position_of(Round.deal(rules, seed=seed)) for seed in range(300))
    scores = [points_of(rollout(start, greedy_move(start, network, scratch), network, scratch)) for start in starts]
    assert usual_points(rules) == pytest.approx(np.mean(scores), rel=0.2)
