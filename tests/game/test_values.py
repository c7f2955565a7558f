"""Rounds, views and matches are plain immutable values, however they were made."""

import copy
import pickle
import tracemalloc
from dataclasses import FrozenInstanceError, fields, replace

import numpy as np
import pytest

from comet_cards import COMET, Card, CometError, Match, Move, Player, Round, Rules, View, load_record, save_record
from tests.helpers import ALL_RULES, NAMES, ROOT, played_match, random_positions

RULES = Rules(players=3)
ROUND = Round.from_hands(RULES, ["5D 6D 10H", "4D AH 8H", "AD 3D 9D"], starter=1)
MATCH = played_match(Rules(players=4, sequences=2, stock=11), seed=3, moves=150)


def all_that_shows(round_):
    views = [round_.view(seat) for seat in (None, *range(round_.rules.players))]
    return round_.winner, round_.points, round_.needed, round_.legal_moves(), views


def test_what_each_move_brings_up_to_date_is_what_the_constructor_works_out():
    for seed, rules in enumerate(ALL_RULES):
        for round_ in list(random_positions(rules, seed)):
            assert all_that_shows(round_) == all_that_shows(replace(round_))


def test_replacing_a_field_changes_all_that_follows_from_it():
    swapped = replace(ROUND.play("4D"), hands=(ROUND.hands[2], ROUND.hands[1][1:], ROUND.hands[0]))
    assert swapped.legal_moves() == (Move.parse("5D"),)
    assert replace(ROUND, hands=((), *ROUND.hands[1:])).winner == 0


@pytest.mark.parametrize("value", [MATCH, MATCH.round, MATCH.view(1)], ids=lambda value: type(value).__name__)
def test_a_value_is_frozen_and_equals_its_copies(value):
    built = type(value)(**{field.name: getattr(value, field.name) for field in fields(value)})
    assert type(value) in (Match, Round, View)
    for other in (built, replace(value), copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value))):
        assert (other, hash(other), repr(other)) == (value, hash(value), repr(value))
    with pytest.raises(FrozenInstanceError):
        value.rules = RULES


def test_a_move_shares_the_earlier_rounds_instead_of_copying_them():
    long = replace(MATCH, rounds=MATCH.rounds[:1] * 50_000 + (MATCH.round,))
    after = long.play(long.round.legal_moves()[0])
    tracemalloc.start()
    later = after.play(after.round.legal_moves()[0])
    view = later.view(0)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 50_000
    assert (view.round_number, later.rounds) == (50_001, (*long.rounds[:-1], later.round))
    assert not hasattr(later, "roundz")


@pytest.mark.parametrize("release", ["1.0", "2.0"])
def test_a_match_pickled_by_a_release_plays_on(release):
    match = pickle.loads((ROOT / "tests" / "game" / "samples" / f"match-{release}.pickle").read_bytes())
    replayed = match.rewind(len(match.rounds) - 1, len(match.round.moves))
    assert all_that_shows(match.round) == all_that_shows(replayed.round)
    move = match.round.legal_moves()[0]
    assert match.play(move) == replayed.play(move)


def test_a_subclass_stays_itself():
    class Logged(Round):
        pass

    class Timed(Match):
        pass

    round_ = Logged.begin(RULES, ROUND.dealt).play("4D").play("pass")
    assert (type(round_), round_.legal_moves()) == (Logged, (Move.parse("5D"),))
    match = Timed.start(RULES, NAMES[:3], seed=1)
    assert type(match.play(match.round.legal_moves()[0])) is Timed


def test_an_array_librarys_number_does_not_get_into_the_events_that_rounds_share():
    event = replace(ROUND, turn=np.int64(1)).play("AH").history[0]
    assert type(event.seat) is int


def test_rounds_and_views_print_in_a_few_lines():
    round_ = ROUND.play("4D")
    assert str(round_) == "Seat 2 to move, with 4D on top.\nseat 0: 5D 6D 10H\nseat 1: AH 8H\nseat 2: AD 3D 9D"
    assert str(round_.view(2)).splitlines()[1:] == [
        "hand of seat 2: AD 3D 9D",
        "legal moves: 9D pass",
        "hand sizes: 3 2 3",
    ]
    for rules in ALL_RULES[::7]:
        assert all(len(str(position.view(0))) < 250 for position in random_positions(rules, 1))


def test_a_notebook_shows_card_faces():
    assert ">10♥</span>" in Card.parse("10H")._repr_html_()
    assert ">☄9♦</span>" in Move(COMET)._repr_html_()
    assert (ROUND._repr_html_().count("<span"), ROUND.view(0)._repr_html_().count("<span")) == (9, 3)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: Round.deal(3), r"such as Rules\(players=3\), not 3"),
        (lambda: Round.deal(Rules), "must be a Rules"),
        (lambda: Round.from_hands(["AC", "2C"], RULES), "must be a Rules"),
        (lambda: Round.from_hands(RULES, None), "need 3 hands"),
        (lambda: Round.from_hands(RULES, [1, 2, 3]), "1 is not a list of cards"),
        (lambda: ROUND.rewind("1"), "whole number"),
        (lambda: ROUND.play(3), "3 is not a move"),
        (lambda: ROUND.view(True), "the seat must be 0 to 2"),
        (lambda: Match.start(3, NAMES[:3]), "must be a Rules"),
        (lambda: Match.start(RULES, 3), "need 3 names"),
        (lambda: MATCH.rewind(0, None), "whole numbers"),
        (lambda: MATCH.rewind(0, len(MATCH.rounds[0].moves)).next_round(7), "7 is not a deal"),
        (lambda: Player("North", 3), "cannot be the name of a bot"),
        (lambda: load_record(None), "None is not the path of a file"),
        (lambda: save_record(ROUND, "round.json"), "only a Match"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_named(mistake, cause):
    with pytest.raises(CometError, match=cause):
        mistake()
