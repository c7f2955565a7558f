import itertools
import os
import subprocess
import sys

import numpy as np
import pytest

from comet_cards import IllegalMoveError, Match, Player, Round, Rules, SetupError, make_bot
from comet_cards.game.players import clean_name, distinct_name
from comet_cards.game.scoring import match_winners
from comet_cards.records.writing import record_text
from tests.helpers import NAMES, ROOT, played_match


def test_a_match_ends_with_the_round_that_reaches_the_target():
    match = played_match(Rules(players=3, target=100), seed=3)
    before = match.rewind(len(match.rounds) - 1, 0)
    assert max(before.totals) < 100 <= max(match.totals) == match.totals[match.winners[0]]
    assert before.winners == ()
    assert sum(match.totals) == sum(round_.points for round_ in match.rounds)
    assert match.view(1).totals == match.totals
    with pytest.raises(IllegalMoveError, match="match is over"):
        match.next_round()
    with pytest.raises(IllegalMoveError, match="round is not over"):
        before.next_round()


def test_reaching_the_target_exactly_wins():
    assert match_winners(Rules(players=2), (199, 200), 9) == (1,)
    assert match_winners(Rules(players=2), (199, 199), 9) == ()


def test_a_tied_match_names_all_its_winners():
    matches = (played_match(Rules(players=2, rounds=2), seed) for seed in range(2000))
    tied = next(match for match in matches if match.totals[0] == match.totals[1])
    assert tied.winners == (0, 1)


def test_the_start_moves_left_or_is_cut_for():
    def steps(first_lead):
        starters = [round_.starter for round_ in played_match(Rules(rounds=8, first_lead=first_lead), 1).rounds]
        return {(later - earlier) % 4 for earlier, later in itertools.pairwise(starters)}

    assert steps("rotate") == {1}
    assert len(steps("cut")) > 1


def test_the_deals_are_the_same_whichever_bots_sit_there():
    rules = Rules(players=3, rounds=4, first_lead="cut", stock=12)
    one, other = (played_match(rules, 5, [level] * 3) for level in ("random", "medium"))
    assert [round_.dealt for round_ in one.rounds] == [round_.dealt for round_ in other.rounds]
    assert one.round.moves != other.round.moves


def test_one_seed_gives_one_match_whatever_the_hash_seed():
    script = (
        "from tests.helpers import *;"
        "print([r.moves for r in played_match(Rules(players=3, stock=12), 9, ['random', 'easy', 'medium']).rounds])"
    )
    outputs = {
        subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in ("1", "2")
    }
    assert len(outputs) == 1


def test_without_a_seed_deals_differ():
    assert Match.start(Rules(), NAMES[:4]).round.hands != Match.start(Rules(), NAMES[:4]).round.hands


def test_notes_say_who_made_each_move():
    match = played_match(Rules(players=2), 1, moves=3).noted("stand_in", 0, Player("Stand-in", "easy"))
    match = match.play(match.round.legal_moves()[0]).noted("takeover", 0, Player("Late"))
    assert [match.mover(0, 0, moves).name for moves in (2, 3, 4)] == ["North", "Stand-in", "Late"]
    assert (match.names, match.assisted) == (("Late", "East"), False)
    assert match.noted("hint", 1).assisted


@pytest.mark.parametrize("names", [["A"], ["A", "A"], ["A", " "], ["A", "\x1b[2J"], ["A", "\u202eB"], ["A", "B" * 33]])
def test_impossible_names_are_refused(names):
    with pytest.raises(SetupError):
        Match.start(Rules(players=2), names)


def test_typed_names_are_tidied_and_told_apart():
    assert clean_name("  Zoe\u0308 \t👩‍🚀 ") == "Zoë 👩‍🚀"
    assert distinct_name("north", ["North", "North 2"]) == "north 3"
    assert len(distinct_name("N" * 32, ["N" * 32])) == 32


def test_an_array_librarys_integers_are_taken_as_plain_ones():
    rules = Rules(players=np.int64(3), stock=np.uint8(12))
    match = Match.start(rules, [Player("A", "easy", np.int64(1)), "B", "C"], seed=np.int64(7), starter=np.uint8(1))
    plain = Match.start(Rules(players=3, stock=12), [Player("A", "easy", 1), "B", "C"], seed=7, starter=1)
    assert record_text(match) == record_text(plain)
    assert type(match.view(np.uint8(1)).seat) is int


@pytest.mark.parametrize("seed", [np.random.default_rng(1), 7.0, "7", True])
def test_a_seed_that_is_not_a_whole_number_is_refused(seed):
    for use in (Round.deal, lambda _, seed: make_bot("easy", seed), lambda _, seed: Player("A", "easy", seed)):
        with pytest.raises(SetupError, match="a seed must be a whole number"):
            use(Rules(), seed)


def test_a_round_keeps_the_owners_who_played_it():
    match = played_match(Rules(players=2, rounds=2), 1, moves=3).noted("takeover", 0, Player("Early"))
    while moves := match.round.legal_moves():
        match = match.play(moves[0])
    match = match.noted("takeover", 1, Player("Late")).next_round()
    match = match.play(match.round.legal_moves()[0])
    assert [[owner.name for owner in match.owners_in(index)] for index in (0, 1)] == [
        ["Early", "East"],
        ["Early", "Late"],
    ]
