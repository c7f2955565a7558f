import copy
import functools
import random
from dataclasses import asdict

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import api_test, render_test, seed_test

from comet_cards import IllegalMoveError, Rules, SetupError, load_record, make_bot, save_record
from comet_cards.adapters.encoding import ACTIONS, scale
from comet_cards.adapters.pettingzoo import env
from tests.helpers import twin, with_round

TABLES = [
    {},
    {"players": 2, "stock": 20, "reward": "points"},
    {"skip_forced": True, "rounds": 2, "scaled": True},
    {"players": 3, "runs": True, "rounds": 2, "first_lead": "cut"},
    {"players": 5, "sequences": 2, "stock": 11, "comet_points": 36, "open_stack": False, "target": 30},
]


def play(table, moves=2**63):
    """Let bots play on. Gives each agent's sum of what `last` reported."""
    bot, earned = make_bot("random", seed=1), dict.fromkeys(table.agents, 0)
    for agent in table.agent_iter(moves):
        _, reward, terminated, _, _ = table.last(observe=False)
        earned[agent] += reward
        table.step(None if terminated else ACTIONS[bot.choose(table.view(agent))])
    return list(earned.values())


def started(seed=1, **options):
    table = env(**options)
    table.reset(seed=seed)
    return table


@pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros", "ignore:Observation space for each")
@pytest.mark.parametrize("options", TABLES, ids=str)
def test_pettingzoos_own_tests(options):
    api_test(env(**options))
    seed_test(functools.partial(env, **options))


def test_observations_can_be_scaled():
    scaled, plain = (started(scaled=scaled).last()[0]["observation"] for scaled in (True, False))
    assert scaled.dtype == np.float32
    assert np.array_equal(scaled, scale(plain))


def test_an_episode_is_one_round_and_the_reward_is_points_or_margin():
    table = started(players=3, reward="points")
    earned = play(table)
    (round_,) = table.match.rounds
    assert earned == [round_.points * (seat == round_.winner) for seat in range(3)]
    assert play(started(players=3)) == [points or -round_.points / 2 for points in earned]
    assert (str(table), table.agents) == ("comet_v0", [])


@pytest.mark.parametrize("rules", [Rules(players=2), Rules(players=3, rounds=3)])
def test_with_a_target_or_rounds_an_episode_is_the_match(rules, tmp_path):
    table = started(reward="points", **asdict(rules))
    assert table.observe("player_0")["match"].tolist() == [0] * 5 + ([200, 0] if rules.target else [0, 2])
    earned = play(table)
    assert table.match.winners
    assert table.match.rules == rules
    save_record(table.match, tmp_path / "match.json")
    assert earned == list(load_record(tmp_path / "match.json").totals)
    assert table.observe("player_1")["match"][: rules.players].tolist() == earned[1:] + earned[:1]


@pytest.mark.parametrize("options", [{}, {"players": 5, "sequences": 2, "stock": 11, "rounds": 3}], ids=str)
def test_with_skip_forced_every_step_is_a_choice_and_the_game_is_the_same(options):
    table, whole = started(skip_forced=True, **options), started(**options)
    assert play(copy.deepcopy(table)) == play(whole)
    while not table.match.winners:
        assert table.last()[0]["action_mask"].sum() > 1
        play(table, 1)
    assert table.match == whole.match


def test_a_huge_target_stays_inside_the_space():
    table = started(target=10**400)
    assert table.observation_space("player_0").contains(table.observe("player_0"))


def test_resets_go_on_from_the_seed_and_follow_first_lead():
    def starts(**options):
        table = started(**options)
        return [table.reset() or table.match.round for _ in range(12)]

    def gaps(rounds):
        return set(np.diff([round_.starter for round_ in rounds]) % 4)

    assert starts() == starts(seed=np.int64(1)) != starts(seed=2)
    assert len({round_.hands for round_ in starts()}) == 12
    assert gaps(starts()) == {1} != gaps(starts(first_lead="cut"))


def test_only_the_seat_on_turn_has_a_mask_and_nobody_sees_a_swap():
    table, rng, swapped = started(players=5, sequences=2, stock=11, rounds=1), random.Random(0), 0
    while not table.match.winners:
        other = copy.copy(table.unwrapped)
        for seat, agent in enumerate(table.agents):
            assert table.observe(agent)["action_mask"].any() == (agent == table.agent_selection)
            if round_ := twin(table.match.round, seat, rng, tries=2):
                other.match, swapped = with_round(table.match, round_), swapped + 1
                assert data_equivalence(other.observe(agent), table.observe(agent), exact=True)
        play(table, 9)
    assert swapped > 10
    assert not any(table.observe(agent)["action_mask"].any() for agent in table.possible_agents)


@pytest.mark.parametrize(
    ("action", "cause"),
    [(102, "it is your lead"), (103, "0 to 102"), (-1, "0 to 102"), (None, "None"), (1.0, "1.0"), (True, "True")],
)
def test_an_illegal_action_raises_and_changes_nothing(action, cause):
    table = started()
    before = copy.deepcopy((table.match, table.agent_selection, table.last()))
    with pytest.raises(IllegalMoveError, match=cause):
        table.step(action)
    assert before[:2] == (table.match, table.agent_selection)
    assert data_equivalence(before[2], table.last())
    assert play(table) == play(started())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 6}, "players must be"),
        ({"num_players": 3}, "no house rule 'num_players'; the rules are players, "),
        ({"target": 100, "rounds": 2}, "not both"),
        ({"rounds": 0}, "rounds must be"),
        ({"skip_forced": 1}, "skip_forced must be"),
        ({"reward": "wins"}, "reward must be"),
        ({"render_mode": "rgb_array"}, "render_mode must be"),
    ],
)
def test_a_bad_setup_is_refused(options, cause):
    with pytest.raises(SetupError, match=cause):
        env(**options)


def test_it_must_be_reset_first():
    for use in (lambda table: table.last(), lambda table: table.agents):
        with pytest.raises(AttributeError, match="before reset"):
            use(env())


def test_an_unknown_agent_is_refused():
    with pytest.raises(SetupError, match="no agent 'player_4'"):
        started().observe("player_4")


def test_rendering(capsys):
    text = (table := started(render_mode="ansi")).render()
    assert all(str(card) in text.split() for hand in table.match.round.hands for card in hand)
    assert "Gone" in text
    assert "Gone" not in started(render_mode="ansi", open_stack=False).render()
    started(render_mode="human")
    assert capsys.readouterr().out == text + "\n\n"
    with pytest.warns(UserWarning, match="render_mode"):
        assert started().render() is None
    render_test(env)
