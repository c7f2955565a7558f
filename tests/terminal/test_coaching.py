from comet_cards import Rules
from tests.terminal.tables import position, sit

HANDS = ["2C 5C KH AS", "3C 4C 6C 2H 9S"]


def kinds(match):
    return [note.kind for note in match.notes]


def test_a_hint_is_shown_and_noted_once():
    game = sit(position(Rules(players=2), ["2C KH", "3C"]), ["", "hint", "hint"])
    assert "K♥    100% to win, margin +3" in game.text
    assert game.text.index("Play this one: K♥") < game.text.index("After the K♥, nobody") < game.text.index("to win")
    assert kinds(game.match) == ["hint"]


def test_undo_takes_back_the_last_choice_and_asks_again():
    game = sit(position(Rules(players=2), HANDS), ["undo", "KH", "undo", "AS"])
    assert "You have made no choice in this round yet." in game.text
    assert [str(move) for move in game.match.round.moves] == ["AS"]
    assert kinds(game.match) == ["undo"]


def test_undo_reopens_a_round_that_has_just_ended():
    game = sit(position(Rules(players=2), ["2C KH", "3C"]), ["2C", "undo", "KH"], live=True)
    assert (len(game.match.rounds), game.match.totals, kinds(game.match)) == (1, (3, 0), ["undo"])


def test_hints_and_undo_are_refused_among_people_who_have_not_agreed():
    game = sit(position(Rules(players=2), HANDS, "KH", people=2), ["", "", "", "hint", "undo"])
    assert "This table has not agreed to hints" in game.text
    assert "only be taken back by one person" in game.text
    assert (kinds(game.match), len(game.match.round.moves)) == ([], 1)


def test_an_agreed_hint_is_given_only_in_private_and_undo_is_still_refused():
    def typing(session):
        session.hints = True
        return ["hint", "", "hint", "", "", "hint", "undo"]

    game = sit(position(Rules(players=2), HANDS, "KH", people=2), typing, live=True)
    assert "A hint would show cards" in game.text
    assert "A hint is for your own turn" in game.text
    assert "to win" in game.text
    assert "to win" not in game.public
    assert (kinds(game.match), len(game.match.round.moves)) == (["hint"], 1)
