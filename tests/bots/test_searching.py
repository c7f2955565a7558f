import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from comet_cards import PACK, Round, Rules, make_bot
from comet_cards.engine.solver import TooLargeError, solve
from tests.helpers import cases, random_positions


def minimax(round_, seat):
    if round_.winner is not None:
        return round_.points if round_.winner == seat else -round_.points
    values = [minimax(round_.play(move), seat) for move in round_.legal_moves()]
    return max(values) if round_.turn == seat else min(values)


def played_out(round_, bots):
    while round_.winner is None:
        round_ = round_.play(bots[round_.turn].choose(round_.view(round_.turn)))
    return round_.points if round_.winner == 0 else -round_.points


@pytest.mark.parametrize("rules", [Rules(players=2), Rules(players=2, runs=True, comet_points=36, stock=11)], ids=str)
def test_expert_picks_a_minimax_move_when_nothing_is_hidden(rules):
    rng = random.Random(1)
    for seed in range(15):
        cards = rng.sample(PACK[8:25], 8)
        round_ = Round.from_hands(rules, [cards[:4], cards[4:]])
        move = make_bot("expert", seed).choose(round_.view(0))
        assert minimax(round_.play(move), 0) == minimax(round_, 0)


def test_expert_gets_a_solved_deal_its_value():
    case, expert = cases("solved")[-1], make_bot("expert", seed=1)
    round_ = Round.from_hands(Rules(players=2), case["hands"])
    assert played_out(round_, [expert, expert]) == case["value"]
    assert played_out(round_, [expert, make_bot("hard", seed=1)]) >= case["value"]


def test_expert_searches_when_the_solver_refuses():
    cards = [card for card in PACK if card.rank % 3]
    round_ = Round.from_hands(Rules(players=2), [cards[::2], cards[1::2]])
    with pytest.raises(TooLargeError):
        solve(round_)
    assert make_bot("expert", seed=1).choose(round_.view(0)) in round_.legal_moves()


@pytest.mark.parametrize(
    ("rules", "totals", "round_number", "moves"),
    [
        (Rules(players=3), None, None, {"QH"}),
        (Rules(players=3, target=500), (0, 0, 0), 1, {"QH"}),
        (Rules(players=3), (195, 195, 195), 9, {"6S", "10S"}),
        (Rules(players=3, rounds=9), (300, 300, 300), 9, {"6S", "10S"}),
        (Rules(players=3, rounds=9), (330, 300, 300), 9, {"QH"}),
    ],
)
def test_expert_gambles_only_when_the_match_hangs_on_the_round(rules, totals, round_number, moves):
    # The queen gives the round up at the lowest cost. A spade costs more on average, and wins about one time in ten.
    view = Round.from_hands(rules, ["QH 6S 10S", "JH JS QS", "7H 7S 8S"]).view(0)
    view = replace(view, totals=totals, round_number=round_number)
    assert {str(make_bot("expert", seed).choose(view)) for seed in range(5)} <= moves


def test_threads_get_the_moves_that_one_would():
    positions = [round_ for round_ in random_positions(Rules(), seed=1) if round_.legal_moves()[1:]][:8]
    views, expert = [round_.view(round_.turn) for round_ in positions], make_bot("expert", seed=1)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(expert.choose, views)) == [expert.choose(view) for view in views]
