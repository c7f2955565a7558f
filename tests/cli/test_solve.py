import json
import sys

import pytest

from comet_cards.cli import main
from tests.helpers import cases, comet

HANDS = ("3D 4D 6D JD 10H JH KH", "7D 9D QD 3H 9H QH")


@pytest.fixture
def solve(monkeypatch, capsys):
    """Run the command in this process, which has the solver loaded, and return its status, output and errors."""

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["comet", "solve", *args])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, *capsys.readouterr()

    return run


@pytest.mark.slow
def test_a_full_deal_as_json_from_the_real_command():
    case = cases("solved")[-1]
    result = comet("solve", *case["hands"], "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, result.stderr, report["turn"], report["value"]) == (0, "", 0, case["value"])
    assert list(report["moves"]) == case["hands"][0].split()
    assert report["moves"][report["line"][0]] == max(report["moves"].values()) == case["value"]


def test_the_report_ranks_the_moves_and_tells_the_line(solve):
    assert solve(*HANDS, "--moves", "3d")[1].splitlines() == [
        "South is to move, and the next card is the 4♦.",
        "With best play, South wins 34 points.",
        "",
        "What each move is worth to South:",
        "   +34  Comet",
        "    +6  pass",
        "",
        "A best line:",
        "  South Comet 7♦",
        "  South Q♦",
        "  South 3♥",
        "  South 9♥, North 10♥ J♥, South Q♥",
        "  South goes out and scores 34 points.",
    ]


def test_a_loss_names_the_other_seat_and_an_empty_stock_is_said(solve):
    assert solve(*HANDS, "--draw-on-pass")[1].splitlines()[:2] == [
        "The stock has run out. North is to lead.",
        "With best play, South wins 6 points.",
    ]


@pytest.mark.parametrize("moves", ["3D pass 4D", "3♦, PASS, 4♦", " three of diamonds;pass;d4 "])
def test_moves_already_made_are_read_as_people_type_them(solve, moves):
    report = json.loads(solve(*HANDS, "--moves", moves, "--json")[1])
    assert (report["turn"], report["value"], list(report["moves"])) == (0, -6, ["6D", "JD", "10H", "JH", "KH"])


def test_a_finished_round(solve):
    assert solve("5H", "6H KS", "--moves", "5H")[1] == "The round is over: North has won 19 points.\n"


@pytest.mark.parametrize(
    ("args", "value"),
    [
        (["KS", "comet 2C"], 20),
        (["KS", "comet 2C", "--comet-penalty"], 38),
        (["KS", "comet 2C", "--comet-points", "36"], 38),
        (["2C 3C 4C", "comet", "--moves", "2C"], 7),
        (["2C 3C 4C", "comet", "--moves", "2C", "--runs"], 18),
    ],
)
def test_house_rules_change_the_value(solve, args, value):
    assert json.loads(solve(*args, "--json")[1])["value"] == value


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["3D 4X", "5D"], "North's hand: '4X' is not a card"),
        (["3D", "8D"], "South's hand: the 8♦ is not in the pack"),
        (["3D", " "], "South's hand is empty"),
        (["3D 5D", "5D"], "the 5♦ is dealt more than once"),
        (["3D"], "HAND"),
        ([*HANDS, "--players", "3"], "there are 2 players"),
        ([*HANDS, "--moves", "3D 4D"], "move 2 (4D, by South): you do not hold the 4♦"),
        ([*HANDS, "--moves", "3D skip"], "--moves: 'SKIP' is not a card"),
        (["AC 3C 5C 7C 9C JC KC AD 3D 5D 7D JD KD", "AH 3H 5H 7H 9H JH KH AS 3S 5S 7S 9S JS KS"], "too many gaps"),
    ],
)
def test_bad_input_ends_with_one_line_and_status_2(solve, args, cause):
    status, output, errors = solve(*args, "--json")
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert cause in errors
