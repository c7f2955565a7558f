import multiprocessing
import os
import time

import pytest

from comet_cards import Round, Rules, SetupError
from comet_cards.arena import isolation
from comet_cards.arena.isolation import BotError, IsolatedBot

SOURCE = """
import os, pathlib, time

pathlib.Path(__file__).with_name("loaded").write_text(str(os.getpid()))

class Moody:
    def __init__(self, seed, start=0):
        self.seed, self.asked = seed, start

    def choose(self, view):
        self.asked += 1
        if self.seed == 1:
            raise KeyError("a secret")
        if self.seed == 2:
            return "pass"
        if self.seed == 3:
            os._exit(1)
        if self.seed == 4:
            pathlib.Path(__file__).with_name("hanging").touch()
            time.sleep(3600)
        return str(view.legal_moves[self.asked])
"""
VIEW = Round.deal(Rules(), seed=1).view(0)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "moody.py").write_text(SOURCE)
    before = set(multiprocessing.active_children())
    yield tmp_path / "moody.py"
    assert set(multiprocessing.active_children()) <= before


def test_a_bot_runs_elsewhere_keeps_its_state_and_is_named_when_it_fails(file):
    with IsolatedBot(f"bot:{file}(start=2)") as bot:
        assert bot.name == "Moody(start=2)"
        assert int(file.with_name("loaded").read_text()) != os.getpid()
        assert [bot.choose(VIEW, seed) for seed in (0, 9, 0)] == [VIEW.legal_moves[n] for n in (3, 3, 4)]
        file.write_text("this edit must not reach a process that starts later")
        for seed, said, detail in (
            (1, "failed", "a secret"),
            (2, "chose an illegal move", "'pass'"),
            (3, "failed", "ended"),
        ):
            with pytest.raises(BotError) as caught:
                bot.choose(VIEW, seed)
            assert str(caught.value) == f"the bot Moody(start=2) {said}"
            assert detail in caught.value.details
            assert str(VIEW) in caught.value.details
        assert bot.choose(VIEW, 0) == VIEW.legal_moves[3]


def test_a_bot_that_hangs_holds_up_nobody_else(file, monkeypatch):
    with IsolatedBot(str(file), move_seconds=3600) as bot:
        stuck = bot.submit(VIEW, 4)
        while not file.with_name("hanging").exists():
            time.sleep(0.01)
        monkeypatch.setattr(isolation, "MAX_PROCESSES", 1)
        with pytest.raises(BotError, match="Moody is busy"):
            bot.choose(VIEW, 0)
        monkeypatch.undo()
        assert bot.submit(VIEW, 0).result() == VIEW.legal_moves[1]
        assert not stuck.done()
    assert isinstance(stuck.exception(), BotError)


def test_a_bot_that_takes_too_long_is_ended(file):
    before = set(multiprocessing.active_children())
    with IsolatedBot(str(file), move_seconds=0.05) as bot:
        with pytest.raises(BotError, match="Moody took too long"):
            bot.choose(VIEW, 4)
        assert set(multiprocessing.active_children()) <= before


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import os; os._exit(1)", "ended while it was loading"),
        (SOURCE.replace("Moody", "expert"), "name of a built-in bot"),
    ],
    ids=["raises", "dies", "impostor"],
)
def test_a_bot_that_cannot_be_loaded_is_refused(file, source, cause):
    file.write_text(source)
    with pytest.raises(SetupError, match=cause):
        IsolatedBot(str(file))
