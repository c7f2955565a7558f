"""`python_comet` on a few cards, which OpenSpiel can solve."""

import pickle
import random

import pyspiel
import pytest
from open_spiel.python.algorithms import cfr, exploitability

import comet_cards.adapters.openspiel  # noqa: F401
from comet_cards import CometError

SMALL = "python_comet(players=2,stock=1,cards=AC 2C 3C 4C 5C 6C)"


@pytest.mark.slow
def test_cfr_converges():
    game = pyspiel.load_game(SMALL)
    solver = cfr.CFRPlusSolver(game)
    found = []
    for iterations in (0, 4, 16):
        for _ in range(iterations):
            solver.evaluate_and_update_policy()
        found.append(exploitability.exploitability(game, solver.average_policy()))
    assert found[0] > 0.5
    assert found[0] > found[1] > found[2] >= 0
    assert found[2] < found[0] / 50


def test_every_deal_is_one_outcome_and_hands_are_hidden():
    root = pyspiel.load_game(SMALL).new_initial_state()
    states = [root.child(action) for action, _ in root.chance_outcomes()]
    assert len({state.round.dealt for state in states}) == len(states) == 6 * 10
    assert len({state.information_state_string(0) for state in states}) == 20
    assert len({state.information_state_string(1) for state in states}) == 15


def test_it_can_be_resampled_and_pickled():
    game, rng = pickle.loads(pickle.dumps(pyspiel.load_game(SMALL))), random.Random(0)
    state = game.new_initial_state().child(7)
    worlds = [state.resample_from_infostate(0, rng.random) for _ in range(30)]
    assert {world.information_state_string(0) for world in worlds} == {state.information_state_string(0)}
    assert len({world.round for world in worlds}) == 3
    assert all(game.new_initial_state().child(*world.history()).round == world.round for world in worlds)


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ("AC 2C", "too few for 2 hands and a stock of 1"),
        ("AC 2C 2C", "more than once"),
        ("AC 2C 8D", "not in the pack"),
        (" ".join(rank + suit for rank in "A23456" for suit in "CHS"), "more than 100,000 deals"),
    ],
)
def test_a_bad_pack_is_refused(cards, cause):
    with pytest.raises(CometError, match=cause):
        pyspiel.load_game("python_comet", {"players": 2, "stock": 1, "cards": cards})
