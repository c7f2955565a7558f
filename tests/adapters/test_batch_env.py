import copy

import numpy as np
import pytest

from comet_cards import CometError, IllegalMoveError, SetupError
from comet_cards.adapters.batch import BatchEnv


def first_legal(step):
    return step.masks.argmax(axis=1)


def same(a, b):
    return all(map(np.array_equal, a, b))


def after(env, step, steps):
    for _ in range(steps):
        step = env.step(first_legal(step))
    return step


def test_a_seed_repeats_whatever_the_number_of_tables():
    few, many = BatchEnv(3), BatchEnv(8)
    ends = [after(env, env.reset(seed), 200) for env, seed in ((few, 5), (many, np.int32(5)))]
    assert same(ends[0], [part[:3] for part in ends[1]])
    assert len({row.tobytes() for row in ends[1].observations}) == 8
    assert same(going_on := few.reset(), [part[:3] for part in many.reset()])
    assert not same(going_on, few.reset(5))
    assert not same(few.reset(5), few.reset(6))
    assert not same(BatchEnv(3).reset(), BatchEnv(3).reset())


def test_a_step_is_never_written_over_and_a_copy_goes_its_own_way():
    env = BatchEnv(4)
    step = env.reset(1)
    kept, other = copy.deepcopy((step, env))
    end = after(env, step, 100)
    assert same(step, kept)
    assert same(end, after(other, step, 100))


@pytest.mark.parametrize(("first_lead", "moved_left"), [("rotate", 1), ("cut", 1 / 3)])
def test_a_cut_finds_the_first_starter_and_first_lead_the_others(first_lead, moved_left):
    env = BatchEnv(900, players=3, first_lead=first_lead, skip_forced=True)
    step = env.reset(2)
    starters, gaps = step.seats.copy(), []
    assert np.bincount(starters) == pytest.approx([300] * 3, abs=50)
    for _ in range(40):
        step = env.step(first_legal(step))
        gaps.extend((step.seats - starters)[step.done] % 3)
        starters[step.done] = step.seats[step.done]
    assert np.mean(np.equal(gaps, 1)) == pytest.approx(moved_left, abs=0.04)


@pytest.mark.parametrize("action", [102, 103, -1, 2**62, 60])
def test_an_illegal_action_changes_no_table(action):
    env, other = BatchEnv(3), BatchEnv(3)
    actions = first_legal(env.reset(1))
    other.reset(1)
    with pytest.raises(IllegalMoveError, match=rf"action {action} is illegal at table 2, which allows {actions[2]} \("):
        env.step([*actions[:2], action])
    assert same(env.step(actions.astype(np.uint8)), other.step(actions.tolist()))


@pytest.mark.parametrize("actions", [[0], [[0, 0]], [0.0, 0.0], [True, True], ["AC", "2C"], None, 0, [0, [0]]])
def test_actions_of_the_wrong_kind_are_refused(actions):
    env = BatchEnv(2)
    env.reset(1)
    with pytest.raises(IllegalMoveError, match=r"whole numbers of shape \(2,\)"):
        env.step(actions)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"size": 0}, "number of tables"),
        ({"size": 10**12}, "number of tables"),
        ({"size": 2.0}, "number of tables"),
        ({"target": 100}, "one round"),
        ({"rounds": 2}, "one round"),
        ({"target": 0}, "target must be"),
        ({"players": 6}, "players must be"),
        ({"player": 3}, "no house rule 'player'"),
        ({"reward": "wins"}, "reward must be"),
        ({"skip_forced": "no"}, "skip_forced must be"),
        ({"seed": 1}, "give the seed to reset"),
    ],
)
def test_a_bad_setup_is_refused(options, cause):
    with pytest.raises(SetupError, match=cause):
        BatchEnv(**{"size": 2} | options)


def test_it_must_be_reset_first_and_with_a_whole_number():
    with pytest.raises(SetupError, match="seed must be a whole number"):
        (env := BatchEnv(1)).reset("one")
    with pytest.raises(CometError, match=r"reset\(\) before"):
        env.step([0])
