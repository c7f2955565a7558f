import signal
from functools import partial

import pytest
from typer.testing import CliRunner

from comet_cards import CometError, load_record
from comet_cards.arena.isolation import IsolatedBot
from comet_cards.cli.app import app
from comet_cards.terminal import seats
from tests.terminal.tables import every_card

TABLE = ["--seed", "4", "--rounds", "1", "--starter", "1", "--save", "match.json"]


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)


def write_bot(folder, body):
    (folder / "My Bot.py").write_text(f"class Mine:\n    def choose(self, view):\n        {body}\n")


def play(*args, typed=""):
    return " ".join(CliRunner().invoke(app, ["play", *args], input=typed, catch_exceptions=False).output.split())


def test_a_bot_of_ones_own_plays_a_match_and_is_named_again_to_resume(tmp_path):
    write_bot(tmp_path, "return str(view.legal_moves[0])")
    text = play("Me", "bot:My Bot.py", *TABLE)
    assert "East (Mine bot)" in text
    assert text.endswith("comet play --resume match.json 'bot:My Bot.py'")
    assert "the match with" in play("--resume", "match.json", "bot:My Bot.py", typed=every_card(20))
    match = load_record("match.json")
    assert (match.players[1].bot, match.notes) == ("Mine", ())


def test_a_record_never_loads_code(tmp_path):
    write_bot(tmp_path, "return view.legal_moves[0]")
    play("Me", "bot:My Bot.py", *TABLE)
    (tmp_path / "trap.py").write_text("open('loaded', 'w')")
    record = tmp_path / "match.json"
    record.write_text(record.read_text().replace('"Mine"', '"trap.py"'))
    with pytest.raises(CometError, match="add bot:FILE"):
        play("--resume", "match.json")
    assert not (tmp_path / "loaded").exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("return 1 / 0", "failed"),
        ("return view.unseen[0]", "chose an illegal move"),
        ("while True: pass", "took too long"),
    ],
)
def test_a_bot_that_fails_is_named_and_the_match_goes_on(tmp_path, monkeypatch, body, problem):
    if "while" in body:
        monkeypatch.setattr(seats, "IsolatedBot", partial(IsolatedBot, move_seconds=0.3))
    write_bot(tmp_path, body)
    text = play("Me", "bot:My Bot.py", *TABLE, typed=every_card(20))
    assert text.count(f"East: the bot Mine {problem}. A medium bot stands in") == 1
    assert ("ZeroDivisionError" in text.partition("the match with")[2]) == (problem == "failed")
    match = load_record("match.json")
    assert match.winners
    assert [(note.kind, note.seat, note.player.bot) for note in match.notes] == [("stand_in", 1, "medium")]


@pytest.mark.parametrize(
    ("seat", "cause"),
    [
        ("My Bot.py", "put bot: before it"),
        ("bot:absent.py", "absent.py"),
        ("bot:", "no bot ''"),
        ("bot:My Bot.py", "boom"),
    ],
)
def test_a_bot_that_cannot_be_seated_is_refused_before_anything_is_written(tmp_path, seat, cause):
    write_bot(tmp_path, "pass\nraise OSError('boom')")
    with pytest.raises(CometError, match=cause):
        play("Me", seat, *TABLE)
    assert not (tmp_path / "match.json").exists()
