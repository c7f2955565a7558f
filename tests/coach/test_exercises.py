import pytest

from comet_cards import Move
from comet_cards.bots.lessons import IDEA_KEYS, lesson_moves
from comet_cards.coach.exercises import PLAYER, exercises_for
from comet_cards.coach.ideas import idea_shown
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


def test_the_comet_is_laid_in_some_exercises_and_saved_in_others():
    assert {exercise.answer for exercise in exercises_for("time-the-comet")} == {"9D", "pass"}
