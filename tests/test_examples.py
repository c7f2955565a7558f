"""The examples, run as their users run them, and then seated in the arena."""

import os
import subprocess
import sys
from collections import deque

import pytest

from comet_cards import Rules
from comet_cards.arena.entrants import entrant
from comet_cards.arena.tournament import Tournament
from tests.helpers import ROOT

EXAMPLES = ROOT / "examples"


def against_random(example, players, deals):
    tournament = Tournament(Rules(players=players), [entrant(str(EXAMPLES / example)), entrant("random")], seed=1)
    return deque(tournament.play(deals), maxlen=1)[0]


def test_the_ten_line_bot_has_ten_lines_and_beats_random():
    assert len([line for line in (EXAMPLES / "ten_line_bot.py").read_text().splitlines()[1:] if line]) == 10
    assert against_random("ten_line_bot.py", 2, 50).sides[0].margin.low > 0


@pytest.mark.slow
def test_the_learner_asks_to_be_trained_and_then_beats_random(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "train first with: python " in against_random("learner.py", 2, 1).fault.problem
    command = [sys.executable, EXAMPLES / "learner.py", "--updates", "25", "--players", "2"]
    subprocess.run(command, check=True, env={**os.environ, "OPENBLAS_NUM_THREADS": "1"})
    assert against_random("learner.py", 2, 50).sides[0].margin.low > 0
