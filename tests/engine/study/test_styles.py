import random
from dataclasses import replace

import pytest

from comet_cards import Round, Rules
from comet_cards.engine.convert import move_of_bit, position_of
from comet_cards.engine.study import styles
from comet_cards.engine.study.styles import Style, choose, knowledge_of
from comet_cards.game import COMET
from tests.helpers import random_positions, twin

EVERY_STYLE = [
    *(Style(leads=leads) for leads in range(styles.RANDOM_LEAD + 1)),
    *(Style(comet=comet) for comet in range(1, styles.FOR_THE_LAST_CARD + 1)),
    Style(remembers=0),
]
TABLES = [Rules(players=3), Rules(players=2, stock=11), Rules(players=4, sequences=2), Rules(players=5, stock=11)]


def moves_of(style, round_, seeds=40):
    known = knowledge_of(position_of(round_))
    return {str(move_of_bit(choose(seed, style, known)[1], round_)) for seed in range(seeds)}


def ending(*hands, moves="", **rules):
    round_ = Round.from_hands(Rules(players=len(hands), **rules), hands)
    for move in moves.split():
        round_ = round_.play(move)
    return round_


def decisions(rules, seeds):
    return [round_ for seed in seeds for round_ in random_positions(rules, seed) if len(round_.legal_moves()) > 1]


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        (Style(), "5H"),
        (Style(leads=styles.SHED_COURTS), "QS"),
        (Style(leads=styles.LONGEST_SUIT), "2C"),
        (Style(leads=styles.RANDOM_SUIT), "2C 5H QS"),
        (Style(leads=styles.RANDOM_LEAD), "2C 3C 4C 5H 7H QS"),
    ],
)
def test_each_style_leads_as_it_says(style, expected):
    assert moves_of(style, ending("2C 3C 4C 5H 7H QS", "5C 6H KS")) == set(expected.split())


def test_court_cards_are_kept_until_nothing_else_is_left():
    keep = Style(leads=styles.KEEP_COURTS)
    assert moves_of(Style(), ending("2C QH KH", "3C")) == {"QH"}
    assert moves_of(keep, ending("2C QH KH", "3C")) == {"2C"}
    assert moves_of(keep, ending("JC QH KH", "QC")) == {"QH"}


def test_a_card_to_follow_with_is_kept():
    round_ = ending("5H 6H 2C", "4H 3C")
    assert moves_of(Style(), round_) == {"5H"}
    assert moves_of(Style(leads=styles.KEEP_A_FOLLOWER), round_) == {"6H"}


@pytest.mark.parametrize(
    ("hand", "timings"),
    [
        ("2C 5H 9S", {styles.FIRST_CHANCE}),
        ("2C 5H 9S 10S JS", {styles.FIRST_CHANCE, styles.FOR_A_RUN}),
        ("2C KH", {styles.FIRST_CHANCE, styles.FOR_THE_FINISH}),
        ("2C", {styles.FIRST_CHANCE, styles.FOR_THE_FINISH, styles.FOR_A_RUN, styles.FOR_THE_LAST_CARD}),
    ],
)
def test_the_comet_goes_down_when_its_style_says(hand, timings):
    round_ = ending("AD 2D 3C 6H 8S QS" + " 10S" * ("10S" not in hand), f"{hand} comet", moves="AD")
    for timing in range(styles.FOR_THE_LAST_CARD + 1):
        assert moves_of(Style(comet=timing), round_) == {"9D" if timing in timings else "pass"}


def test_the_comet_covers_the_pile_that_is_worth_less():
    eager = Style(comet=styles.FIRST_CHANCE)
    hands = ("2C 3C", "5H 6H", "comet 4C AS", "KS")
    assert moves_of(eager, ending(*hands, moves="2C 5H@2", sequences=2)) == {"9D@2"}
    assert moves_of(eager, ending(hands[1], hands[0], *hands[2:], moves="5H 2C@2", sequences=2)) == {"9D"}


@pytest.mark.parametrize("rules", TABLES, ids=str)
def test_every_style_moves_legally_and_alike_when_unseen_cards_are_swapped(rules):
    rng, compared = random.Random(0), 0
    for round_ in decisions(rules, range(2))[::2]:
        other = twin(round_, round_.turn, rng, tries=5)
        compared += other is not None
        for style in EVERY_STYLE:
            chosen = moves_of(style, round_, seeds=2)
            assert chosen <= set(map(str, round_.legal_moves()))
            assert other is None or moves_of(style, other, seeds=2) == chosen
    assert compared >= 5


def test_a_style_departs_from_ordinary_play_in_its_own_respect_alone():
    for round_ in decisions(Rules(players=3), range(2)):
        ordinary = moves_of(Style(), round_, seeds=1)
        for style in EVERY_STYLE[:-1]:
            chosen = moves_of(style, round_, seeds=1)
            if style.leads:
                assert (chosen == {"9D"}) == (ordinary == {"9D"})
                assert round_.lead_pile is not None or chosen == ordinary
            elif "9D" not in chosen | ordinary:
                assert chosen == ordinary


def test_forgetting_is_playing_as_if_nothing_were_gone():
    for round_ in decisions(Rules(players=3), range(2)):
        gone = tuple(card for card in round_.view(None).gone if card != COMET)
        if round_.lead_pile is not None:
            assert moves_of(Style(remembers=0), round_, 3) == moves_of(Style(), with_held(round_, gone), 3)


def with_held(round_, cards):
    other = round_.rules.left_of(round_.turn)
    return replace(round_, hands=tuple(hand + cards * (seat == other) for seat, hand in enumerate(round_.hands)))
