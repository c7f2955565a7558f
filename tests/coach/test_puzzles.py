import random
from collections import Counter

import pytest

from comet_cards import IllegalMoveError, Move, solve
from comet_cards.bots.lessons import lesson_moves
from comet_cards.coach.ideas import IDEAS, idea_shown
from comet_cards.coach.puzzles import GRADES, all_puzzles, attempt, length_of

PUZZLES = all_puzzles()


def player_wins(round_):
    """Plain search over the referee, which owes nothing to the solver."""
    if round_.winner is not None:
        return round_.winner == 0
    return (all if round_.turn else any)(player_wins(round_.play(move)) for move in round_.legal_moves())


def test_every_puzzle_has_exactly_one_solution_of_its_stated_length():
    for puzzle in PUZZLES:
        values = solve(puzzle.start()).moves
        assert [str(move) for move, value in values.items() if value > 0] == [puzzle.answer], puzzle
        assert len(values) >= 3
        assert length_of(puzzle.start()) == puzzle.length


def test_plain_search_agrees_on_the_small_puzzles():
    small = [puzzle for puzzle in PUZZLES if sum(map(len, puzzle.start().hands)) <= 8]
    assert len(small) >= 20
    for puzzle in small:
        start = puzzle.start()
        assert [str(move) for move in start.legal_moves() if player_wins(start.play(move))] == [puzzle.answer]


def test_puzzles_are_many_distinct_and_in_order_of_length():
    assert Counter(puzzle.grade for puzzle in PUZZLES) == dict.fromkeys(GRADES, 50)
    assert len({puzzle.id for puzzle in PUZZLES}) == len(PUZZLES)
    assert [puzzle.length for puzzle in PUZZLES] == sorted(puzzle.length for puzzle in PUZZLES)


def test_each_puzzle_is_tagged_with_what_the_lessons_make_of_it():
    assert {puzzle.idea for puzzle in PUZZLES} == set(IDEAS)
    assert {puzzle.difficulty for puzzle in PUZZLES} == {"easy", "medium", "hard"}
    for puzzle in PUZZLES:
        view, answer = puzzle.start().view(0), Move.parse(puzzle.answer)
        assert (lesson_moves(view) == [answer]) == (puzzle.difficulty != "hard"), puzzle
        shown = {idea_shown(view, answer, move) for move in view.legal_moves} - {None}
        assert IDEAS[puzzle.idea] in (shown or {IDEAS["follow-the-run"]}), puzzle


@pytest.mark.parametrize("puzzle", PUZZLES[::20], ids=lambda puzzle: puzzle.id)
def test_any_winning_moves_solve_it_and_any_other_is_refuted(puzzle):
    rng, choices = random.Random(0), []
    while (state := attempt(puzzle, choices)).outcome == "open":
        here = state.positions[-1]
        assert (here.turn, len(here.legal_moves()) > 1) == (0, True)
        for wrong in set(here.legal_moves()) - set(state.winning):
            refuted = attempt(puzzle, [*choices, str(wrong)])
            assert refuted.outcome == "refuted"
            assert refuted.positions[0] == here.play(wrong)
            assert refuted.positions[-1].points == -solve(here).moves[wrong]
        choices.append(str(rng.choice(state.winning)))
    assert state.outcome == "solved"
    with pytest.raises(IllegalMoveError, match="the round is over"):
        attempt(puzzle, [*choices, "pass"])
