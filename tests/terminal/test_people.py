"""Secrecy among people who share a keyboard."""

import random
from unittest.mock import Mock

import pytest

from comet_cards import Match, Rules
from comet_cards.terminal import people
from comet_cards.terminal.prompt import completions
from tests.helpers import random_positions, twin, with_round
from tests.terminal.tables import CARD, any_legal, position, seats, sit

LOOKS = [""] * 4
VARIATIONS = [Rules(players=2), Rules(players=3, stock=12, runs=True), Rules(sequences=2, stock=11, open_stack=False)]


def first_question(round_, keep):
    """All that an onlooker sees and waits for, up to the next move."""

    def typing(session):
        session.advance = Mock(side_effect=EOFError)
        yield from [""] * 2 * (round_.rules.players - (round_.lead_pile is not None))
        yield from ["help", "leads", "stack", "scores", "comet 7", "hand", *["keep"] * keep]

    match = with_round(Match.start(round_.rules, seats(round_.rules.players, 5), seed=1), round_)
    result = sit(match, typing, live=True)
    return result.public, result.waits


def swapped_deals(rules):
    rng = random.Random(1)
    for round_ in list(random_positions(rules, 3))[:24:3]:
        if other := twin(round_, None, rng):
            yield round_, other


@pytest.mark.parametrize("rules", [*VARIATIONS[:2], Rules(sequences=2)])
def test_onlookers_see_the_same_wherever_the_hidden_cards_lie(rules):
    pairs = list(swapped_deals(rules))
    assert len(pairs) > 5
    for keep, (round_, other) in enumerate(pairs):
        assert first_question(round_, keep % 2) == first_question(other, keep % 2)


@pytest.mark.parametrize("typed", [[], ["keep"], ["2c"], ["as", "leads"]])
def test_the_holder_of_the_comet_or_of_both_next_cards_is_asked_like_anyone_else(typed):
    def onlooker(hand, other):
        match = position(Rules(sequences=2), [hand, "KD", "4C KS", f"7H {other}"], "4C 7H@2", starter=2, people=2)
        return sit(match, LOOKS + typed, live=True).public

    seen = onlooker("2C 3S 4S", "5C 8H 9D")
    assert "North (3 left): 5♣ or 8♥?" in seen
    assert onlooker("2C 3S 9D", "5C 8H 4S") == seen
    assert onlooker("2C 5C 8H", "3S 4S 9D") == seen


@pytest.mark.parametrize("rules", VARIATIONS)
def test_no_card_reaches_the_scroll_back_before_it_is_played_or_needed(rules):
    def typing(session):
        lines = any_legal(session)
        while len(session.match.round.moves) < 25:
            yield next(lines)

    result = sit(Match.start(rules, seats(rules.players, 5), seed=5), typing, live=True)
    played = [move.card for move in result.match.round.moves if move.card]
    assert set(CARD.findall(result.public)) <= {card.symbol for low in played for card in (low, low.next) if card}
    assert "Diamonds" in result.text
    assert "Diamonds" not in result.public


def test_a_drawn_card_is_shown_only_in_private():
    match = position(Rules(players=2, stock=2), ["2C 3S", "4H 5H 6H 9D"], "4H", starter=1, stock="QS AS", people=2)
    result = sit(match, [*LOOKS, "", "", "hand", ""], live=True)
    assert "Drawn from the stock: Q♠." in result.text
    assert "Q♠" not in result.public


def test_the_rules_are_read_off_the_private_page_with_no_way_to_a_hand():
    match = position(Rules(players=2), ["2C 3S", "4H 5H"], people=2)
    result = sit(match, ["", "rules", "hand", "leads", ""], live=True)
    assert "How to play Comet" in result.public
    assert "4♥" not in result.public
    assert result.text.count("4♥") == 2


def test_enter_plays_the_comet_as_the_last_card_and_saves_it_before():
    def last_move(hand):
        match = position(Rules(players=2, rounds=1), [hand, "4H 5H KS"], "4H", starter=1, people=2)
        return str(sit(match, [*LOOKS, ""]).match.round.moves[1])

    assert (last_move("9D"), last_move("9D 2C"), last_move("9D 2C 3C")) == ("9D", "9D", "pass")


def test_nobody_is_asked_once_the_comet_is_kept_or_gone():
    for hand, typed in (("9D 2C 3C", ["keep"]), ("AC 2C 3C", [])):
        match = position(Rules(players=2, rounds=1), [hand, "4H 5H 6H"], "4H", starter=1, people=2)
        assert sit(match, LOOKS + typed).match.winners == (1,)


def test_a_player_who_leads_again_at_once_keeps_the_keyboard():
    match = position(Rules(players=2), ["KS 4H 2C 7H 9D", "5H KD"], people=2)
    result = sit(match, ["", "", "", "ks", "4h", ""], live=True)
    assert "North leads again.\n  North leads the 4♥." in result.public
    assert result.public.count("Pass the keyboard to North") == 1


def test_keys_pressed_early_cannot_open_a_hand(monkeypatch):
    drops = []
    monkeypatch.setattr(people.keyboard, "drop_typed_ahead", lambda: drops.append(True))
    text = sit(position(Rules(players=2), ["2C 3S", "4H 5H"], people=2), ["", "", ""]).text
    assert len(drops) == text.count("Pass the keyboard") == 2


@pytest.mark.parametrize("open_stack", [True, False])
def test_only_an_open_stack_shows_that_the_comet_is_gone(open_stack):
    def onlooker(first_card, spare):
        hands = [f"{first_card} 4H QD", f"5H 2C {spare}"]
        match = position(Rules(players=2, open_stack=open_stack), hands, f"{first_card} 4H", people=2)
        return sit(match, [*LOOKS, "keep"]).text.rpartition("Enter hides your cards")[2]

    assert (onlooker("9D", "KS") == onlooker("KS", "9D")) != open_stack


def test_tab_offers_cards_only_while_their_hand_is_on_the_screen():
    offered = []

    def typing(session):
        for line in ("", "", "", "", "", "ac", "hand", "", "help"):
            offered.append((session.looking, set(completions(session)) & {"ac", "5h", "2c", "comet", "pass"}))
            yield line

    sit(position(Rules(players=3), ["AC 5H", "2C 9D 7S", "3C 4C 6H"], people=2), typing)
    assert not [moves for looking, moves in offered if looking is None and moves]
    assert (0, {"ac", "5h"}) in offered
    assert (1, {"2c", "comet"}) in offered
