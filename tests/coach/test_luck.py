import random
from dataclasses import astuple

import pytest

from comet_cards import Player, Round, Rules, solve
from comet_cards.bots import LEVELS
from comet_cards.coach.luck import Share, advantages, decisions, shares_in, shares_of, verdict
from comet_cards.coach.skill import RECENT_ROUNDS, compare, rating
from tests.helpers import ALL_RULES, played_match, random_positions, twin
from tests.terminal.tables import position


def test_with_two_players_luck_is_exactly_the_value_of_the_deal():
    for seed in range(3):
        *_, whole = random_positions(Rules(players=2), seed)
        assert shares_in(whole)[whole.starter].cards == solve(whole.rewind(0)).value


def test_the_shares_add_up_to_each_result_and_luck_cancels_over_the_table():
    match = played_match(Rules(rounds=6), seed=1, levels=["random", "expert", "random", "random"])
    shares = shares_of(match, range(6))
    margins = [total - (sum(match.totals) - total) / 3 for total in match.totals]
    assert [sum(astuple(share)) for share in shares] == pytest.approx(margins)
    assert sum(share.cards for share in shares) == pytest.approx(0, abs=1e-9)
    assert max(shares, key=lambda share: share.own_play) is shares[1]


@pytest.mark.parametrize(
    ("note", "share"),
    [
        (("hint", 0), Share(2, -15, 0)),
        (("practice", 0), Share(-13, 0, 0)),
        (("stand_in", 0, Player("Vega", "easy")), Share(2, 0, -15)),
    ],
)
def test_a_mistake_is_own_play_unless_it_came_before_the_practice_or_from_a_stand_in(note, share):
    match = position(Rules(players=2), ["AC KH", "2C"])
    match = match.play("AC").noted(*note) if note[0] == "practice" else match.noted(*note).play("AC")
    assert shares_of(match.play("2C"), [0])[0] == share


def test_an_advantage_does_not_depend_on_unseen_cards():
    rng, compared = random.Random(1), 0
    for seed, rules in enumerate(ALL_RULES[::4]):
        *_, whole = random_positions(rules, seed)
        _, round_, _ = rng.choice(list(decisions(whole))[:4])
        if (other := twin(round_, round_.turn, rng)) and other.turn == round_.turn:
            assert advantages(other, round_.legal_moves()[:3]) == advantages(round_, round_.legal_moves()[:3])
            compared += 1
    assert compared > 12


def test_a_verdict_asks_more_of_a_longer_match():
    shares = [Share(-30, -10, 20), Share(30, -20, 10)]
    assert verdict(shares, 0, rounds=1).startswith("The cards were unkind. The choices cost fewer points than")
    assert verdict(shares, 1, rounds=1).startswith("The cards were kind. The choices cost more points than")
    assert verdict(shares, 0, rounds=25).startswith("The cards were about average. The choices cost about as much")


@pytest.mark.slow
@pytest.mark.parametrize("level", ["random", "medium", "expert"])
def test_a_bot_is_rated_at_its_own_level(level):
    match = played_match(Rules(players=3, rounds=8), seed=2, levels=[level, "medium", "medium"])
    rated = rating(
        [compare(whole, {made for made, at, _ in decisions(whole) if at.turn == 0}) for whole in match.rounds]
    )
    assert LEVELS.index(rated.lowest) <= LEVELS.index(level) <= LEVELS.index(rated.highest)
    assert abs(LEVELS.index(rated.level) - LEVELS.index(level)) <= 1


def test_only_the_players_own_decisions_are_compared():
    whole = Round.from_hands(Rules(players=2), ["AC KH", "2C"]).play("AC").play("2C")
    assert compare(whole, {0})[-1] == 2 + 13
    assert compare(whole, set()) == [0] * len(LEVELS)


def rounds_at(points, count, noise=1):
    """Rounds by a player who is so many points a round better than `random`, where the levels are ten apart."""
    return [[10 * place - points + noise * (-1) ** number for place in range(5)] for number in range(count)]


def test_a_rating_needs_some_rounds_and_grows_surer_with_more():
    assert rating(rounds_at(20, 4)) is None
    few, many = (rating(rounds_at(20, count, noise=10)) for count in (6, 40))
    assert (few.lowest, few.level, few.highest, few.trend) == ("easy", "medium", "hard", None)
    assert (many.lowest, many.level, many.highest, many.trend) == ("medium", "medium", "medium", "steady")
    assert (many.skill, many.behind_expert) == (2, 20)
    assert rating(rounds_at(33, 6)).skill == pytest.approx(3.3)


def test_the_level_is_that_of_the_latest_rounds_and_the_trend_says_how_it_moved():
    weak, strong = rounds_at(10, RECENT_ROUNDS), rounds_at(30, RECENT_ROUNDS)
    rising, falling = rating(weak + strong), rating(strong + weak)
    assert (rising.level, rising.trend, falling.level, falling.trend) == ("hard", "better", "easy", "worse")
