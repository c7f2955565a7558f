import random
import subprocess
import sys
from functools import reduce

import pytest

from benchmarks.audit import Audit, FalseClaimError, goes_out_by_force
from comet_cards import Move, Round, Rules
from comet_cards.coach.explanations import contrast
from comet_cards.coach.judging import judge
from comet_cards.coach.values import sampled
from comet_cards.coach.ways_out import way_out
from tests.helpers import ALL_RULES, ROOT, random_positions, twin

TOO_SOON = ["9D 2C 5H 8S", "3C 4C 6H 9S KD", "5C 7H 8H 10S QD"]


def start(hands):
    return Round.from_hands(Rules(players=len(hands)), hands)


def reason(round_, better, worse):
    view = round_.view(0)
    values = sampled(view, 3000)
    return contrast(view, values.worth(Move.parse(better)), values.worth(Move.parse(worse)))


@pytest.mark.parametrize(
    ("hands", "played", "why"),
    [
        (
            ["3D 2H 3H 8H", "2D 4D AH 4H 5H 6H 7H 9H"],
            "2H",
            "The 2♥ gives a stopper away: the card just below it is not yours. "
            "After the 3♥ and best play, you are caught with 2 points when you lose. "
            "After the 2♥ and best play, you are caught with 3 points when you lose.",
        ),
        (
            ["3D 2H 3H 8H", "2D AH 4H 5H 9H"],
            "2H",
            "The 2♥ gives a stopper away: the card just below it is not yours. "
            "After the 3♥ and best play, no opponent goes out before you lead again. "
            "After the 2♥ and best play, an opponent goes out before you lead again.",
        ),
        (
            ["4D 6D 7D", "5D 9D", "KS 2C"],
            "4D",
            "After the 7♦, nobody can stop you: lead 6♦ and 4♦ in that order, and you are out. "
            "After the 4♦, you rarely go out against good play.",
        ),
        (
            TOO_SOON,
            "9D",
            "It is too soon for the Comet while you can lead or follow. After the 8♠, you go out about 2 times in 10. "
            "After the Comet, you rarely go out against good play.",
        ),
    ],
)
def test_a_reason_says_what_differs_between_the_two_moves(hands, played, why):
    judgement = judge(start(hands).view(0), Move.parse(played))
    assert (judgement.is_marked, judgement.why) == (True, why)
    Audit(start(hands), judgement.rival.move, judgement.played.move, judgement.played.sequel).check(why)


@pytest.mark.slow
def test_the_referee_finds_the_reasons_of_marked_moves_true():
    command = [sys.executable, ROOT / "benchmarks" / "reasons.py", "--moves", "20", "--seed", "7"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert "20 of 20 reasons are true" in done.stdout, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("better", "worse", "why"),
    [
        ("8S", "9D", "After the 8♠, you go out about 5 times in 10. After the Comet, you go out only rarely."),
        ("8S", "9D", "After the 8♠, you go out about 2 times in 10. After the Comet, an opponent goes out first."),
        ("8S", "9D", "It is time for the Comet, with 3 losing runs in your hand."),
        ("9D", "8S", "After the Comet, you go out only rarely. After the 8♠, you go out about 2 times in 10."),
        ("8S", "9D", "After the 8♠, you go out about 2 times in 10."),
        ("9D", "8S", "After the Comet, nobody can stop you: lead 2♣ and 5♥. After the 8♠, you get no new stopper."),
        ("8S", "9D", "Your K♦ is a stopper: nothing can follow it."),
        ("8S", "9D", "You save the Comet."),
    ],
    ids=[
        "wrong figure",
        "flat",
        "no lesson",
        "for the worse",
        "one move",
        "no way out",
        "unseen card",
        "unknown claim",
    ],
)
def test_the_check_refuses_a_bad_reason(better, worse, why):
    with pytest.raises(FalseClaimError):
        Audit(start(TOO_SOON), Move.parse(better), Move.parse(worse)).check(why)


def test_where_nothing_explains_a_gap_the_reason_says_so():
    assert reason(start(["2C 2S", "3C", "3S"]), "2C", "2S").text.startswith("Nothing simple")


def test_a_reason_stays_the_same_when_unseen_cards_are_swapped():
    round_ = start(TOO_SOON)
    assert reason(round_, "5H", "2C") == reason(twin(round_, 0, random.Random(0)), "5H", "2C")


def test_a_reason_speaks_in_a_lessons_words_or_says_that_it_is_an_exception():
    round_ = start(["5C 9H KS", "4C 6C 10H 2D", "7C QS JH 3D"])
    assert "The 5♣ gives a stopper away" in reason(round_, "9H", "5C").text
    assert reason(round_, "5C", "9H").text.endswith("This is an exception to the lesson “Give no stopper away”.")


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
    Audit(round_, Move.parse("2D"), Move.parse("QH")).check(reason(round_, "2D", "QH").text)
