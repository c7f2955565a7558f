import pytest

from comet_cards import IllegalMoveError, Move
from comet_cards.bots.lessons import IDEA_KEYS, lesson_moves
from comet_cards.coach.exercise_slides import attempt
from comet_cards.coach.exercises import PLAYER, exercises_for
from comet_cards.coach.ideas import idea_shown
from comet_cards.coach.puzzles import all_puzzles
from comet_cards.coach.values import ALLOWANCE, sampled, solved

FRESH_SAMPLE = 99


@pytest.mark.parametrize("idea", IDEA_KEYS)
def test_each_answer_is_the_lessons_only_move_and_clearly_the_best_on_new_deals(idea):
    exercises = exercises_for(idea)
    seats = [len(exercise.hands) for exercise in exercises]
    assert (len(seats), seats, {3, 4} - set(seats)) == (5, sorted(seats), set())
    for exercise in exercises:
        view, answer = exercise.start().view(PLAYER), Move.parse(exercise.answer)
        assert lesson_moves(view) == lesson_moves(view, IDEA_KEYS[: IDEA_KEYS.index(idea) + 1]) == [answer]
        shown = idea_shown(view, answer, Move.parse(exercise.tempting))
        assert shown.key == idea or idea == "follow-the-run"  # The later lessons outrank the first.
        values = solved(view) or sampled(view, 3000, FRESH_SAMPLE)
        assert all(values.estimate(answer, move).low > ALLOWANCE for move in view.legal_moves if move != answer)


@pytest.mark.parametrize("idea", IDEA_KEYS)
def test_the_answer_plays_out_to_a_win_by_the_lessons_and_any_other_move_is_told_why_not(idea):
    for exercise in exercises_for(idea):
        round_ = exercise.start()
        for wrong in set(map(str, round_.legal_moves())) - {exercise.answer}:
            outcome, (slide,) = attempt(exercise, [wrong])
            assert (outcome, slide.round, slide.offered) == ("refuted", round_, ())
            assert idea == "time-the-comet" or Move.parse(wrong).card.symbol in slide.text
        for move in map(Move.parse, [exercise.answer, *exercise.line.split()]):
            assert round_.turn != PLAYER or move in lesson_moves(round_.view(PLAYER))
            round_ = round_.play(move)
        outcome, slides = attempt(exercise, [exercise.answer])
        assert (outcome, slides[-1].round, round_.winner) == ("solved", round_, PLAYER)
        with pytest.raises(IllegalMoveError, match="one move only"):
            attempt(exercise, [exercise.answer] * 2)


def test_exercises_and_puzzles_are_stored_under_distinct_ids():
    tasks = [*all_puzzles(), *(exercise for idea in IDEA_KEYS for exercise in exercises_for(idea))]
    assert len({task.id for task in tasks}) == len(tasks)


def test_the_comet_is_laid_in_some_exercises_and_saved_in_others():
    assert {exercise.answer for exercise in exercises_for("time-the-comet")} == {"9D", "pass"}
