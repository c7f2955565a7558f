"""The daily deal's method. If one of the pinned tests fails, mend the code: the samples may never change."""

import hashlib
import json
from datetime import date, timedelta

import pytest

from comet_cards import COMET, PACK, Played
from comet_cards.duplicate import daily
from comet_cards.duplicate.streaks import current_streak, longest_streak
from comet_cards.game import write_cards
from tests.helpers import ROOT

DAY = date(2027, 1, 1)


def first_move(view):
    return min(view.legal_moves, key=str)


def written(day, index):
    round_ = daily.play_out(daily.daily_deal(day, index), first_move)
    hands = [write_cards(hand) for hand in round_.dealt.hands]
    return {"starter": round_.starter, "hands": hands, "moves": " ".join(map(str, round_.moves))}


@pytest.mark.slow
def test_the_cards_and_the_opponents_moves_are_pinned():
    sample = json.loads((ROOT / "tests" / "duplicate" / "samples" / "daily-v1.json").read_text())
    assert {day: [written(date.fromisoformat(day), index) for index in range(5)] for day in sample} == sample
    rounds = (written(date.fromordinal(739_900 + 97 * step), index) for step in range(40) for index in range(5))
    digest = hashlib.sha256("".join(map(json.dumps, rounds)).encode()).hexdigest()
    assert digest == "77241d51e7b29831a950ef2f7889560637cbe940ce46d2cefd04ec43e492e843"


def test_the_documented_shuffle_gives_one_of_the_candidates():
    def first_hand(candidate):
        name = f"comet-daily-1/2027-01-01/0/{candidate}"
        return tuple(sorted(sorted(PACK, key=lambda card: hashlib.sha256(f"{name}/{card}".encode()).digest())[::4]))

    assert daily.daily_deal(DAY, 0).hands[0] in map(first_hand, range(4))


def test_chosen_deals_seldom_leave_the_player_without_a_lead():
    def without_a_lead(deals):
        rounds = (daily.play_out(deal, daily.opponents_move) for deal in deals)
        leads = (
            [event for event in round_.history if isinstance(event, Played) and event.lead and event.seat == daily.SEAT]
            for round_ in rounds
        )
        return sum(all(lead.card == COMET for lead in made) for made in leads)

    places = [(DAY + timedelta(offset), index) for offset in range(30) for index in range(5)]
    unchosen = without_a_lead(daily.shuffled(f"any/{day}/{index}", index) for day, index in places)
    assert without_a_lead(daily.daily_deal(*place) for place in places) < unchosen / 4


@pytest.mark.parametrize(
    ("days_ago", "current", "longest"),
    [
        ([], 0, 0),
        ([0], 1, 1),
        ([1, 2], 2, 2),
        ([2, 3, 4], 0, 3),
        ([0, 2, 3], 1, 2),
        ([-1, 0, 1], 3, 3),
        ([-400, 0, 1], 2, 2),
    ],
    ids=["none", "today", "today is still open", "a missed day", "begun again", "flown west", "a clock set wrong"],
)
def test_streaks(days_ago, current, longest):
    days = [DAY - timedelta(ago) for ago in days_ago]
    assert (current_streak(days, DAY), longest_streak(days)) == (current, longest)
