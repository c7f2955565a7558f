import random

import numpy as np
import pytest

from comet_cards.engine.convert import bit_of_move, move_of_bit, position_of
from comet_cards.engine.position import points
from comet_cards.engine.search import features, policy
from comet_cards.engine.search.policy import MOST_MOVES, SCALE, greedy_move, rollout, trained_weights
from tests.helpers import ALL_RULES, random_positions, twin


def choices(rules, seed):
    return [round_ for round_ in random_positions(rules, seed) if len(round_.legal_moves()) > 1]


def scores_of(round_):
    scores = np.zeros(MOST_MOVES)
    greedy_move(position_of(round_), trained_weights(), scores)
    return scores[: len(round_.legal_moves())].tolist()


def rows_of(round_):
    """For each legal move, from the lowest bit up, all the rows that are added up."""
    position = position_of(round_)
    summary, rows = features.position_rows(position)
    chains = summary.chains
    while chains:
        chains, row = features.chain_row(summary.own, chains)
        rows += (row,)
    moves = sorted(bit_of_move(move, round_) for move in round_.legal_moves())
    return [rows + features.move_rows(position, summary, move) for move in moves]


def test_the_vector_code_agrees_with_plain_arithmetic_and_stays_in_its_table():
    weights = trained_weights().astype(np.int64)
    for seed, rules in enumerate(ALL_RULES):
        for round_ in choices(rules, seed)[::2]:
            rows = np.array(rows_of(round_))
            assert features.OUTPUT < rows.min() <= rows.max() < features.ROWS
            expected = np.maximum(weights[rows].sum(axis=1), 0) @ weights[features.OUTPUT] / SCALE**2
            assert scores_of(round_) == expected.tolist()


def test_the_policy_does_not_see_unseen_cards():
    rng, compared = random.Random(1), 0
    for seed, rules in enumerate(ALL_RULES):
        round_ = rng.choice(choices(rules, seed)[:6])
        if other := twin(round_, round_.turn, rng, tries=5):
            assert scores_of(other) == scores_of(round_)
            compared += 1
    assert compared > 60


@pytest.mark.parametrize("rules", ALL_RULES[::5], ids=str)
def test_a_playout_ends_as_the_referee_says(rules):
    round_, scores = next(random_positions(rules, seed=1)), np.zeros(MOST_MOVES)
    first = round_.legal_moves()[0]
    end = rollout(position_of(round_), bit_of_move(first, round_), trained_weights(), scores)
    round_ = round_.play(first)
    while round_.winner is None:
        round_ = round_.play(move_of_bit(greedy_move(position_of(round_), trained_weights(), scores), round_))
    assert (end.winner, points(end)) == (round_.winner, round_.points)


def test_weights_for_another_layout_of_features_are_refused(tmp_path, monkeypatch):
    stamped, bare = tmp_path / "stamped.npy", tmp_path / "bare.npy"
    np.save(bare, trained_weights())
    policy.save_weights(stamped, trained_weights())
    assert (policy.load_weights(stamped) == trained_weights()).all()
    monkeypatch.setattr(policy, "_STAMP", policy._STAMP.replace(features.LAYOUT, "another"))
    for path in (stamped, bare):
        with pytest.raises(RuntimeError, match="another layout"):
            policy.load_weights(path)
