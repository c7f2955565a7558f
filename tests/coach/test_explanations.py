import random
import subprocess
import sys
from functools import reduce

import pytest

from benchmarks.audit import Audit, FalseClaimError, goes_out_by_force
from comet_cards import Move, Round, Rules
from comet_cards.coach.explanations import contrast
from comet_cards.coach.judging import judge
from comet_cards.coach.ways_out import way_out
from tests.helpers import ALL_RULES, ROOT, random_positions, twin

TOO_SOON = ["9D 2C 5H 8S", "3C 4C 6H 9S KD", "5C 7H 8H 10S QD"]


def start(hands):
    return Round.from_hands(Rules(players=len(hands)), hands)


@pytest.mark.parametrize(
    ("hands", "played", "why"),
    [
        (
            ["3D 2H 3H 8H", "2D 4D AH 4H 5H 6H 7H 9H"],
            "2H",
            "After the 3♥, you are caught with 2 points when you lose. "
            "After the 2♥, you are caught with 3 points when you lose.",
        ),
        (
            ["3D 2H 3H 8H", "2D AH 4H 5H 9H"],
            "2H",
            "After the 3♥, your 2♥ is a stopper: nothing can follow it any more. After the 2♥, you get no new stopper.",
        ),
        (
            ["4D 6D 7D", "5D 9D", "KS 2C"],
            "4D",
            "After the 7♦, nobody can stop you: lead 6♦ and 4♦ in that order, and you are out. "
            "After the 4♦, an opponent goes out first.",
        ),
        (
            TOO_SOON,
            "9D",
            "It is too soon for the Comet, with 3 other cards to shed. After the 8♠, you go out about 2 times in 10. "
            "After the Comet, an opponent goes out first.",
        ),
    ],
)
def test_a_reason_says_what_differs_between_the_two_moves(hands, played, why):
    judgement = judge(start(hands).view(0), Move.parse(played))
    assert (judgement.is_marked, judgement.why) == (True, why)
    Audit(start(hands), judgement.rival.move, judgement.played.move).check(why)


@pytest.mark.slow
def test_the_referee_finds_the_reasons_of_marked_moves_true():
    command = [sys.executable, ROOT / "benchmarks" / "reasons.py", "--moves", "40", "--seed", "7"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert "40 of 40 reasons are true" in done.stdout, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("better", "worse", "why"),
    [
        ("8S", "9D", "After the 8♠, you go out about 5 times in 10. After the Comet, an opponent goes out first."),
        ("9D", "8S", "After the Comet, an opponent goes out first. After the 8♠, you go out about 2 times in 10."),
        ("8S", "9D", "After the 8♠, you go out about 2 times in 10."),
        ("9D", "8S", "After the Comet, nobody can stop you: lead 2♣ and 5♥. After the 8♠, you get no new stopper."),
        ("8S", "9D", "Your K♦ is a stopper: nothing can follow it."),
        ("8S", "9D", "You save the Comet."),
    ],
    ids=["wrong figure", "argues for the worse", "one move alone", "no way out", "unseen card", "unknown claim"],
)
def test_the_check_refuses_a_bad_reason(better, worse, why):
    with pytest.raises(FalseClaimError):
        Audit(start(TOO_SOON), Move.parse(better), Move.parse(worse)).check(why)


def test_where_nothing_explains_a_gap_the_reason_says_so():
    moves = Move.parse("2C"), Move.parse("2S")
    assert contrast(start(["2C 2S", "3C", "3S"]).view(0), *moves, exact=False).text.startswith("Nothing simple")


def test_a_reason_stays_the_same_when_unseen_cards_are_swapped():
    round_, moves = start(TOO_SOON), (Move.parse("5H"), Move.parse("2C"))
    other = twin(round_, 0, random.Random(0))
    assert contrast(round_.view(0), *moves, exact=False) == contrast(other.view(0), *moves, exact=False)


def test_a_way_out_holds_against_every_defence_under_all_house_rules():
    long_ways = 0
    for seed, rules in enumerate(ALL_RULES):
        for round_ in list(random_positions(rules, seed))[-30:-1]:
            view = round_.view(round_.turn)
            for move in view.legal_moves:
                if (leads := way_out(view, move)) is not None:
                    assert goes_out_by_force(round_.play(move), round_.turn, leads), (round_, move, leads)
                    long_ways += len(leads) > 1
    assert long_ways > 100


def test_a_figure_holds_where_few_deals_explain_the_draws_from_the_stock():
    moves = (
        "8C 6H@2 pass 9D 3D pass 7H@2 8H@2 4D pass 9H@2 4S 9C@2 pass 10C@2 pass JC@2 QC@2 KC@2 pass pass pass pass 5S "
        "pass pass pass 6S 7S pass 8S pass 9S 10S pass pass pass JS pass pass QS pass pass pass KS"
    )
    round_ = reduce(Round.play, moves.split(), Round.deal(Rules(players=5, sequences=2, stock=11, runs=True), seed=333))
    reason = contrast(round_.view(0), Move.parse("2D"), Move.parse("QH"), exact=False)
    assert reason.text.endswith("After the Q♥ on pile 1, you go out about 3 times in 10.")
