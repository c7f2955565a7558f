"""A bot may start processes of its own, and they end with it."""

import subprocess
import sys

import pytest

SOURCE = """
import multiprocessing, time

class Parent:
    def choose(self, view):
        if not multiprocessing.active_children():
            multiprocessing.get_context("fork").Process(target=time.sleep, args=(100,)).start()
        return view.legal_moves[0]
"""
AT_A_TABLE = """
from comet_cards import Round, Rules
from comet_cards.arena.isolation import IsolatedBot
with IsolatedBot("parent.py") as bot:
    bot.choose(Round.deal(Rules(), seed=1).view(0), 1)
"""
IN_THE_ARENA = ["-m", "comet_cards", "arena", "parent.py", "easy", "--deals", "2", "--workers", "2"]


@pytest.mark.slow
@pytest.mark.parametrize("arguments", [["-c", AT_A_TABLE], IN_THE_ARENA], ids=["table", "arena"])
def test_no_process_is_left_holding_the_output_open(tmp_path, arguments):
    (tmp_path / "parent.py").write_text(SOURCE)
    done = subprocess.run([sys.executable, *arguments], cwd=tmp_path, capture_output=True, timeout=60, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
