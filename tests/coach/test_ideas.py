import itertools

from comet_cards import Round, Rules, make_bot
from comet_cards.bots.lessons import IDEA_KEYS, lesson_moves
from comet_cards.coach.ideas import IDEAS, idea_shown


def test_an_idea_is_shown_by_a_lessons_move_over_each_other_move_and_never_the_other_way():
    shown = set()
    for seed in range(12):
        round_ = Round.deal(Rules(players=2 + seed % 4, sequences=1 + (seed % 4 == 3)), seed)
        while round_.winner is None:
            view = round_.view(round_.turn)
            taught = lesson_moves(view)
            for move, other in itertools.product(taught[:1], view.legal_moves):
                idea = idea_shown(view, move, other)
                assert (idea is None) == (other in taught)
                assert idea_shown(view, other, move) is None
                shown.add(idea and idea.key)
            round_ = round_.play(make_bot("easy", seed).choose(view))
    assert shown == {None, *IDEA_KEYS}
    assert tuple(IDEAS) == IDEA_KEYS
