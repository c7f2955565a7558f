import pytest

from comet_cards import IllegalMoveError, Player, Rules
from comet_cards.coach.undo import take_back
from tests.terminal.tables import position

HANDS = ["2C 5C 9D KH AS", "3C 4C 6C 2H 9S"]


def test_undo_goes_back_over_forced_turns_and_a_saved_comet_and_is_noted():
    match = take_back(position(Rules(players=2), HANDS, "KH 2C 3C pass 4C 5C"), 0)
    assert [str(move) for move in match.round.moves] == ["KH"]
    assert [(note.kind, note.move, note.seat) for note in match.notes] == [("undo", 1, 0)]
    again = take_back(match, 0)
    assert (again.round.moves, again.assisted) == ((), True)
    with pytest.raises(IllegalMoveError, match="no choice"):
        take_back(again, 0)


def test_undo_stops_at_a_played_comet():
    match = take_back(position(Rules(players=2), HANDS, "2C 3C 9D"), 0)
    assert len(match.round.moves) == 2


def test_undo_does_not_go_back_past_a_change_of_seats():
    match = position(Rules(players=2), HANDS, "2C").noted("takeover", 0, Player("West"))
    with pytest.raises(IllegalMoveError, match="no choice"):
        take_back(match.play("3C"), 0)


def test_undo_goes_back_past_a_bot_that_stood_in_for_a_late_one():
    match = position(Rules(players=2), HANDS, "2C").noted("stand_in", 1, Player("East", "easy")).play("3C")
    assert take_back(match.noted("takeover", 1, match.players[1]), 0).round.moves == ()
