"""The pages' form for house rules is held to `Rules`."""

from dataclasses import asdict

from playwright.sync_api import expect

from comet_cards import Rules
from comet_cards.game.rules import CHOICES
from tests.helpers import ALL_RULES

ASK_THE_FORM = """async ([standard, resized]) => {
  const { forPlayers, houseRulesForm } = await import(new URL("js/forms/house-rules.js", document.baseURI));
  const read = new Set();
  houseRulesForm(new Proxy(standard, { get: (rules, name) => (read.add(name), rules[name]) }), () => {});
  return [[...read], resized.map(([rules, players]) => forPlayers(rules, players))];
}"""


def test_the_form_shows_every_rule_and_resizes_a_table_as_the_rules_do(visit, server):
    page = visit()
    page.goto(f"{server.url}#/setup")
    expect(page.get_by_label("Who starts")).to_be_visible()
    cases = [(rules, players) for rules in ALL_RULES for players in CHOICES["players"]]
    shown, resized = page.evaluate(ASK_THE_FORM, [asdict(Rules()), [[asdict(rules), size] for rules, size in cases]])
    assert set(shown) == set(asdict(Rules()))
    assert resized == [asdict(rules.for_players(players)) for rules, players in cases]
