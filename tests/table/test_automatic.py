import random

import pytest

from comet_cards import IllegalMoveError, Match, Round, Rules
from comet_cards.game import parse_cards
from comet_cards.table.assistance import with_hint_noted
from comet_cards.table.automatic import Plan, automatic_move, could_choose, plan_after
from tests.helpers import random_positions, twin


def unasked(hand, private, **plan):
    view = Round.from_hands(Rules(players=2), ["4H KS", hand]).play("4H").view(1)
    move = automatic_move(view, Plan(**plan), private=private)
    return move and str(move)


@pytest.mark.parametrize(
    ("hand", "plan", "alone", "among_people"),
    [
        ("5H 2C 3C", {}, "5H", "5H"),
        ("5H 2C 3C", {"autoplay": False}, None, "5H"),
        ("5H 2C 9D", {}, None, "5H"),
        ("5H 2C 9D", {"comet": "save"}, "5H", "5H"),
        ("5H 2C 9D", {"comet": "play", "autoplay": False}, "9D", "9D"),
        ("5H 9D", {"comet": "save"}, "9D", "9D"),
        ("5H 9D", {}, None, "9D"),
    ],
)
def test_a_plan_settles_what_is_played_unasked(hand, plan, alone, among_people):
    assert (unasked(hand, True, **plan), unasked(hand, False, **plan)) == (alone, among_people)


def test_the_comet_is_armed_once_it_wins_the_round():
    plans = [plan_after(Plan("save"), parse_cards(hand)).comet for hand in ("9D 2C 3C", "9D 2C", "9D", "2C")]
    assert plans == ["save", "play", "play", "save"]


@pytest.mark.parametrize("rules", [Rules(players=3, stock=12), Rules(sequences=2)])
def test_a_spectator_can_tell_when_there_is_nothing_to_ask(rules):
    rng, settled = random.Random(1), 0
    for round_ in random_positions(rules, 3):
        if round_.winner is None and not could_choose(round_.view(None), comet_saved=True):
            for world in filter(None, (round_, twin(round_, None, rng))):
                assert automatic_move(world.view(world.turn), Plan("save"), private=False) in world.legal_moves()
                settled += 1
    assert settled > 20


def test_a_hint_is_noted_once_and_only_for_a_choice():
    match = Match.start(Rules(players=2), ["A", "B"], seed=1, starter=0)
    noted = with_hint_noted(match, 0)
    assert [note.kind for note in noted.notes] == ["hint"]
    assert with_hint_noted(noted, 0) is noted
    with pytest.raises(IllegalMoveError, match="your own turn"):
        with_hint_noted(match, 1)
    while len(match.round.legal_moves()) > 1:
        match = match.play(match.round.legal_moves()[0])
    with pytest.raises(IllegalMoveError, match="nothing to choose"):
        with_hint_noted(match, match.round.turn)
