import io
import json

import pytest
from rich.console import Console
from typer.testing import CliRunner

from comet_cards import CometError, Match, Player, RecordError, Rules, load_record, save_record
from comet_cards.cli.app import app
from comet_cards.records.writing import record_text
from comet_cards.terminal.replay import show_match
from comet_cards.terminal.screen import Screen
from tests.helpers import ROOT, comet, played_match
from tests.terminal.tables import position

SAMPLE = ROOT / "tests" / "records" / "samples" / "match-v1.json"


def replay(path, *options):
    return CliRunner().invoke(app, ["replay", str(path), *options], catch_exceptions=False).output


def test_a_replay_shows_the_moves_the_notes_and_who_moved():
    text = replay(SAMPLE)
    for line in (
        "South passes and draws a card.\n      Zoë asked for a hint.\n",
        "Zoë took moves back to here.",
        "East goes out and scores 154 points.",
        "In all: 77 + 60 + 17 = 154",
        "Zoë had seen this deal before.",
        "Stand-in (medium bot) stood in for West.",
        "   7  Stand-in (for West) plays the 7♥ on pile 1.",
        "Late took over from East.",
        "  13  Late plays the 10♥ on pile 1.",
        "The match is unfinished.\nIt was played with help",
    ):
        assert line in text
    assert max(map(len, text.splitlines())) <= 80


def test_passes_share_the_line_of_the_card_before_them():
    match = position(Rules(), ["AC 3C 5H", "4C 9H", "6C 9S", "2C KS"], "AC pass pass 2C 3C 4C 9H")
    report = io.StringIO()
    show_match(Screen(Console(file=report, width=80)), match)
    assert "   1  North leads the A♣. East and South pass.\n   4  West plays the 2♣.\n" in report.getvalue()


def test_one_round_can_be_shown_alone():
    whole, second = replay(SAMPLE), replay(SAMPLE, "--round", "2")
    assert "Round 1" not in second
    assert second[second.index("Round 2") :] in whole
    report = json.loads(replay(SAMPLE, "--json"))
    assert json.loads(replay(SAMPLE, "--json", "--round", "1")) == report | {"rounds": report["rounds"][:1]}
    with pytest.raises(CometError, match="there is no round 3; this match has 2 rounds"):
        replay(SAMPLE, "--round", "3")


def test_an_unfinished_round_gives_no_hand_away():
    shown = replay(SAMPLE).partition("Round 2")[2]
    assert not [card for hand in load_record(SAMPLE).round.hands for card in hand if card.symbol in shown]
    assert json.loads(replay(SAMPLE, "--json"))["rounds"][1]["hands"] is None


def test_json_says_who_made_each_move():
    match, report = load_record(SAMPLE), json.loads(replay(SAMPLE, "--json"))
    assert (report["totals"], report["winners"]) == ({"Zoë": 0, "Late": 154, "South": 0, "West": 0}, [])
    for index, (round_, entry) in enumerate(zip(match.rounds, report["rounds"], strict=True)):
        assert [move["move"] for move in entry["moves"]] == list(map(str, round_.moves))
        for made, move in enumerate(entry["moves"]):
            assert move["by"] == match.mover(move["seat"], index, made).name
    assert [note["kind"] for note in report["rounds"][1]["notes"]] == ["practice", "stand_in", "takeover"]


def test_a_finished_match_names_its_winner(tmp_path):
    match = played_match(Rules(rounds=2), 1)
    save_record(match, tmp_path / "match.json")
    name = match.names[match.winners[0]]
    assert f"{name} wins the match with {max(match.totals)} points." in replay(tmp_path / "match.json")
    assert json.loads(replay(tmp_path / "match.json", "--json"))["winners"] == [name]


def test_an_owner_who_returns_is_told_from_a_newcomer(tmp_path):
    match = Match.start(Rules(players=2), ["North", "East"], seed=1).noted("stand_in", 0, Player("Bot", "easy", 1))
    save_record(match.noted("takeover", 0, Player("North")), tmp_path / "match.json")
    assert "North came back." in replay(tmp_path / "match.json")


def test_an_edited_move_is_named_in_one_line(tmp_path):
    (tmp_path / "match.json").write_bytes(SAMPLE.read_bytes().replace(b"2C pass", b"2C KH"))
    result = comet("replay", tmp_path / "match.json", "--json")
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "round 1, move 4" in result.stderr


def test_a_line_of_a_json_lines_file_is_picked_by_its_number(tmp_path):
    matches = [played_match(Rules(rounds=1), seed) for seed in range(3)]
    lines = [record_text(match, one_line=True) for match in matches]
    (path := tmp_path / "games.jsonl").write_text("".join([*lines[:2], "\n", lines[2]]))
    for line, match in zip("124", matches, strict=True):
        assert json.loads(replay(path, "--json", "--line", line))["rounds"][0]["points"] == match.round.points
    for options, message in {
        (): "pick one with --line",
        ("--line", "3"): "line 3 is blank",
        ("--line", "5"): "on line 4",
    }.items():
        with pytest.raises(RecordError, match=message):
            replay(path, *options)
    assert replay(SAMPLE, "--line", "1") == replay(SAMPLE)
