"""The vector environment, held to the referee and to the bots that it stands for."""

import copy
from dataclasses import asdict

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from comet_cards import COMET, CometError, IllegalMoveError, SetupError, make_bot
from comet_cards.adapters.encoding import MOVES, action_mask, observe, scale
from comet_cards.adapters.gymnasium import vector_env
from comet_cards.engine.batch import tables
from comet_cards.engine.batch.opponents import MEDIUM_STYLE
from comet_cards.engine.bits import pick
from comet_cards.engine.convert import move_of_bit, position_of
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
    [({"opponents": "expert"}, "random, medium, network"), ({"rounds": 2}, "one round"), ({"num_envs": 0}, "tables")],
)
def test_a_bad_setup_is_refused(options, cause):
    with pytest.raises(SetupError, match=cause):
        vector_env(**{"num_envs": 2} | options)


def test_it_must_be_reset_first():
    with pytest.raises(CometError, match=r"reset\(\) before"):
        vector_env(1).step([0])
