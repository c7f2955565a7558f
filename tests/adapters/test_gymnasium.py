import copy
import random
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

from comet_cards import PASS, IllegalMoveError, SetupError, make_bot
from comet_cards.adapters.encoding import ACTIONS, HIGH, action_mask, observe
from comet_cards.adapters.gymnasium import env
from comet_cards.game.scoring import margin
from tests.arena.helpers import BOTS
from tests.helpers import twin


def first_legal(observation, mask):
    return mask.argmax()


def episode(table, seed=None, policy=first_legal):
    """Its return, and what `reset` said."""
    observation, first = table.reset(seed=seed)
    earned, over = 0, False
    while not over:
        assert table.action_masks().sum() > 1
        observation, reward, over, truncated, info = table.step(policy(observation, table.action_masks()))
        assert (truncated, info["illegal_action"]) == (False, False)
        assert np.array_equal(info["action_mask"], table.action_masks())
        earned += reward
    return earned, first


def margins(match):
    return sum(margin(0, round_.winner, round_.points, match.rules.players) for round_ in match.rounds)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"opponents": first_legal, "scaled": True, "players": 2, "stock": 20, "reward": "points"},
        {"opponents": ["random", "easy", "medium", f"{BOTS}:Seeded"], "players": 5, "sequences": 2, "rounds": 2},
    ],
    ids=["standard", "policy", "mixed"],
)
def test_gymnasiums_own_check(options):
    check_env(env(**options))


def test_it_is_registered_and_loads_no_compiler():
    code = "import gymnasium, sys; gymnasium.make('comet_cards.adapters.gymnasium:Comet-v0', players=3).reset()"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'numba' not in sys.modules"], check=True)


def test_an_episode_pays_the_rounds_margin_or_points():
    table, for_points = env(), env(reward="points")
    for seed in range(12):
        assert episode(table, seed)[0] == margins(table.match)
        assert episode(for_points, seed)[0] == max(0, margins(table.match))
    with pytest.raises(gymnasium.error.ResetNeeded):
        table.step(0)


def test_in_a_match_no_rounds_reward_is_lost():
    table = env(players=5, rounds=4)
    late_starts = 0
    for seed in range(12):
        assert episode(table, seed)[0] == pytest.approx(margins(table.match))
        table.reset(seed=seed)
        late_starts += len(table.match.rounds) > 1
    assert late_starts


def test_a_round_with_no_choice_is_dealt_again_and_reported():
    table, rounds = env(players=5), []
    play_on = table._play_on
    table._play_on = lambda: (play_on(), rounds.append(table.match))[0]
    reports = [episode(table, seed) for seed in range(25)]
    finished = [match for match in rounds if match.winners]
    assert sum(1 + first["skipped_rounds"] for _, first in reports) == len(finished) > 25
    assert sum(earned + first["skipped_reward"] for earned, first in reports) == sum(map(margins, finished))


def test_the_observation_is_the_seats_own_and_is_scaled_on_request():
    plain, scaled = env(stock=11), env(stock=11, scaled=True)
    seen, shrunk = plain.reset(seed=3)[0], scaled.reset(seed=3)[0]
    other = twin(plain.match.round, 0, random.Random(0)).view(0)
    assert np.array_equal(seen, observe(other))
    assert np.array_equal(plain.action_masks(), action_mask(other))
    assert (shrunk.dtype, shrunk.tolist()) == (np.float32, pytest.approx(seen / HIGH))


def test_a_frozen_copy_sees_what_the_learner_would_and_can_be_replaced():
    def frozen(observation, mask):
        assert table.observation_space.contains(observation)
        assert (mask.dtype, mask.sum() > 1) == (np.bool_, True)
        return np.array(mask.argmax())

    class Lowest:
        turns = 0

        def choose(self, view):
            self.turns += 1
            return min(view.legal_moves, key=ACTIONS.get)

    table = env(frozen, scaled=True, rounds=3)
    episode(table, 2)
    played = table.match
    table.set_opponents(bot := Lowest())
    assert episode(table, 2)[1]["skipped_rounds"] == 0
    assert table.match == played
    events = [event for round_ in played.rounds for event in round_.history]
    assert bot.turns == sum(hasattr(event, "move") and event.seat > 0 for event in events)


def test_an_illegal_action_forfeits_and_one_outside_the_space_changes_nothing():
    table = env()
    table.reset(seed=1)
    other = copy.deepcopy(table)
    with pytest.raises(IllegalMoveError, match="0 to 102"):
        table.step(103)
    action = table.action_masks().argmax()
    assert data_equivalence(table.step(action), other.step(action))
    table.reset(seed=1)
    _, reward, over, _, info = table.step(60)
    assert (reward, over, info["illegal_action"]) == (-365 / 3, True, True)


def test_an_opponent_that_moves_illegally_is_named():
    with pytest.raises(IllegalMoveError, match=r"the opponent in seat \d made no legal move"):
        episode(env(lambda observation, mask: ACTIONS[PASS]), 1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"opponents": "genius"}, "there is no bot 'genius'"),
        ({"opponents": ["easy", "easy"]}, "one kind of opponent or 3, not 2"),
        ({"opponents": 3}, "an opponent is a bot"),
        ({"opponents": type(make_bot("easy"))}, "an instance of EasyBot"),
        ({"scaled": "yes"}, "scaled must be"),
        ({"seed": 1}, "give the seed to reset"),
        ({"player": 3}, "no house rule 'player'"),
    ],
)
def test_a_bad_setup_is_refused(options, cause):
    with pytest.raises(SetupError, match=cause):
        env(**options)


@pytest.mark.parametrize("length", [{"rounds": 30}, {"target": 500}], ids=str)
def test_forfeiting_a_match_is_worse_than_playing_it_badly(length):
    table = env("medium", **length)
    played, _ = episode(table, 1, lambda observation, mask: np.flatnonzero(mask)[-1])
    table.reset(seed=1)
    assert table.step(table.action_masks().argmin())[1] < played < -365 / 3
