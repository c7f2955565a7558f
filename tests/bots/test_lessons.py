import pytest

from comet_cards import Round, Rules, make_bot
from comet_cards.bots import LEVELS
from comet_cards.bots.lessons import IDEA_KEYS, lesson_moves, losing_runs
from comet_cards.game import PACK, parse_cards


def view_of(hand, gone="", after=None):
    """Seat 0's view at three seats: on lead, or after seat 2 has led a card. The others hold all that is not gone."""
    known = parse_cards(f"{hand} {gone} {after or ''}")
    rest = [card for card in PACK if card not in known]
    hands = [hand, rest[::2], [*rest[1::2], *parse_cards(after or "")]]
    round_ = Round.from_hands(Rules(players=3), hands, starter=2 if after else 0)
    return (round_.play(after) if after else round_).view(0)


@pytest.mark.parametrize(
    ("view", "moves"),
    [
        pytest.param(view_of("AC 3C AH AS", gone="5C"), "AC", id="the run that counts highest"),
        pytest.param(view_of("AC 3C 8H 9H AS", gone="5C"), "9H", id="a stopper is made first"),
        pytest.param(view_of("AC 3C 8H 9H AS", gone="5C 7H"), "AC", id="but not one that no run can reach"),
        pytest.param(view_of("AC KH 5S 5D"), "AC", id="no stopper is given away"),
        pytest.param(view_of("AC 9H KH"), "9H", id="the finish starts low in a winning run"),
        pytest.param(view_of("AC 9H QH KH"), "KH", id="after the stoppers that lie on an own card"),
        pytest.param(view_of("10D KD"), "KD", id="and after every stopper if one card is left besides"),
        pytest.param(view_of("5C 7C 8C"), "5C", id="a losing run strands no card"),
        pytest.param(view_of("AC AS 9H KH"), "AC AS", id="two losing runs are too many"),
        pytest.param(view_of("AC AS 9H KH 9D"), "9H", id="except with the Comet"),
        pytest.param(view_of("AC KH 9D", after="2S"), "9D", id="the Comet starts the finish"),
        pytest.param(view_of("AC AH 9D", after="2S"), "pass", id="and waits for it"),
        pytest.param(view_of("3S KH 9D", after="2S"), "3S", id="and for a pass"),
        pytest.param(view_of("3S 9D", after="2S"), "9D", id="unless it takes the hand out"),
    ],
)
def test_the_steps_leave_the_moves_that_the_lessons_teach(view, moves):
    assert [str(move) for move in lesson_moves(view)] == moves.split()
    assert str(make_bot("lessons", seed=1).choose(view)) in moves.split()


def test_cards_in_one_run_count_as_one_losing_run():
    assert losing_runs(view_of("2C 5C 9C KH 9D")) == 1
    assert losing_runs(view_of("2C 5C 9C KH 9D", gone="7C")) == 2


def test_a_lesson_that_is_not_learnt_is_not_used():
    assert len(lesson_moves(view_of("AC 3C 8H 9H AS"), ())) == 5
    assert [str(move) for move in lesson_moves(view_of("AC KH 9D", after="2S"), IDEA_KEYS[:-1])] == ["pass"]


@pytest.mark.parametrize("rules", [Rules(players=2, stock=11), Rules(sequences=2, stock=11, runs=True)], ids=str)
def test_it_plays_the_house_rules_and_is_no_level(rules):
    assert "lessons" not in LEVELS
    for seed in range(10):
        round_, bot = Round.deal(rules, seed), make_bot("lessons", seed)
        while round_.winner is None:
            round_ = round_.play(bot.choose(round_.view(round_.turn)))
        assert not round_.hands[round_.winner]
