import io
import os
import re
import signal
import sys

import pexpect
import pytest
from typer.testing import CliRunner

from comet_cards import CometError, load_record
from comet_cards.cli.app import app
from tests.helpers import comet
from tests.terminal.tables import PAGE, every_card

TABLE = ["--seed", "4", "--rounds", "4", "--players", "3", "--starter", "north", "--pace", "0"]
COLOUR = re.compile(r"\x1b\[[0-9;]*m")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS"):
        monkeypatch.delenv(name, raising=False)
    handler = signal.getsignal(signal.SIGTERM)
    yield
    signal.signal(signal.SIGTERM, handler)


def play(*args, typed=""):
    return CliRunner().invoke(app, ["play", *args], input=typed, catch_exceptions=False).output


def at_a_terminal(*args, **env):
    child = pexpect.spawn(
        sys.executable,
        ["-m", "comet_cards", "play", *args],
        env={**os.environ, "TERM": "xterm", "PYTHONIOENCODING": "utf-8", **env},
        dimensions=(24, 80),
        encoding="utf-8",
        timeout=120,
    )
    child.logfile_read, child.delaybeforesend = io.StringIO(), None
    return child


def answer_from_the_screen(child, prompts=None):
    """Lead the first card shown, and press Enter at every other prompt, to the end or for so many prompts."""
    while child.expect([r"> ", pexpect.EOF]) == 0 and prompts != 0:
        seen = COLOUR.sub("", child.before)
        hand = re.findall(r"\w+[♣♦♥♠]|Comet", seen.rpartition("Clubs")[2])
        child.sendline(hand[0] if seen.endswith("Your lead ") else "")
        prompts = prompts and prompts - 1


def status(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


@pytest.mark.slow
def test_a_scripted_player_finishes_a_match_at_a_terminal_however_it_is_interrupted():
    child = at_a_terminal(*TABLE, "--save", "unbroken.json")
    answer_from_the_screen(child)
    assert status(child) == 0
    unbroken, shown = load_record("unbroken.json"), child.logfile_read.getvalue()
    assert unbroken.winners
    assert "\x1b[1;31m" in shown
    assert max(map(len, COLOUR.sub("", shown).splitlines())) <= 80

    options, made = [*TABLE, "--save", "broken.json"], []
    for stop, expected in (
        (pexpect.spawn.sendintr, 130),
        (pexpect.spawn.sendeof, 0),
        (lambda child: child.kill(signal.SIGKILL), None),
    ):
        child = at_a_terminal(*options, NO_COLOR="1")
        answer_from_the_screen(child, prompts=2)
        stop(child)
        assert status(child) == expected
        assert "\x1b" not in child.logfile_read.getvalue()
        assert ("comet play --resume broken.json" in child.before) == (expected is not None)
        made.append(sum(len(round_.moves) for round_ in load_record("broken.json").rounds))
        options = ["--resume", "broken.json", "--pace", "0"]
    assert 0 < made[0] < made[1] < made[2]
    answer_from_the_screen(at_a_terminal(*options))
    assert load_record("broken.json") == unbroken


@pytest.mark.parametrize(("people", "times"), [(["North"], 2), (["North", "East"], 1)])
def test_tab_completes_and_up_brings_a_line_back_unless_the_keyboard_is_shared(people, times):
    child = at_a_terminal(*people, *TABLE, NO_COLOR="1")
    for keys in ("sc\t", "\x1b[A", "qu\t"):
        child.expect("> ")
        child.sendline(keys)
    assert status(child) == 0
    assert child.logfile_read.getvalue().count("Totals") == times


def test_a_hand_is_put_away_when_a_shared_game_is_stopped():
    child = at_a_terminal("North", "East", *TABLE)
    answer_from_the_screen(child, prompts=3)
    child.kill(signal.SIGTERM)
    assert status(child) == 130
    shown = child.logfile_read.getvalue()
    assert shown.count("Diamonds") == 2
    assert "Diamonds" not in PAGE.sub("", shown)
    assert shown.count("\x1b[J\x1b[?1049l") == 2


@pytest.mark.slow
@pytest.mark.parametrize(("encoding", "name"), [("ascii", "Zoe ?"), ("cp1252", "Zo\ufffd ?")])
def test_a_match_is_played_in_a_pipe_in_any_encoding(encoding, name):
    result = comet(
        "play", "Zoë 星", "--seed", 4, "--rounds", 1, stdin=every_card(9), env={"PYTHONIOENCODING": encoding}
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert f"{name} (you)" in result.stdout
    assert re.search(r"plays the \w+H\..* wins? the match", result.stdout, re.DOTALL)
    assert "\x1b" not in result.stdout


def test_with_no_options_play_is_saved_and_says_how_to_resume(tmp_path):
    text = play(typed="x" * 100_000)
    (path,) = tmp_path.rglob("*.json")
    match = load_record(path)
    assert (match.seed, [player.bot for player in match.players]) == (None, [None, "medium", "medium", "medium"])
    assert re.search(f"comet (play --resume|replay) '?{re.escape(str(path))}", text)
    assert text.count("too long") <= 1


def test_a_resumed_match_can_go_on_in_a_new_file_and_a_finished_one_shows_its_end(tmp_path):
    play(*TABLE, "--save", "first.json")
    before = (tmp_path / "first.json").read_bytes()
    play("--resume", "first.json", "--save", "second.json", typed=every_card(30))
    assert (tmp_path / "first.json").read_bytes() == before
    assert re.search(r"wins? the match.*comet replay second\.json", play("--resume", "second.json"), re.DOTALL)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("--save notes.txt", "notes.txt exists already"),
        ("--save nowhere/match.json", "cannot write it"),
        (f"--save {'x' * 300}", "cannot write it"),
        ("--resume notes.txt", "not valid JSON"),
        ("--resume notes.txt --target 5", "leave them out"),
        ("North bot:clever", "no bot 'clever'"),
        ("A B C D E F", "at most 5"),
        ("A B C --players 2", "--players is 2, but there are 3"),
        ("--players 99999999999", "players must be 2 to 5"),
        ("--starter Centre", "not at the table"),
        ("--pace nan", "--pace must be 0 to 10"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, args, cause):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(CometError, match=cause):
        play(*args.split())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
