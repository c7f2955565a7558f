"""The vector environment, held to the referee and to the bots that it stands for."""

import copy
from dataclasses import asdict

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import NormalizeObservation, RecordEpisodeStatistics

from comet_cards import COMET, CometError, IllegalMoveError, SetupError, make_bot
from comet_cards.adapters.encoding import MOVES, action_mask, observe, scale
from comet_cards.adapters.gymnasium import vector_env
from comet_cards.engine.batch import tables
from comet_cards.engine.bits import pick
from comet_cards.engine.convert import move_of_bit, position_of
from comet_cards.engine.policies import MEDIUM_STYLE
from comet_cards.engine.position import legal
from comet_cards.engine.search.policy import MOST_MOVES, greedy_move, trained_weights
from comet_cards.engine.study.styles import choose, knowledge_of
from comet_cards.game.scoring import margin
from tests.adapters.helpers import dealt
from tests.helpers import ALL_RULES, random_positions


class Twin:
    """Table 0 of a vector environment, dealt by the kernel and played by the referee."""

    def __init__(self, envs, opponents, seed):
        self.tables, self.opponents = copy.deepcopy(envs.tables), opponents
        self.tables.deal(seed)
        self.rng = int(self.tables.rows[0, tables.OPPONENTS_RNG])

    def play_on(self):
        while (moves := self.round.legal_moves()) and (self.round.turn or len(moves) == 1):
            self.round = self.round.play(moves[0] if len(moves) == 1 else self.choice())

    def choice(self):
        position, kind = position_of(self.round), self.opponents[self.round.turn - 1]
        if kind == "network":
            bit = greedy_move(position, trained_weights(), np.empty(MOST_MOVES))
        elif kind == "medium":
            self.rng, bit = choose(self.rng, MEDIUM_STYLE, knowledge_of(position))
        else:
            self.rng, bit = pick(self.rng, legal(position))
        return move_of_bit(bit, self.round)

    def reward(self):
        over = self.round.winner is not None
        return margin(0, self.round.winner, self.round.points, self.round.rules.players) if over else 0

    def deal(self):
        tables.deal_round(self.tables.rows[0], self.tables.settings, 1)

    def open(self):
        """The rewards of the rounds that are skipped."""
        skipped = []
        while True:
            self.round = dealt(self.tables, 0)
            self.play_on()
            if self.round.winner is None:
                return skipped
            skipped.append(self.reward())
            self.deal()


def test_it_plays_as_the_referee_does_under_every_house_rule():
    skips = 0
    for seed, rules in enumerate(ALL_RULES):
        rng = np.random.default_rng(seed)
        opponents = rng.choice(["random", "medium", "network"], rules.players - 1).tolist()
        envs = vector_env(2, opponents, **asdict(rules) | {"target": None})
        twin, rounds = Twin(envs, opponents, seed), 0
        (observations, info), skipped = envs.reset(seed=seed), twin.open()
        while rounds < 2:
            assert np.array_equal(observations[0], observe(twin.round.view(0)))
            assert np.array_equal(info["action_mask"][0], action_mask(twin.round.view(0)))
            assert (info["skipped_rounds"][0], info["skipped_reward"][0]) == pytest.approx((len(skipped), sum(skipped)))
            actions = (rng.random((2, len(MOVES))) + envs.action_masks()).argmax(axis=1)
            observations, rewards, ended, _, info = envs.step(actions)
            twin.round, skipped, skips = twin.round.play(MOVES[actions[0]]), [], skips + len(skipped)
            twin.play_on()
            assert (rewards[0], ended[0]) == (pytest.approx(twin.reward()), twin.round.winner is not None)
            if ended[0]:
                assert np.array_equal(info["final_obs"][0], observe(twin.round.view(0)))
                twin.deal()
                skipped, rounds = twin.open(), rounds + 1
    assert skips


def test_the_kernels_medium_lays_the_cards_that_the_bot_lays():
    compared = 0
    for seed, rules in enumerate(ALL_RULES[::5]):
        for round_ in random_positions(rules, seed):
            if len(round_.legal_moves()) > 1:
                view, known = round_.view(round_.turn), knowledge_of(position_of(round_))
                kernels = {move_of_bit(choose(n, MEDIUM_STYLE, known)[1], round_).card for n in range(60)}
                bots = {make_bot("medium", n).choose(view).card for n in range(3)}
                assert bots <= kernels
                assert COMET not in kernels - bots
                compared += len(kernels) == 1
    assert compared > 100


def test_gymnasiums_tools_take_it():
    envs = RecordEpisodeStatistics(gymnasium.make_vec("Comet-v0", 8, scaled=True, players=3))
    plain = vector_env(8, players=3)
    observations, info = envs.reset(seed=1)
    assert np.array_equal(observations, scale(plain.reset(seed=1)[0]))
    finished = 0
    for _ in range(30):
        assert envs.observation_space.contains(observations)
        observations, rewards, ended, _, info = envs.step(info["action_mask"].argmax(axis=1))
        if ended.any():
            assert info["episode"]["r"][ended] == pytest.approx(rewards[ended])
            finished += ended.sum()
    assert finished > 8


