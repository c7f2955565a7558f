import random
from collections import Counter

import pytest

from comet_cards import (
    PACK,
    Blocked,
    BlockReason,
    Card,
    IllegalMoveError,
    Move,
    NotationError,
    Round,
    Rules,
    SetupError,
)
from comet_cards.game.deal import cut
from comet_cards.game.narration import arithmetic, tell
from comet_cards.game.outlook import run_from
from tests.helpers import ALL_RULES, NAMES, cases, random_positions


def after(hands, moves="", stock="", **rules):
    round_ = Round.from_hands(Rules(players=len(hands), stock=len(stock.split()), **rules), hands, stock=stock)
    for move in moves.split():
        round_ = round_.play(move)
    return round_


def test_every_worked_case_replays():
    assert len(cases("rounds")) == 256
    for number, case in enumerate(cases("rounds"), start=1):
        round_ = Round.from_hands(Rules(**case["rules"]), case["hands"], case["starter"], case["stock"])
        for seat, legal, move in case["turns"]:
            assert (round_.turn, sorted(map(str, round_.legal_moves()))) == (seat, sorted(legal.split())), number
            round_ = round_.play(move)
        assert (round_.winner, round_.points, round_.legal_moves()) == (case["winner"], case["points"], ()), number


def test_under_every_house_rule_all_cards_are_accounted_for_and_the_round_ends():
    emptied_stocks = 0
    for seed, rules in enumerate(ALL_RULES):
        for moves, round_ in enumerate(random_positions(rules, seed)):
            played = [move.card for move in round_.moves if move.card]
            assert sorted([*sum(round_.hands, round_.stock), *played]) == list(PACK)
            assert moves <= 51 * rules.players
        emptied_stocks += rules.stock > 0 and not round_.stock
    assert emptied_stocks > 20


@pytest.mark.parametrize(("hand", "moves"), [("KS 9D", "KS 9D"), ("9D 2S", "9D 2S")])
def test_the_comet_wins_as_the_last_card_and_as_the_last_but_one(hand, moves):
    for rules in ALL_RULES:
        others = ["2H", "3H", "4H", "5H"][: rules.players - 1]
        round_ = Round.from_hands(rules, [hand, *others])
        for move in moves.split():
            round_ = round_.play(move)
        assert (round_.winner, round_.points) == (0, sum(range(2, rules.players + 1)))


@pytest.mark.parametrize(
    ("lead", "reason", "story"),
    [
        ("KS", BlockReason.KING, "nothing follows a king"),
        ("7D", BlockReason.SEVEN_OF_DIAMONDS, "nothing follows the 7♦"),
        ("2C", BlockReason.GONE, "the 3♣ is gone"),
        ("5H", BlockReason.IN_NO_HAND, "the 6♥ is in no hand"),
    ],
)
def test_the_history_says_why_play_was_blocked(lead, reason, story):
    round_ = after(["KS 7D 2C 5H", "AS 9D"], lead, stock="6H")
    block = round_.history[-1]
    assert isinstance(block, Blocked)
    assert [stop.reason for stop in block.stops] == [reason]
    assert tell(block, round_.rules, NAMES) == f"Blocked: {story}. North leads again."


def test_a_round_is_told_to_the_player_and_added_up():
    round_ = after(["5H 6H", "KS 9D"], "5H pass 6H", stock="2C", comet_points=36)
    assert [tell(event, round_.rules, NAMES, you=0) for event in round_.history] == [
        "You lead the 5♥.",
        "East passes and draws a card.",
        "You play the 6♥.",
        "You go out and score 51 points.",
    ]
    assert arithmetic(round_.hands[1], round_.rules) == "2 + 36 + 13 = 51"


@pytest.mark.parametrize(
    ("moves", "attempt", "why"),
    [
        ("7H", "pass", "you hold the 8♥ and must play it"),
        ("7H", "2S", "you hold the 8♥ and must play it"),
        ("7H", "8H@2", "there is only one pile"),
        ("", "pass", "it is your lead"),
        ("", "8H", "you do not hold the 8♥"),
        ("2C", "2S", "the 3♣ is needed, so you must pass"),
        ("2C pass 3C 7H", "8H", "the round is over"),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(moves, attempt, why):
    hands = ["7H 2C 3C", "8H 2S"]
    round_ = after(hands, moves)
    with pytest.raises(IllegalMoveError, match=why):
        round_.play(attempt)
    assert round_ == after(hands, moves)


@pytest.mark.parametrize(
    "fields",
    [{"players": 1}, {"players": 6}, {"players": 4.0}, {"target": 0}, {"rounds": True}, {"target": 100, "rounds": 3},
     {"comet_points": 20}, {"sequences": 2, "players": 3}, {"sequences": 3}, {"stock": 21}, {"stock": -1},
     {"runs": "yes"}, {"first_lead": "winner"}, {"open_stack": 0}],
)  # fmt: skip
def test_impossible_rules_are_refused(fields):
    with pytest.raises(SetupError):
        Rules(**fields)


@pytest.mark.parametrize(
    ("hands", "more", "why"),
    [
        (["2C"], {}, "need 2 hands"),
        (["2C", ""], {}, "seat 1 is empty"),
        (["2C", "2c"], {}, "2♣ is dealt more than once"),
        (["2C", "8D"], {}, "not in the pack"),
        (["2C", "3C"], {"stock": "4C"}, "rules set aside 0"),
        (["2C", "3C"], {"starter": 2}, "starter must be 0 to 1"),
    ],
)
def test_impossible_hands_are_refused(hands, more, why):
    with pytest.raises((SetupError, NotationError), match=why):
        Round.from_hands(Rules(players=2), hands, **more)


def test_the_long_hands_begin_with_the_starter():
    assert Round.deal(Rules(), seed=1, starter=2).view(0).hand_sizes == (13, 12, 13, 13)


def test_no_seat_or_card_is_favoured_by_the_deal():
    deals = 1500
    counts = Counter(
        (seat, card)
        for seed in range(deals)
        for seat, hand in enumerate(Round.deal(Rules(players=3), seed=seed).hands)
        for card in hand
    )
    chi_square = sum((counts[seat, card] - deals / 3) ** 2 / (deals / 3) for seat in range(3) for card in PACK)
    assert 60 < chi_square < 150  # 100 degrees of freedom


def test_no_seat_is_favoured_by_the_cut():
    rng = random.Random(1)
    counts = Counter(cut(5, rng) for _ in range(10_000))
    assert all(1860 < counts[seat] < 2140 for seat in range(5))


def test_a_run_stops_at_a_card_that_is_gone():
    view = after(["5H 7H 2C", "6H 9H"]).view(0)
    run = run_from(view, view.hand[1])
    assert ([str(card) for card in run.cards], len(run.own), run.regains_lead) == (
        ["5H", "6H", "7H"],
        2,
        True,
    )


def test_a_move_built_by_hand_is_checked_and_the_packs_own_card_is_laid():
    round_ = after(["AC 4D", "2C"])
    assert round_.play(Move("4D")) == round_.play("4D")
    assert round_.play(Move(Card(0, 1))).history[0].card.symbol == "A♣"
    for attempt in (lambda: round_.play(Move(7)), lambda: Move.parse(None), lambda: Card.parse(None)):
        with pytest.raises(NotationError):
            attempt()
