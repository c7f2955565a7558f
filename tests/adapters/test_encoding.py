import json
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from comet_cards import PACK, Round, Rules, SetupError
from comet_cards.adapters.encoding import FIELDS, MOVES, SIZE, VERSION, action_mask, observe
from comet_cards.game import write_cards
from tests.helpers import ALL_RULES, ROOT, random_positions, twin


def planes(observation, field):
    return [write_cards(PACK[n] for n in np.flatnonzero(row)) for row in observation[FIELDS[field]].reshape(-1, 51)]


def test_a_worked_observation():
    rules = Rules(players=4, sequences=2, stock=3, comet_points=36)
    round_ = Round.from_hands(rules, ["2C 5H KS", "9S 3D", "AC AD", "6H 10S"], stock="4D 3C 7C")
    for move in ("2C", "5H", "9S@2", "pass"):
        round_ = round_.play(move)
    seen = observe(round_.view(2))
    assert planes(seen, "hand") == ["AC AD 4D"]
    assert planes(seen, "gone") == [write_cards(round_.view(None).gone)]
    assert planes(seen, "tops") == ["5H", "9S"]
    assert planes(seen, "needed") == ["6H", "10S"]
    assert planes(seen, "passed_on") == ["6H 10S", "", "", "", ""]
    assert planes(seen, "blocked_on") == ["3C"]
    assert {name: seen[place].tolist() for name, place in list(FIELDS.items())[6:]} == {
        "hand_sizes": [3, 2, 1, 1, 0],
        "stock_size": [2],
        "turn": [0, 1, 0, 0, 0],
        "lead_pile": [0, 0],
        "players": [4],
        "sequences": [2],
        "runs": [0],
        "comet_points": [36],
    }
    assert planes(observe(round_.play("6H").view(0)), "passed_on") == ["", "", "10S", "", ""]
    assert [str(MOVES[n]) for n in np.flatnonzero(action_mask(round_.view(3)))] == ["6H", "10S@2"]
    assert not action_mask(round_.view(2)).any()


def test_the_released_version_never_changes():
    sample = json.loads((Path(__file__).parent / "samples" / f"observation-v{VERSION}.json").read_text())
    round_ = Round.from_hands(Rules(**sample["rules"]), sample["hands"], sample["starter"], sample["stock"])
    for action in sample["actions"]:
        round_ = round_.play(MOVES[action])
    seen = observe(round_.view(sample["seat"]))
    assert (seen.shape, seen.dtype) == ((629,), np.int8)
    assert {str(n): seen[n] for n in np.flatnonzero(seen)} == sample["not_zero"]


def test_the_docs_give_every_field_its_place():
    text = (ROOT / "docs" / "programmers" / "adapters.md").read_text(encoding="utf-8")
    listed = {name: slice(int(a), int(b)) for name, a, b in re.findall(r"^\| `(\w+)` \| `(\d+):(\d+)`", text, re.M)}
    assert listed == dict(FIELDS)
    assert max(place.stop for place in listed.values()) == SIZE


def test_swapping_unseen_cards_changes_nothing():
    rng, swapped = random.Random(0), 0
    for seed, rules in enumerate(ALL_RULES):
        round_ = rng.choice(list(random_positions(rules, seed)))
        seat = rng.choice([round_.turn, rng.randrange(rules.players)])
        if other := twin(round_, seat, rng, tries=5):
            swapped += 1
            for encode in (observe, action_mask):
                assert np.array_equal(encode(round_.view(seat)), encode(other.view(seat)))
    assert swapped > len(ALL_RULES) / 2


def test_a_spectator_has_no_observation():
    with pytest.raises(SetupError, match="spectator"):
        observe(Round.deal(Rules(), seed=1).view(None))


def test_only_two_modules_need_an_extra_and_they_say_how_to_install_it():
    script = """
import importlib, sys
sys.modules.update(pettingzoo=None, gymnasium=None, pyspiel=None, open_spiel=None)
for name in ("encoding", "batch", "pettingzoo", "openspiel"):
    try:
        importlib.import_module("comet_cards.adapters." + name)
    except ImportError as error:
        print(name, error)
"""
    lines = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert re.fullmatch(r"pettingzoo .*pip install .*\[rl\].*\nopenspiel .*pip install .*\[openspiel\].*\n", lines)
