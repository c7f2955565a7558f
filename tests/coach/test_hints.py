import random
import re
import subprocess
import sys

import pytest

from benchmarks.audit import Audit, moves_named
from comet_cards import CometError, Round, Rules, solve
from comet_cards.coach.hints import hint
from tests.helpers import random_positions, twin

HIDDEN = [Rules(players=3), Rules(players=5, sequences=2, stock=11, runs=True), Rules(players=2, stock=20)]


@pytest.mark.slow
@pytest.mark.parametrize("rules", HIDDEN)
def test_a_hint_stays_the_same_when_unseen_cards_are_swapped(rules):
    choices = [round_ for round_ in random_positions(rules, seed=3) if len(round_.legal_moves()) > 1]
    pairs = [(round_, other) for round_ in choices[1:4] if (other := twin(round_, round_.turn, random.Random(0)))]
    assert pairs
    for round_, other in pairs:
        advice = hint(round_.view(round_.turn))
        assert advice == hint(other.view(other.turn))
        assert not advice.exact
        assert [option.margin for option in advice.moves] == sorted((o.margin for o in advice.moves), reverse=True)
        assert {option.move for option in advice.moves} <= set(round_.legal_moves())


def test_with_two_players_a_hint_is_the_solvers():
    round_ = Round.deal(Rules(players=2), seed=5)
    advice, values = hint(round_.view(0)), solve(round_).moves
    assert advice.exact
    assert [option.margin for option in advice.moves[:3]] == sorted(values.values(), reverse=True)[:3]
    assert all(
        (values[option.move], values[option.move] > 0) == (option.margin, option.win_chance) for option in advice.moves
    )


def test_a_hint_finds_a_sure_win_among_hidden_cards():
    round_ = Round.from_hands(Rules(players=3), ["2C KH KS", "3C 5D", "4C 6H"])
    best = hint(round_.view(0)).moves[0]
    assert (best.move.card.rank, best.win_chance, best.margin) == (13, 1, pytest.approx(18))


def test_a_seat_that_is_not_to_move_gets_no_hint():
    with pytest.raises(CometError, match="whose turn it is"):
        hint(Round.deal(Rules(), seed=1).view(1))


def test_importing_the_coach_loads_no_numba():
    code = "import sys, comet_cards.coach.hints, comet_cards.coach.review_text; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("rules", [Rules(players=2), *HIDDEN])
def test_a_hints_reason_sets_its_move_against_a_worse_one_and_is_true(rules):
    checked = 0
    for round_ in [round_ for round_ in random_positions(rules, seed=4) if len(round_.legal_moves()) > 1][-4:]:
        advice = hint(round_.view(round_.turn))
        if len(moves := moves_named(advice.why)) == 2:
            Audit(round_, advice.moves[0].move, moves[1]).check(advice.why)
            assert moves[1] in [option.move for option in advice.moves]
            checked += 1
    assert checked


@pytest.mark.parametrize(
    ("hands", "why"),
    [
        (["KH", "3C 5D", "4C 6H"], "After the K♥, nobody can stop you from going out."),
        (["KH KS", "3C 5D", "4C 6H"], "After the K♥, nobody can stop you: lead the K♠, and you are out."),
        (["2C 2S", "3C", "3S"], "No other move is clearly worse."),
    ],
)
def test_a_hint_with_no_worse_move_to_name(hands, why):
    assert hint(Round.from_hands(Rules(players=3), hands).view(0)).why == why


def test_a_hint_lists_the_move_that_it_speaks_of_though_three_are_better():
    advice = hint(Round.from_hands(Rules(players=3), ["2C KC KD KH KS", "3C 5D", "4C 6H"]).view(0))
    assert [str(option.move) for option in advice.moves] == ["KC", "KD", "KH", "2C"]
    assert "After the 2♣" in advice.why


@pytest.mark.parametrize("open_stack", [True, False])
def test_only_an_open_stacks_hints_tell_what_is_gone(open_stack):
    positions = [one for seed in (1, 2) for one in random_positions(Rules(players=2, open_stack=open_stack), seed)]
    later = [round_ for round_ in positions if len(round_.moves) > 20 and len(round_.legal_moves()) > 1]
    said = " ".join(hint(round_.view(round_.turn)).why for round_ in later)
    assert "After" in said
    assert bool(re.search(r"stopper|\brun|nobody can|next lead|finish|lesson", said)) == open_stack
