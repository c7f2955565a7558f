"""Cards that a seat cannot see must change neither its view nor what a bot in that seat does."""

import random
from dataclasses import fields, is_dataclass, replace

import pytest

from comet_cards import Match, Round, Rules, View, make_bot
from comet_cards.game import Deal
from tests.helpers import ALL_RULES, NAMES, random_positions, twin, with_round


def twins():
    """A seat, and two rounds that differ only in cards which that seat cannot see."""
    for seed, rules in enumerate(ALL_RULES):
        rng = random.Random(seed)
        choices = [round_ for round_ in random_positions(rules, seed) if len(round_.legal_moves()) > 1]
        for round_ in rng.sample(choices, min(2, len(choices))):
            for seat in (round_.turn, rules.left_of(round_.turn), None):
                if other := twin(round_, seat, rng, tries=5):
                    yield seat, round_, other


TWINS = list(twins())


def told_apart(look):
    return sum(look(round_, seat) != look(other, seat) for seat, round_, other in TWINS)


def view_in_match(round_, seat):
    return with_round(Match.start(round_.rules, NAMES[: round_.rules.players], seed=1), round_).view(seat)


@pytest.mark.parametrize("look", [Round.view, view_in_match, lambda round_, seat: str(round_.view(seat))])
def test_hidden_cards_do_not_change_a_view(look):
    assert len(TWINS) > 300
    assert told_apart(look) == 0


@pytest.mark.parametrize(
    "leak",
    [
        lambda round_: {"drawn": round_.stock[:1]},
        lambda round_: {"gone": round_.hands[-1]},
        lambda round_: {"totals": (round_.hands[0][-1].rank,)},
        lambda round_: {"legal_moves": round_.legal_moves()},
    ],
    ids=["top of the stock", "a whole hand", "one rank", "another seat's moves"],
)
def test_the_comparison_catches_a_planted_leak(leak):
    assert told_apart(lambda round_, seat: replace(round_.view(seat), **leak(round_))) > 0


def reachable(value):
    """Everything that a bot can get to from `value`, through any attribute, public or not."""
    yield value
    if is_dataclass(value):
        slots = [name for cls in type(value).__mro__ for name in getattr(cls, "__slots__", ())]
        parts = [getattr(value, name) for name in (*slots, *getattr(value, "__dict__", ()))]
    else:
        parts = value if isinstance(value, tuple) else ()
    for part in parts:
        yield from reachable(part)


def test_a_view_holds_nothing_that_equality_overlooks():
    """Equal views prove secrecy only if a view is plain values, all of which are compared."""
    kinds = {type(part) for seat, round_, _ in TWINS[::10] for part in reachable(view_in_match(round_, seat))}
    assert {View, Rules} <= kinds
    assert not kinds & {Round, Deal, Match}
    for kind in kinds:
        if is_dataclass(kind):
            assert kind.__bases__ == (object,)
            assert set(kind.__slots__) == {field.name for field in fields(kind) if field.compare}
        else:
            assert issubclass(kind, tuple | int | str | None)


def choices(bot, *, shown_other_hands):
    """The bot's move at each position. One bot may play several seats, so it may have been shown their views first."""
    made = []
    for seat, round_, _ in TWINS:
        if seat == round_.turn:
            if shown_other_hands:
                rival = replace(round_, turn=round_.rules.left_of(seat), lead_pile=0)
                bot.choose(rival.view(rival.turn))
            made.append(bot.choose(round_.view(seat)))
    return made


def uses_other_hands(make):
    return choices(make(), shown_other_hands=False) != choices(make(), shown_other_hands=True)


@pytest.mark.parametrize("level", ["random", "easy", "medium"])
def test_a_bot_makes_no_use_of_a_hand_that_it_saw_in_another_seat(level):
    assert not uses_other_hands(lambda: make_bot(level, seed=4))


def test_a_bot_that_does_is_caught():
    class Remembers:
        last_hand = ()

        def choose(self, view):
            seen, self.last_hand = self.last_hand, view.hand
            return min(view.legal_moves, key=lambda move: bool(move.card and move.card.next in seen))

    assert uses_other_hands(Remembers)
