"""Every place that lists house rules is held to `Rules`. A new rule fails here until each of them knows it."""

from dataclasses import asdict, fields, replace

import pytest

from comet_cards import Round, Rules
from comet_cards.adapters.encoding import observe
from comet_cards.cli.experiments import rules_fields, rules_in_words
from comet_cards.cli.house_rules import RuleFlags, house_rule_flags
from comet_cards.duplicate.deal_set import deal_set
from comet_cards.duplicate.links import challenge_from, read_payload, write_payload
from comet_cards.engine.convert import house_of
from comet_cards.game.rulebook import house_rules, how_to_play
from comet_cards.game.rules import CHOICES
from tests.helpers import ALL_RULES, ROOT, played_match

STANDARD = Rules(rounds=1)
DEPARTURES = {
    name: [replace(STANDARD, **{name: value}) for value in choices if value != getattr(STANDARD, name)]
    for name, choices in CHOICES.items()
}
OUTSIDE_PLAY = {"first_lead", "open_stack"}
"""These change no move and no score of a round that has been dealt."""


def link(rules):
    return write_payload(challenge_from(played_match(rules, seed=1), 0, "North", range(1)))


# Each place, with the rules that it has no need to tell apart.
PLACES = {
    "the summary of a table": (house_rules, {"players"}),
    "how to play": (how_to_play, {"players"}),
    "the key of a challenge's deals": (lambda rules: deal_set(link(rules)).key, {"first_lead"}),
    "an experiment's title": (rules_in_words, OUTSIDE_PLAY),
    "an experiment's JSON": (rules_fields, OUTSIDE_PLAY),
    "the kernels": (house_of, OUTSIDE_PLAY | {"stock"}),
    "an observation": (lambda rules: observe(Round.deal(rules, 1).view(0)).tobytes(), OUTSIDE_PLAY),
}


def test_every_rule_but_the_length_has_its_choices():
    assert {field.name for field in fields(Rules)} == {"target", "rounds", *CHOICES}


@pytest.mark.parametrize("place", PLACES)
def test_a_change_of_any_rule_shows(place):
    show, needless = PLACES[place]
    assert {name for name, changed in DEPARTURES.items() if show(changed[0]) == show(STANDARD)} == needless


@pytest.mark.parametrize("name", CHOICES)
def test_a_challenge_link_carries_every_choice(name):
    assert [read_payload(link(rules)).rules for rules in DEPARTURES[name]] == DEPARTURES[name]


@pytest.mark.parametrize("name", asdict(STANDARD))
def test_a_rule_has_a_flag_and_is_in_the_manual(name):
    def command(house: RuleFlags): ...

    assert name in house_rule_flags()(command).__annotations__
    assert f"`{name}`" in (ROOT / "docs" / "players" / "rules.md").read_text(encoding="utf-8")


def test_the_rules_that_other_tests_go_through_vary_all_that_changes_play():
    assert {name for name in CHOICES if len({getattr(rules, name) for rules in ALL_RULES}) == 1} == OUTSIDE_PLAY


def test_a_lobby_that_shrinks_to_three_seats_has_one_pile(room):
    (a,) = room.clients("a", room.create(["A", None, None, None], rules={"sequences": 2}))
    assert a.send("remove_seat", seat=3) is None
    assert (a.table.rules.players, a.table.rules.sequences) == (3, 1)
