import threading

import numpy as np

from comet_cards import COMET, Round, Rules
from comet_cards.engine.bits import COMET_BIT, below, seeded
from comet_cards.engine.convert import bit_of_move, house_of, position_of
from comet_cards.engine.dealing import deal
from comet_cards.engine.playouts import Playout, play_out, play_rounds
from comet_cards.engine.position import hand
from tests.helpers import ALL_RULES, random_positions


def refereed(rng, round_):
    """Every turn under the referee, with one draw from the kernel's generator for each real choice."""
    moves = decisions = 0
    while legal := sorted(round_.legal_moves(), key=lambda move: bit_of_move(move, round_)):
        choice = 0
        if len(legal) > 1:
            rng, choice = below(rng, len(legal))
            decisions += 1
        round_, moves = round_.play(legal[choice]), moves + 1
    return rng, Playout(round_.winner, round_.points, moves, decisions, any(COMET in hand for hand in round_.hands))


def test_skipping_forced_turns_plays_the_very_round_that_the_referee_does():
    """The same random numbers give the same round, so the distribution of play is the same."""
    skipping = [rules for rules in ALL_RULES if rules.sequences == 1 and rules.stock < 2]
    for seed, rules in enumerate(ALL_RULES + skipping * 8):
        round_ = Round.deal(rules, seed=seed, starter=seed % rules.players)
        assert play_out(seeded(seed), position_of(round_)) == refereed(seeded(seed), round_)


def test_a_playout_can_start_anywhere():
    for players in (2, 5):
        for round_ in list(random_positions(Rules(players=players, runs=players == 2), seed=1))[::-3]:
            assert play_out(7, position_of(round_)) == refereed(7, round_)


def test_of_two_hands_that_one_sequence_would_empty_the_first_to_go_wins():
    round_ = Round.from_hands(Rules(players=3), ["AC 5C", "2C 4C", "3C 6C"])
    endings = {play_out(seeded(seed), position_of(round_))[1] for seed in range(20)}
    assert endings == {refereed(seeded(seed), round_)[1] for seed in range(20)}
    assert Playout(winner=1, points=11, moves=5, decisions=1, caught=False) in endings


def test_a_batch_adds_up_its_rounds():
    house, rng, played, expected = house_of(Rules(players=3)), seeded(3), [], np.zeros((3, 4, 3), np.int64)
    for _ in range(50):
        rng, position = deal(rng, house, 9, 0)
        holder = next((seat for seat in range(3) if hand(position.hands, seat) & COMET_BIT), 3)
        rng, playout = play_out(rng, position)
        expected[playout.winner, holder] += 1, playout.points, playout.points**2
        played.append(playout)
    _, _, moves, decisions, caught = np.array(played).T
    scores = np.zeros_like(expected)
    assert play_rounds(seeded(3), house, 9, 50, scores) == (moves.sum(), moves @ moves, decisions.sum(), caught.sum())
    assert np.array_equal(scores, expected)
    assert scores[:, 3].any()


def test_python_runs_on_while_a_kernel_does():
    scores, seen = np.zeros((4, 5, 3), np.int64), set()
    batch = threading.Thread(target=play_rounds, args=(1, house_of(Rules()), 0, 1_000_000, scores))
    batch.start()
    while batch.is_alive():
        seen.add(int(scores[:, :, 0].sum()))
        batch.join(0.001)
    assert seen - {0, 1_000_000}
