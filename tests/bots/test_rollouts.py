"""The engine as a user's bot reaches it: `rollouts`, `move_values` and the `network` bot."""

import random
from collections import deque

import numpy as np
import pytest

from comet_cards import Round, Rules, SetupError, make_bot
from comet_cards.arena.entrants import entrant
from comet_cards.arena.tournament import Tournament
from comet_cards.bots import LEVELS, describe, move_values, rollouts, searches
from comet_cards.coach.hints import hint
from comet_cards.engine import solver
from comet_cards.engine.search.traces import policy_move
from comet_cards.game.scoring import margin
from comet_cards.terminal.seats import seat_players, user_bots
from tests.helpers import ALL_RULES, ROOT, random_positions, twin

OPENING = Round.deal(Rules(), seed=1)


def choices(rules, seed):
    return [each for each in random_positions(rules, seed) if each.legal_moves()[1:]]


def test_rollouts_under_any_house_rules_repeat_and_stay_the_same_when_unseen_cards_are_swapped():
    rng, compared = random.Random(1), 0
    for seed, rules in enumerate(ALL_RULES[::3]):
        round_, policy = rng.choice(choices(rules, seed)[:8]), ("network", "medium", "random")[seed % 3]
        margins = rollouts(round_.view(round_.turn), 7, seed, policy)
        assert margins.shape == (len(round_.legal_moves()), 7, rules.players)
        assert np.allclose(margins.sum(axis=2), 0)
        assert ((margins > 0).sum(axis=2) == 1).all()
        if (round_.stock or rules.players > 2) and (other := twin(round_, round_.turn, rng, tries=8)):
            assert np.array_equal(rollouts(other.view(other.turn), 7, seed, policy), margins)
            compared += 1
    assert compared > 20


def test_with_no_card_hidden_a_rollout_is_the_round_that_network_bots_play():
    bot = make_bot("network")
    for round_ in choices(Rules(players=2, comet_points=36), seed=3)[::3]:
        for move, margins in zip(round_.legal_moves(), rollouts(round_.view(round_.turn), 2), strict=True):
            end = round_.play(move)
            while end.winner is None:
                end = end.play(bot.choose(end.view(end.turn)))
            assert margins.tolist() == [[margin(seat, end.winner, end.points, 2) for seat in (0, 1)]] * 2


def test_seeds_and_policies_differ_and_a_random_policy_draws_anew_for_each_guess():
    view = OPENING.view(0)
    results = [rollouts(view, 20), rollouts(view, 20), *(rollouts(view, 20, 1, each) for each in ("network", "medium"))]
    assert len({margins.tobytes() for margins in results}) == 4
    assert len(set(rollouts(Round.deal(Rules(players=2), seed=1).view(0), 20, 1, "random")[0, :, 0])) > 5


def test_move_values_are_the_hints_figures_and_the_means_of_rollouts():
    round_ = choices(Rules(stock=11), seed=2)[3]
    view = round_.view(round_.turn)
    values, own = move_values(view, seed=0), rollouts(view, 4000, seed=0)[:, :, view.turn]
    assert tuple(values) == view.legal_moves
    assert [value.margin.mean for value in values.values()] == pytest.approx(own.mean(axis=1))
    assert [value.win_chance for value in values.values()] == pytest.approx((own > 0).mean(axis=1))
    best = hint(view).moves[0]
    assert values[best.move].margin.low < best.margin == values[best.move].margin.mean < values[best.move].margin.high
    assert values != move_values(view, seed=1)


def test_move_values_are_exact_where_the_solver_applies():
    round_ = Round.from_hands(Rules(players=2), ["AC 3C 5H 9D", "2C 4H 6H"])
    found = {move: (value.margin.ends, value.exact) for move, value in move_values(round_.view(0)).items()}
    assert found == {move: ((points, points), True) for move, points in solver.move_values(round_).items()}


@pytest.mark.parametrize("seat", [1, None])
def test_a_seat_that_is_not_to_move_has_nothing_to_weigh(seat):
    assert move_values(OPENING.view(seat)) == {}
    assert rollouts(OPENING.view(seat), 5).shape == (0, 5, 4)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"view": OPENING}, "needs a View"),
        ({"count": -1}, "count"),
        ({"count": 2.5}, "count"),
        ({"count": 10**9}, "at most 1,000,000"),
        ({"seed": "1"}, "seed"),
        ({"policy": "expert"}, "random, medium, network"),
    ],
)
def test_a_wrong_argument_is_named(arguments, cause):
    with pytest.raises(SetupError, match=cause):
        rollouts(**{"view": OPENING.view(0), "count": 1} | arguments)


@pytest.mark.slow
def test_the_example_has_under_twenty_lines_and_beats_medium():
    example = ROOT / "examples" / "rollout_bot.py"
    assert len(example.read_text().splitlines()) < 20
    tournament = Tournament(Rules(players=3), [entrant(str(example)), entrant("medium")], seed=1)
    assert deque(tournament.play(20), maxlen=1)[0].sides[0].margin.low > 0


def test_the_network_bot_moves_from_its_view_as_the_kernel_does_from_the_real_cards():
    bot = make_bot("network")
    for seed, rules in enumerate(ALL_RULES[::2]):
        for round_ in choices(rules, seed):
            assert bot.choose(round_.view(round_.turn)) == policy_move(round_)


@pytest.mark.parametrize("name", ["network", "lessons"])
def test_the_bots_that_are_no_level_can_be_named_like_those_that_are(name):
    assert name not in LEVELS
    assert describe(name, Rules()) not in {describe(level, Rules()) for level in LEVELS}
    assert searches(name) == (name == "network")
    assert entrant(f"bot:{name.upper()}").built_in
    with user_bots([f"bot:{name}"]) as own:
        assert not own
        assert [player.bot for player in seat_players([f"bot:{name}"], 2, 1, own)] == [None, name]
