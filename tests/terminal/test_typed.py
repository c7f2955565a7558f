import pytest

from comet_cards import IllegalMoveError, NotationError, Round, Rules
from comet_cards.terminal.typed import moves_meant, tidy

LEAD = Round.from_hands(Rules(players=2), ["10H 2H 9D", "JH"]).view(0)
TWO_PILES = (
    Round.from_hands(Rules(sequences=2), ["4C KS", "7H KH", "5C 8H 9D 2S", "KD"]).play("4C").play("7H@2").view(2)
)


def meant(line, view):
    return [str(move) for move in moves_meant(tidy(line), view)]


@pytest.mark.parametrize(
    "line",
    [
        "10h",
        "TH",
        "h10",
        "10♥",
        "Ten of Hearts.",
        " play the 10 h ",
        "\ufeff10H",
        '"10h"',
        "\uff11\uff10\uff28",
        "10h@1",
    ],
)
def test_a_card_is_taken_as_people_type_it(line):
    assert meant(line, LEAD) == ["10H"]


@pytest.mark.parametrize(
    ("line", "moves"),
    [
        ("8h", ["8H@2"]),
        ("h 8", ["8H@2"]),
        ("5c", ["5C"]),
        ("comet", ["9D", "9D@2"]),
        ("comet 2", ["9D@2"]),
        ("comet on pile 1", ["9D"]),
        ("9D@2", ["9D@2"]),
    ],
)
def test_a_card_finds_its_pile(line, moves):
    assert meant(line, TWO_PILES) == moves


def test_a_rank_after_its_suit_is_not_a_pile():
    assert meant("hearts 2", LEAD) == ["2H"]


@pytest.mark.parametrize(
    ("line", "error", "reason"),
    [
        ("8h@1", IllegalMoveError, "goes on the second pile"),
        ("comet 3", IllegalMoveError, "only two piles"),
        ("pass", IllegalMoveError, "must play one"),
        ("AS", IllegalMoveError, "do not hold"),
        ("8d", NotationError, "not in the pack"),
        ("5c 8h", NotationError, "not one card"),
        ("5c" + " " * 500, NotationError, "too long"),
    ],
)
def test_a_refusal_says_why(line, error, reason):
    with pytest.raises(error, match=reason):
        meant(line, TWO_PILES)
