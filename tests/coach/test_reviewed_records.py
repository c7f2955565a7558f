"""Records whose reviews once said something untrue, each for its first seat."""

import re
from pathlib import Path

import pytest

from benchmarks.audit import Audit, moves_named
from comet_cards import load_record
from comet_cards.coach import review_text
from comet_cards.coach.move_pair import MovePair
from comet_cards.coach.review import review_round

SAMPLES = Path(__file__).parent / "samples"
IN_TENTHS = {"almost every time": 10, "only rarely": 0, "against good play": 0}


@pytest.fixture(scope="module")
def reviews():
    return {path.stem: review_round(load_record(path), 0, 0) for path in SAMPLES.glob("*.json")}


def test_each_chance_in_a_reason_is_the_one_shown_beside_it(reviews):
    checked = 0
    for judgement in (decision.judgement for review in reviews.values() for decision in review.decisions):
        shown = {one.move: one.win_chance for one in (judgement.played, judgement.rival, judgement.lesser) if one}
        assert set(moves_named(judgement.why)) <= set(shown)
        for found in re.finditer(r"(After [^.]*, )you (?:rarely )?go out (?:about (\d)|([a-z ]+))", judgement.why):
            (move,) = moves_named(found[1])
            assert round(10 * shown[move]) == (int(found[2]) if found[2] else IN_TENTHS[found[3]])
            checked += 1
    assert checked > 2


def test_a_reason_allows_for_the_leads_that_were_searched_after_the_comet(reviews):
    mistake = reviews["wrong-chance"].mistakes[0]
    played, rival = mistake.judgement.played, mistake.judgement.rival
    round_ = load_record(SAMPLES / "wrong-chance.json").round.rewind(mistake.after_moves)
    pair = MovePair(round_.view(0), rival, played)
    assert round(100 * played.win_chance) == 64
    assert pair.mean(lambda playout: playout.goes_out) == pytest.approx(pair.goes_out, abs=0.05)
    Audit(round_, rival.move, played.move, played.sequel).check(mistake.judgement.why)


def test_only_what_the_rules_make_certain_is_said_flatly(reviews):
    assert reviews["flat-claim"].mistakes[0].judgement.why == (
        "After the 2♥, nobody can stop you: lead the A♥, and you are out. "
        "After the A♥, you rarely go out against good play."
    )


def test_no_two_mistakes_of_a_round_open_with_the_same_sentence(reviews):
    openings = [mistake.judgement.why.split(". ")[0] for mistake in reviews["repeated"].mistakes]
    assert len(set(openings)) == len(openings) == 3


def test_the_total_is_the_sum_of_the_costs_as_they_are_told(reviews):
    for review in reviews.values():
        costs = [int(re.findall(r"\d+", review_text.on_the_decision(mistake))[0]) for mistake in review.mistakes]
        assert f"That cost about {sum(costs)} points in all." in review_text.in_sum([review])
