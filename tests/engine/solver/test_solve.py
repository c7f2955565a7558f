import dataclasses
import itertools
import random
import subprocess
import sys

import pytest

from comet_cards import CometError, Move, Round, Rules
from comet_cards.engine.solver import TooLargeError, UnsolvableError, move_values, solvable, solve
from comet_cards.engine.solver.cache import TABLES
from comet_cards.game import COMET, PACK
from tests.helpers import ALL_RULES, cases, random_positions

TWO = Rules(players=2)
NO_STOCK = [rules for rules in ALL_RULES if rules.players == 2 and not rules.stock]
# Two players who play Runs never get to pass, so their stock does not run out.
WITH_STOCK = [dataclasses.replace(rules, stock=11) for rules in NO_STOCK if not rules.runs]


def in_words(rules):
    return f"comet{rules.comet_points}-stock{rules.stock}-runs{rules.runs:d}"


def minimax(round_, known):
    """Each move's value, found with nothing but the referee. `known` gathers every position on the way."""
    key = round_.hands, round_.turn, round_.lead_pile is None and round_.tops
    if key not in known:
        values = {}
        for move in round_.legal_moves():
            after = round_.play(move)
            value = max(minimax(after, known).values()) if after.winner is None else after.points
            values[move] = value if after.turn == round_.turn else -value
        known[key] = round_, values
    return known[key][1]


def small_deal(rules, rng):
    """Up to ten cards, mostly in stretches so that sequences run and the Comet has something to cut."""
    cards = {COMET} if rng.random() < 0.8 else set()
    size = rng.randint(3, 10)
    while len(cards) < size:
        start = rng.randrange(len(PACK))
        cards.update(PACK[start : start + rng.randint(1, size - len(cards))])
    cards = rng.sample(sorted(cards), len(cards))
    share = rng.choice([len(cards) // 2, rng.randint(1, len(cards) - 1)])
    return Round.from_hands(rules, [cards[:share], cards[share:]], starter=rng.randrange(2))


def result_of(round_, line):
    seat = round_.turn
    for move in line:
        round_ = round_.play(move)
    assert round_.winner is not None
    return round_.points if round_.winner == seat else -round_.points


@pytest.mark.parametrize("case", cases("solved"))
def test_worked_cases_have_their_value_and_a_line_that_gets_it(case):
    round_ = Round.from_hands(TWO, case["hands"], case["starter"])
    solution = solve(round_)
    assert solution.value == result_of(round_, solution.line) == case["value"]


@pytest.mark.parametrize("rules", NO_STOCK, ids=in_words)
def test_every_move_in_every_position_of_small_deals_agrees_with_minimax(rules):
    rng = random.Random(in_words(rules))
    for _ in range(25):
        known = {}
        minimax(small_deal(rules, rng), known)
        for round_, values in reversed(known.values()):
            if rng.random() < 0.02:
                TABLES.clear()
            assert list(move_values(round_).items()) == list(values.items()), round_


@pytest.mark.parametrize("rules", NO_STOCK + WITH_STOCK, ids=in_words)
def test_endings_of_real_rounds_agree_with_minimax(rules):
    endings = (
        round_
        for seed in range(100)
        for round_ in random_positions(rules, seed)
        if solvable(round_) and round_.winner is None and sum(map(len, round_.hands)) in (9, 10)
    )
    for _ in range(3):
        round_ = next(endings)
        assert solve(round_).moves == minimax(round_, {})


@pytest.mark.parametrize("rules", NO_STOCK + WITH_STOCK, ids=in_words)
def test_all_through_a_round_a_move_is_worth_what_it_leads_to_and_the_line_is_best(rules):
    rounds = (list(filter(solvable, random_positions(rules, seed))) for seed in range(100))
    positions = next(positions for positions in rounds if len(positions) > 20)
    for round_, after in itertools.pairwise(positions):
        solution, then = solve(round_), solve(after)
        assert tuple(solution.moves) == round_.legal_moves()
        assert solution.moves[after.moves[-1]] == (then.value if after.turn == round_.turn else -then.value)
        assert solution.line[0] == max(solution.moves, key=solution.moves.get)
        assert result_of(round_, solution.line) == solution.value


def test_answers_do_not_depend_on_what_was_solved_before():
    positions = list(random_positions(TWO, seed=5))[4:]
    onwards = [solve(round_) for round_ in positions]
    for round_, solution in zip(positions, onwards, strict=True):
        TABLES.clear()
        assert solve(round_) == solution


def test_the_same_hands_under_other_rules_get_their_own_answer():
    hands = ["AC 3H 9D KS", "2C 3C 4C 4H"]
    rounds = [Round.from_hands(rules, hands, starter) for rules in NO_STOCK for starter in (0, 1)]
    assert [solve(round_).moves for round_ in rounds] == [minimax(round_, {}) for round_ in rounds]


def test_either_seats_view_gives_the_rounds_answer():
    for round_ in list(random_positions(TWO, seed=1))[20:]:
        assert solve(round_.view(0)) == solve(round_.view(1)) == solve(round_)


def test_a_finished_round_is_worth_the_winners_points():
    round_ = Round.from_hands(Rules(players=2, comet_points=36), ["9D 5H", "4H"], starter=1).play("4H")
    solution = solve(round_)
    assert (solution.value, solution.moves, solution.line) == (41, {}, ())
    assert move_values(round_) == {}


def test_a_solution_is_frozen_and_knows_notation():
    solution = solve(Round.from_hands(TWO, ["5H KS", "6H"]))
    assert solution.moves[Move.parse("KS")] == solution.moves["king of spades"] == 6
    assert repr(solution.moves) == "{'5H': -13, 'KS': 6}"
    assert not any(key in solution.moves for key in ("pass", "6H", "nonsense", 7))
    assert len({solution, dataclasses.replace(solution)}) == 1
    with pytest.raises(dataclasses.FrozenInstanceError):
        solution.value = 0
    with pytest.raises(TypeError):
        solution.moves["KS"] = 0


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        (Round.deal(Rules(players=3), seed=1), "two players"),
        (Round.deal(Rules(players=2, stock=11), seed=1), "holds 11 cards"),
        (Round.deal(TWO, seed=1).view(None), "spectator"),
    ],
)
def test_hidden_cards_are_refused_with_the_cause(position, cause):
    assert not solvable(position)
    for call in (solve, move_values):
        with pytest.raises(UnsolvableError, match=cause):
            call(position)


def test_what_is_no_position_is_refused():
    with pytest.raises(TypeError, match="a Round or a View, not str"):
        solve("AH KS")


def test_too_many_gaps_are_refused_at_a_lead_and_in_a_sequence():
    cards = [card for card in PACK if card.rank % 3 or card == COMET]
    round_ = Round.from_hands(TWO, [cards[::2], cards[1::2]])
    for position in (round_, round_.play("AC")):
        assert solvable(position)
        with pytest.raises(TooLargeError, match=r"too many gaps.* the limit is \d+ MB") as refusal:
            solve(position)
        assert isinstance(refusal.value, CometError)


def test_importing_and_asking_whether_solvable_load_nothing_heavy():
    script = (
        "import sys; from comet_cards import Round, Rules; from comet_cards.engine.solver import solvable;"
        "print(solvable(Round.deal(Rules(players=2))), {'numba', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "True set()"
