from dataclasses import replace

import pytest
from rich.cells import cell_len

from comet_cards import Match, Player, Rules, locales, make_bot
from comet_cards.terminal import keyboard, play
from tests.helpers import ALL_RULES
from tests.terminal.tables import CARD, any_legal, position, seats, sit

ONE_ROUND = Rules(players=2, rounds=1)
HOLDING_THE_COMET = position(ONE_ROUND, ["9D 2C 7H KS", "4H 5H 6H QS JD"], "4H", starter=1)


def moves(result):
    return " ".join(map(str, result.match.round.moves))


@pytest.mark.parametrize("people", [0, 1, 3])
def test_a_round_can_be_finished_under_any_rules_within_80_columns(people):
    for seed, rules in enumerate(ALL_RULES[people::13]):
        players = [replace(player, name=player.name.ljust(32, "w")) for player in seats(rules.players, people)]
        rules = replace(rules, target=None, rounds=1, open_stack=bool(seed % 2))
        result = sit(Match.start(rules, players, seed), any_legal)
        assert result.match.winners
        assert max(map(cell_len, result.text.splitlines())) <= 80
        assert result.waits == []


def test_a_prompt_shows_the_hand_the_counts_the_need_and_the_choices():
    text = sit(HOLDING_THE_COMET).text
    for expected in ("Clubs          2♣", "Cards: you 4, East 4.", "the 5♥ is needed", "may play the Comet or pass"):
        assert expected in text


def test_a_block_and_a_score_are_explained():
    text = sit(position(Rules(players=3, rounds=1), ["7D 2C", "KS 9D", "4H"]), ["7d"]).text
    assert "Blocked: nothing follows the 7♦. You lead again." in text
    assert "18 + 13 = 31" in text
    assert "In all: 31 + 4 = 35" in text
    assert "You win the match with 35 points." in text


def test_a_typing_error_asks_again_and_changes_nothing():
    result = sit(HOLDING_THE_COMET, ["11x", "2c", "\x1b[2J"])
    assert result.match == HOLDING_THE_COMET
    assert "'11X' is not a card" in result.text
    assert "The 2♣ does not follow" in result.text
    assert "\x1b" not in result.text


def test_a_kept_comet_plays_itself_only_when_it_takes_the_hand_out():
    match = position(ONE_ROUND, ["9D 7H KS", "4H 5H 6H 8H JD"], "4H", starter=1)
    result = sit(match, ["keep saving it", ""])
    assert moves(result) == "4H pass 5H pass 6H 7H 8H JD"
    result = sit(position(ONE_ROUND, ["9D 7H KS", "4H 5H 6H 8H 9H JD"], "4H", starter=1), ["keep", "ks"])
    assert moves(result) == "4H pass 5H pass 6H 7H 8H 9D KS"
    assert result.text.count("Your move") == 1


def test_enter_during_play_brings_the_question_back(monkeypatch):
    presses = iter([False, True])
    monkeypatch.setattr(keyboard, "drop_typed_ahead", lambda: next(presses))
    assert moves(sit(HOLDING_THE_COMET, ["keep"])) == "4H pass 5H"


def test_the_comet_is_given_a_pile():
    match = position(Rules(sequences=2), ["9D 2C 3S", "KD", "4C KS", "7H 5C 8H"], "4C 7H@2", starter=2)
    assert moves(sit(match, ["comet", "3", "2"])) == "4C 7H@2 9D@2"
    assert moves(sit(match, ["comet", "", "pass"])).startswith("4C 7H@2 pass")


def test_a_lone_player_is_told_what_they_drew():
    match = position(Rules(players=2, stock=2), ["2C 3S", "4H 5H KD"], "4H", starter=1, stock="QS AS")
    assert "You pass and draw a card.\n    It is the Q♠." in sit(match).text


def test_forced_turns_take_one_beat_each_at_a_terminal():
    result = sit(position(ONE_ROUND, ["2C 3S", "4H 5H"], "4H", starter=1), [""], live=True, pace=0.25)
    assert (moves(result), result.waits) == ("4H pass 5H", [0.25, 0.5])


