import random
import subprocess
import sys

import pytest

from comet_cards import Round, Rules, SetupError, make_bot
from comet_cards.bots import LEVELS, describe, is_ready, searches
from comet_cards.game.scoring import margin
from tests.helpers import ALL_RULES, random_positions, twin

TABLES = [
    *(Rules(players=players) for players in (2, 3, 4, 5)),
    Rules(comet_points=36, sequences=2, stock=11, runs=True),
]


def mean_margin(level, against, rules, rounds):
    total = 0.0
    for seed in range(rounds):
        seat = seed % rules.players
        bots = [make_bot(level if other == seat else against, seed) for other in range(rules.players)]
        round_ = Round.deal(rules, seed=seed // rules.players)
        while moves := round_.legal_moves():
            round_ = round_.play(bots[round_.turn].choose(round_.view(round_.turn)) if moves[1:] else moves[0])
        total += margin(seat, round_.winner, round_.points, rules.players)
    return total / rounds


@pytest.mark.slow
@pytest.mark.parametrize("rules", TABLES, ids=str)
@pytest.mark.parametrize(("level", "weaker"), [("easy", "random"), ("medium", "easy")])
def test_each_rule_of_thumb_beats_the_one_before(level, weaker, rules):
    assert mean_margin(level, weaker, rules, rounds=120) > 1


@pytest.mark.slow
@pytest.mark.parametrize(("level", "rules"), [("hard", Rules(players=2)), ("expert", Rules(players=3))])
def test_search_beats_rules_of_thumb(level, rules):
    assert mean_margin(level, "medium", rules, rounds=24) > 5


def test_hard_falls_well_short_of_perfect_with_two_players():
    assert mean_margin("expert", "hard", Rules(players=2), rounds=12) > 7


@pytest.mark.slow
@pytest.mark.parametrize("level", LEVELS)
def test_a_move_is_legal_and_stays_the_same_when_unseen_cards_are_swapped(level):
    rng, compared = random.Random(level), 0
    for seed, rules in enumerate(ALL_RULES[::3]):
        if rules.players == 2 and not rules.stock:
            continue
        choices = [each for each in random_positions(rules, seed) if each.legal_moves()[1:]]
        round_ = rng.choice([each for each in choices[:8] if each.stock or rules.players > 2])
        move = make_bot(level, seed).choose(round_.view(round_.turn))
        assert move in round_.legal_moves()
        if other := twin(round_, round_.turn, rng, tries=8):
            assert make_bot(level, seed).choose(other.view(other.turn)) == move
            compared += 1
    assert compared > 20


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_that_is_not_to_move_says_so(level):
    with pytest.raises(ValueError, match="not to move"):
        make_bot(level).choose(Round.deal(Rules(), seed=1).view(1))


@pytest.mark.parametrize("ask", [make_bot, searches, is_ready, lambda level: describe(level, Rules())])
def test_an_unknown_level_lists_the_known_ones(ask):
    with pytest.raises(SetupError, match="random, easy, medium, hard, expert"):
        ask("genius")


def test_expert_is_called_perfect_only_where_it_is():
    assert len({describe(level, Rules()) for level in LEVELS}) == len(LEVELS)
    assert "perfect" not in describe("expert", Rules(players=3)) + describe("hard", Rules(players=2))
    assert describe("expert", Rules(players=2)).startswith("Plays perfectly")
    assert "perfectly once the stock is empty" in describe("expert", Rules(players=2, stock=11))
    assert "perfect" not in describe("expert", Rules(players=2, stock=11, runs=True))


def output_of(script):
    return subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.strip()


@pytest.mark.slow
def test_once_ready_the_searching_levels_compile_nothing_more():
    assert [level for level in LEVELS if searches(level)] == ["hard", "expert"]
    script = """
import time
from comet_cards import Round, Rules
from comet_cards.bots import is_ready, make_bot, warm_up
warm_up()
while not (is_ready("hard") and is_ready("expert")):
    time.sleep(0.02)
from numba.core import event
with event.install_recorder("numba:compiler_lock") as compiling:
    for rules in (Rules(sequences=2, stock=11, runs=True), Rules(players=2)):
        for level in ("hard", "expert"):
            make_bot(level).choose(Round.deal(rules, seed=1).view(0))
print(len(compiling.buffer))
"""
    assert output_of(script) == "0"


def test_the_other_levels_load_no_compiled_code():
    script = """
import sys
from comet_cards import Round, Rules
from comet_cards.bots import LEVELS, describe, is_ready, make_bot
for level in LEVELS:
    make_bot(level), describe(level, Rules())
for level in LEVELS[:3]:
    assert is_ready(level)
    make_bot(level).choose(Round.deal(Rules()).view(0))
print(sorted({"numba", "numpy"} & set(sys.modules)))
"""
    assert output_of(script) == "[]"
