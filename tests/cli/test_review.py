import json
import re
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from comet_cards import CometError, Player, Rules, save_record
from comet_cards.cli.app import app
from comet_cards.coach.review import review_round
from comet_cards.records.writing import record_text
from tests.helpers import comet, played_match


@pytest.fixture
def review(tmp_path):
    def run(match, *args):
        save_record(match, tmp_path / "match.json")
        return CliRunner().invoke(app, ["review", str(tmp_path / "match.json"), *args], catch_exceptions=False).stdout

    return run


@pytest.fixture(scope="module")
def duel():
    match = played_match(Rules(players=2, rounds=2), seed=1)
    return replace(match, players=(Player("North", "random"), Player("[b]Zoë")))


def test_the_report_gives_the_first_persons_review(review, duel):
    report = json.loads(review(duel, "--json"))
    reviews = [review_round(duel, index, 1) for index in range(2)]
    assert (report["name"], report["seat"], report["assisted"]) == ("[b]Zoë", 1, False)
    assert report["points_lost"] == sum(one.points_lost for one in reviews) > 0
    assert [len(round_["decisions"]) for round_ in report["rounds"]] == [len(one.decisions) for one in reviews]
    for decision in report["rounds"][0]["decisions"]:
        best = decision["rival"] or decision["played"]
        gap = best["margin"]["mean"] - decision["played"]["margin"]["mean"]
        assert decision["points_lost"] == (gap if decision["counted_at"] is None else 0)


def test_a_seat_is_named_or_numbered(review, duel):
    assert [json.loads(review(duel, "--json", "--seat", seat))["seat"] for seat in ("north", "2")] == [0, 1]
    with pytest.raises(CometError, match=r"--seat 'West' is not at the table; give one of North, \[b\]Zoë"):
        review(duel, "--seat", "West")


def test_each_player_of_a_seat_that_changed_hands_gets_their_own_rounds(review, duel):
    match = duel.rewind(1, 0).noted("takeover", 0, Player("West"))
    for move in duel.round.moves:
        match = match.play(move)
    for name, number in (("North", 1), ("West", 2)):
        assert [round_["round"] for round_ in json.loads(review(match, "--json", "--seat", name))["rounds"]] == [number]


def test_the_text_leads_with_the_moments_and_leaves_an_unfinished_round_out(review):
    match = played_match(Rules(players=3), seed=2)
    text = review(match.rewind(1, 4))
    assert re.search(r"Round 1, decision \d: ", text)
    assert text.index("mattered") < text.index("Better:") < text.index(": goes out ") < text.index("Dealt:")
    assert "In hindsight, with the cards" in " ".join(text.split())
    assert "Round 2 is unfinished, so it is left out." in text
    assert text.count("Dealt:") == 1
    assert max(map(len, text.splitlines())) < 80


def test_a_player_who_is_named_you_keeps_the_verbs_that_go_with_it(review):
    match = played_match(Rules(players=2, rounds=1), seed=1)
    players = tuple(Player("You" if seat == match.round.winner else "East") for seat in range(2))
    assert "You go out" in " ".join(review(replace(match, players=players), "--seat", "East").split())


def test_a_record_with_nothing_finished_is_refused_in_one_line(tmp_path):
    save_record(played_match(Rules(), seed=1, moves=9), tmp_path / "new.json")
    done = comet("review", "new.json", "--json", cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr == "comet: new.json: no round is finished yet, and a review would give its cards away\n"


def test_a_line_of_a_json_lines_file_is_reviewed(tmp_path, duel):
    records = (played_match(Rules(players=2, rounds=1), seed=3), duel)
    (tmp_path / "many.jsonl").write_text("".join(f"{json.dumps(json.loads(record_text(one)))}\n" for one in records))
    done = CliRunner().invoke(app, ["review", str(tmp_path / "many.jsonl"), "--line", "2", "--json"])
    assert json.loads(done.stdout)["name"] == "[b]Zoë"
