import subprocess
import sys

import pytest

from comet_cards import Rules, SetupError
from comet_cards.cli.house_rules import RuleFlags
from tests.helpers import comet


@pytest.mark.slow
@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["rules", "--players", "9"], "players must be 2 to 5"),
        (["rules", "--players", "many"], "--players"),
        (["rules", "--target", "100", "--rounds", "3"], "not both"),
        (["shuffle"], "shuffle"),
    ],
)
def test_bad_input_ends_with_one_line_and_status_2(args, cause):
    result = comet(*args)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert cause in result.stderr


def test_each_named_variation_has_a_plain_switch():
    flags = RuleFlags({"comet_penalty": True, "multiple_sequences": True, "draw_on_pass": True, "runs": True})
    assert flags.rules() == Rules(comet_points=36, sequences=2, stock=11, runs=True)
    assert RuleFlags({"draw_on_pass": True}).rules(players=3).stock == 12
    with pytest.raises(SetupError, match="contradicts --comet-points 18"):
        RuleFlags({"comet_penalty": True, "comet_points": 18}).rules()


def test_help_loads_nothing_heavy():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "comet_cards", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "comet_cards.game" in loaded
    assert not loaded & {"numba", "numpy", "fastapi", "uvicorn", "matplotlib"}