@pytest.mark.parametrize("before", range(7))
def test_help_rules_stack_and_quit_work_at_every_prompt(before):
    """Cover, look, cover, look, a turn in the open, which pile, and the cover for the card on the Comet."""
    match = position(Rules(sequences=2), ["9D 2C 3S", "KD", "4C KS", "7H 5C 8H"], "4C 7H@2", starter=2, people=2)
    result = sit(match, [*["", "", "", "", "comet", "1"][:before], "help", "RULES", "stack", "quit", "help"])
    assert result.text.count("see this list") == 1
    assert "How to play Comet" in result.text
    assert "Played so far: 4♣" in result.text
    assert result.text.endswith("comet play --resume match.json\n")


def test_a_closed_stack_shows_only_the_latest_card():
    match = position(Rules(players=2, open_stack=False), ["9D 2H 2C", "4H 5H 6H JD"], "4H pass 5H", starter=1)
    result = sit(match, ["stack", "leads", "hand"])
    assert "only the latest card" in result.text
    assert "4♥" not in result.text
    assert "2♥: to the K♥" in result.text


def test_a_closed_stack_leaves_only_the_end_of_the_round_in_the_scroll_back():
    result = sit(Match.start(Rules(rounds=1, open_stack=False), seats(4, 1), seed=2), any_legal, live=True)
    round_ = result.match.round
    on_view = {card.symbol for card in (round_.moves[-1].card, *sum(round_.hands, ()))} - {"Comet"}
    assert set(CARD.findall(result.public)) == on_view
    assert max(page.count(" plays the ") for page in result.text.split("\x1b[J")) == 1


def test_a_searching_bot_pauses_alike_with_a_choice_and_without(monkeypatch):
    monkeypatch.setattr(play.bots, "warm_up", lambda: None)
    monkeypatch.setattr(play.bots, "is_ready", lambda level: True)

    def thinker(clock):
        class Thinker:
            def choose(self, view):
                clock.now += 0.3 if len(view.legal_moves) > 1 else 0.0
                return view.legal_moves[-1]

        return {1: Thinker(), 2: Thinker()}

    for hands in (["4H 5H", "9D KS", "2C QS"], ["4H 5H", "2C KS", "9D QS"]):
        match = position(Rules(players=3, rounds=1), hands, "4H", level="expert")
        assert sit(match, [""], live=True, pace=0, bots=thinker).waits == [0.5, 1.0, 1.0]


@pytest.mark.parametrize(("level", "warmed"), [("medium", False), ("expert", True)])
def test_only_a_searching_bot_is_compiled_and_it_says_so_on_a_forced_turn_too(monkeypatch, level, warmed):
    calls, answers = [], iter([not warmed, True])
    monkeypatch.setattr(play.bots, "warm_up", lambda: calls.append(True))
    monkeypatch.setattr(play.bots, "is_ready", lambda level: next(answers))
    match = position(ONE_ROUND, ["4H KS", "5H"], "4H", level=level)
    text = sit(match, bots=lambda clock: {1: make_bot("easy")}).text
    assert (bool(calls), "getting ready" in text) == (warmed, warmed)


def test_a_name_is_only_text():
    match = Match.start(ONE_ROUND, [Player("[red]:smile:"), Player("[/]", "easy", 1)], seed=1)
    assert "[red]:smile: (you)\n  [/] (easy bot)" in sit(match).text


@pytest.mark.parametrize(
    ("language", "typed", "said"),
    [
        ("fr", ["DC", "regles", "jouer la comète sur la pile 2", "roi de pique"], "Vous entamez le R♠ sur la pile 2."),
        ("de", ["7K", "Regeln", "Komet", "Stapel 2", "Pik König"], "Du spielst ♠K auf Stapel 2 aus."),
        ("es", ["dama c", "rules", "cometa 2", "KS"], "Sales con el K♠ en el montón 2."),
    ],
)
def test_a_match_is_played_in_another_language(language, typed, said):
    match = position(Rules(sequences=2), ["9D 2C KS", "KD", "4C QS", "7H 5C 8H"], "4C 7H@2", starter=2)
    result = sit(match, typed, catalogue=locales.catalogue(language))
    assert " ".join(map(str, result.match.rounds[0].moves)).startswith("4C 7H@2 9D@2 KS@2")
    assert said in result.text
    assert max(map(cell_len, result.text.splitlines())) <= 80
