import threading

import numpy as np

from comet_cards import Round, Rules
from comet_cards.engine.bits import below, seeded
from comet_cards.engine.convert import bit_of_move, house_of, position_of
from comet_cards.engine.dealing import deal
from comet_cards.engine.playouts import Playout, play_out, play_rounds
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
    return rng, Playout(round_.winner, round_.points, moves, decisions)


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
    assert Playout(winner=1, points=11, moves=5, decisions=1) in endings


def test_a_batch_adds_up_its_rounds():
    house, rng, played = house_of(Rules(players=3)), seeded(3), []
    for _ in range(50):
        rng, playout = play_out(*deal(rng, house, 4, 0))
        played.append(playout)
    winners, points, moves, decisions = np.array(played).T
    wins = np.zeros(3, np.int64)
    sums = play_rounds(seeded(3), house, 4, 50, wins)
    assert sums == (points.sum(), points @ points, moves.sum(), moves @ moves, decisions.sum())
    assert list(wins) == list(np.bincount(winners))


def test_python_runs_on_while_a_kernel_does():
    wins, seen = np.zeros(4, np.int64), set()
    batch = threading.Thread(target=play_rounds, args=(1, house_of(Rules()), 0, 1_000_000, wins))
    batch.start()
    while batch.is_alive():
        seen.add(int(wins.sum()))
        batch.join(0.001)
    assert seen - {0, 1_000_000}