def episodes(mode, count=4):
    """The first episodes of each of three tables, as lists of observations that end with the return and the length."""
    envs = RecordEpisodeStatistics(vector_env(3, "random", autoreset_mode=mode, first_lead="cut"))
    assert envs.metadata["autoreset_mode"] == AutoresetMode(mode)
    observations, info = envs.reset(seed=2)
    found = [[[row.tobytes()]] for row in observations]
    while min(map(len, found)) <= count:
        assert np.array_equal(info["action_mask"], envs.unwrapped.action_masks())
        assert info["action_mask"].any(axis=1).all()
        observations, rewards, ended, _, info = envs.step(info["action_mask"].argmax(axis=1))
        for table, played in enumerate(found):
            played[-1].append((info.get("final_obs", observations) if ended[table] else observations)[table].tobytes())
            if ended[table]:
                assert info["episode"]["r"][table] == pytest.approx(rewards[table])
                played[-1] += rewards[table], info["episode"]["l"][table]
                played.append([])
        if mode == "Disabled" and ended.any():
            with pytest.raises(gymnasium.error.ResetNeeded, match=f"table {ended.argmax()} is over"):
                envs.step([0, 0, 0])
            observations, info = envs.reset(options={"reset_mask": ended})
        for table in np.flatnonzero(ended) if mode != AutoresetMode.NEXT_STEP else ():
            found[table][-1].append(observations[table].tobytes())
    return [played[:count] for played in found]


def test_every_autoreset_mode_plays_the_same_episodes():
    assert episodes("SameStep") == episodes(AutoresetMode.NEXT_STEP) == episodes("Disabled")
    assert vector_env(1).metadata["autoreset_mode"] == AutoresetMode.SAME_STEP


def test_observation_wrappers_take_it_with_next_step_autoreset():
    envs = NormalizeObservation(vector_env(8, autoreset_mode="NextStep"))
    _, info = envs.reset(seed=1)
    observations, _, ended, _, info = envs.step(np.full(8, 60))
    assert envs.observation_space.contains(observations)
    assert ended.all()
    assert info["illegal_action"].all()


def test_a_mask_deals_only_its_tables_and_each_table_may_have_a_seed():
    envs, alone = vector_env(3), lambda seed: vector_env(1).reset(seed=seed)[0][0]
    with pytest.raises(CometError, match="first reset"):
        envs.reset(options={"reset_mask": [True, False, False]})
    first, _ = envs.reset(seed=[7, None, 5])
    assert np.array_equal(first[[0, 2]], [alone(7), alone(5)])
    second, _ = envs.reset(seed=np.array([1, 5, 1]), options={"reset_mask": np.array([False, True, False])})
    assert np.array_equal(second, [first[0], alone(5), first[2]])
    third, _ = envs.reset(options={"reset_mask": [True, False, False]})
    assert (third == second).all(axis=1).tolist() == [False, True, True]
    with pytest.raises(SetupError, match="each of the 3 tables"):
        envs.reset(seed=[1, 2])
    with pytest.raises(SetupError, match=r"booleans of shape \(3,\)"):
        envs.reset(options={"reset_mask": [0, 2]})
    masks = envs.action_masks()
    with pytest.raises(gymnasium.error.Error, match="Seed"):
        envs.reset(seed=-1)
    assert np.array_equal(envs.action_masks(), masks)


def test_a_seed_repeats_and_an_illegal_action_forfeits_one_table_alone():
    envs, other = vector_env(3), vector_env(3)
    assert data_equivalence(envs.reset(seed=4), other.reset(seed=4))
    actions = envs.action_masks().argmax(axis=1)
    with pytest.raises(IllegalMoveError, match="0 to 102"):
        envs.step([*actions[:2], 103])
    observations, rewards, ended, _, info = envs.step([*actions[:2], 60])
    assert np.array_equal(observations[:2], other.step(actions)[0][:2])
    assert (rewards[2], ended[2]) == (pytest.approx(-365 / 3), True)
    assert info["final_info"]["illegal_action"].tolist() == [False, False, True]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"autoreset_mode": "next"}, "NextStep, SameStep, Disabled"),
        ({"opponents": "expert"}, "random, medium, network"),
        ({"rounds": 2}, "one round"),
        ({"num_envs": 0}, "tables"),
    ],
)
def test_a_bad_setup_is_refused(options, cause):
    with pytest.raises(SetupError, match=cause):
        vector_env(**{"num_envs": 2} | options)


def test_it_must_be_reset_first():
    with pytest.raises(CometError, match=r"reset\(\) before"):
        vector_env(1).step([0])
