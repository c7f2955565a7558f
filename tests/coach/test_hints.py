import random
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from comet_cards import CometError, Round, Rules, solve
from comet_cards.coach.explanations import reason
from comet_cards.coach.hints import hint
from comet_cards.game import COMET, PACK, Played
from comet_cards.game.scoring import hand_points
from tests.helpers import ALL_RULES, random_positions, twin

HIDDEN = [Rules(players=3), Rules(players=5, sequences=2, stock=11, runs=True), Rules(players=2, stock=20)]


@pytest.mark.parametrize("rules", HIDDEN)
def test_a_hint_stays_the_same_when_unseen_cards_are_swapped(rules):
    choices = [round_ for round_ in random_positions(rules, seed=3) if len(round_.legal_moves()) > 1]
    pairs = [(round_, other) for round_ in choices[1:4] if (other := twin(round_, round_.turn, random.Random(0)))]
    assert pairs
    for round_, other in pairs:
        advice = hint(round_.view(round_.turn))
        assert advice == hint(other.view(other.turn))
        assert not advice.exact
        assert [option.margin for option in advice.moves] == sorted((o.margin for o in advice.moves), reverse=True)
        assert {option.move for option in advice.moves} <= set(round_.legal_moves())


def test_with_two_players_a_hint_is_the_solvers():
    round_ = Round.deal(Rules(players=2), seed=5)
    advice, values = hint(round_.view(0)), solve(round_).moves
    assert advice.exact
    assert [option.margin for option in advice.moves] == sorted(values.values(), reverse=True)[:3]
    assert all(
        (values[option.move], values[option.move] > 0) == (option.margin, option.win_chance) for option in advice.moves
    )


def test_a_hint_finds_a_sure_win_among_hidden_cards():
    round_ = Round.from_hands(Rules(players=3), ["2C KH KS", "3C 5D", "4C 6H"])
    best = hint(round_.view(0)).moves[0]
    assert (best.move.card.rank, best.win_chance, best.margin) == (13, 1, pytest.approx(18))


def test_a_seat_that_is_not_to_move_gets_no_hint():
    with pytest.raises(CometError, match="whose turn it is"):
        hint(Round.deal(Rules(), seed=1).view(1))


def test_importing_the_coach_loads_no_numba():
    code = "import sys, comet_cards.coach.hints, comet_cards.coach.review_text; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def run_through(round_, move):
    """The round once the run from `move` has been followed to its end, with the Comet kept."""
    round_ = round_.play(move)
    while round_.winner is None and round_.lead_pile is None:
        round_ = round_.play(next(move for move in round_.legal_moves() if move.card != COMET))
    return round_


def claims(round_, move):
    """Each thing that a reason may say, and a check of it by the referee."""
    seat, after = round_.turn, round_.play(move)
    hand, in_play = round_.hands[seat], set(round_.stock).union(*round_.hands)
    run = [move.card] if move.card else []
    while run and run[-1].next in in_play:
        run.append(run[-1].next)
    own = [card for card in run if card in hand]

    def regains(symbol):
        end = run_through(round_, move)
        laid = [event.card for event in end.history if isinstance(event, Played)]
        return run[-1].symbol == symbol and (run[-1] not in laid or seat == end.turn)

    return {
        "wins the round": lambda: after.winner == seat,
        "take you out": lambda: after.play(after.legal_moves()[0]).winner == seat,
        "lead next|still have the lead|gives you the lead": lambda: after.turn == seat and after.lead_pile is not None,
        "no card can follow": lambda: len(run) == 1,
        "save the Comet": lambda: COMET in after.hands[seat],
        "no card that can be played": lambda: len(round_.legal_moves()) == 1,
        "no run can reach": lambda: all(card.next != move.card for card in (*in_play, *filter(None, round_.tops))),
        r"at most (\d+)": lambda count: int(count) == len(run) - 1,
        r"shed (\d+) of": lambda count: int(count) == len(own),
        "every card that you hold": lambda: len(own) == len(hand),
        r"(?:sheds?|worth) (\d+) point": lambda points: int(points) == hand_points(own, round_.rules),
        r"last card is your (\S+)\.": lambda symbol: run[-1].symbol == symbol,
        r"gets to your (\S+), you win the lead back": regains,
    }


def test_every_reason_is_true_and_names_only_cards_in_the_hand():
    said, all_claims = set(), set()
    tables = [replace(rules, open_stack=False) for rules in ALL_RULES[::5]]
    positions = [round_ for seed, rules in enumerate(tables) for round_ in random_positions(rules, seed)]
    for round_ in (*positions, Round.from_hands(Rules(players=2), ["9D 2C", "3C"])):
        view = round_.view(round_.turn)
        for move in view.legal_moves:
            text = reason(view, move)
            named = set(re.findall(r"\w+[♣♦♥♠]|Comet", text))
            assert {card for card in PACK if card.symbol in named} <= set(view.hand), text
            for claim, holds in claims(round_, move).items():
                all_claims.add(claim)
                if found := re.search(claim, text, re.IGNORECASE):
                    assert holds(*found.groups()), (text, round_)
                    said.add(claim)
    assert said == all_claims
