"""The batched kernel, held to the referee move by move."""

from dataclasses import asdict

import numpy as np
import pytest

from comet_cards import Rules
from comet_cards.adapters.batch import BatchEnv
from comet_cards.adapters.encoding import FIELDS, HIGH, MOVES, action_mask, observe
from comet_cards.game.scoring import margin
from tests.adapters.helpers import dealt
from tests.helpers import ALL_RULES


def follow(rules, seed, *, size=1, rounds=1, reward="margin", skip_forced=False):
    """Play the same random moves on both until so many rounds have ended. Gives every observation."""
    env = BatchEnv(size, reward=reward, skip_forced=skip_forced, **asdict(rules) | {"target": None})
    step, rng, seen = env.reset(seed), np.random.default_rng(seed), []
    referees = [dealt(env._tables, table) for table in range(size)]
    while rounds > 0:
        for table, round_ in enumerate(referees):
            view = round_.view(round_.turn)
            assert step.seats[table] == view.seat
            assert np.array_equal(step.observations[table], observe(view))
            assert np.array_equal(step.masks[table], action_mask(view))
        seen.extend(step.observations)
        actions = (rng.random(step.masks.shape) + step.masks).argmax(axis=1)
        step = env.step(actions)
        for table, action in enumerate(actions):
            round_ = referees[table].play(MOVES[action])
            while skip_forced and len(round_.legal_moves()) == 1:
                round_ = round_.play(round_.legal_moves()[0])
            over = round_.winner is not None
            due = [margin(seat, round_.winner, round_.points, rules.players) for seat in range(rules.players)]
            assert step.done[table] == over
            assert step.rewards[table] == pytest.approx(due if reward == "margin" else np.maximum(due, 0))
            referees[table], rounds = dealt(env._tables, table) if over else round_, rounds - over
    return seen


def test_every_combination_of_house_rules():
    seen = np.array([each for seed, rules in enumerate(ALL_RULES) for each in follow(rules, seed)])
    assert seen.min() == 0
    assert (seen <= HIGH).all()
    assert [name for name, place in FIELDS.items() if not seen[:, place].any()] == []


def test_forced_turns_are_skipped_under_every_combination():
    for seed, rules in enumerate(ALL_RULES):
        follow(rules, seed, skip_forced=True, reward="points")


@pytest.mark.parametrize("skip_forced", [False, True])
def test_tables_go_their_own_ways_and_forget_the_round_before(skip_forced):
    follow(Rules(players=5, sequences=2, stock=11), 1, size=4, rounds=12, skip_forced=skip_forced)
