"""The kernel, held to the referee move by move."""

from comet_cards import Move, Round, Rules
from comet_cards.engine import position as kernel
from comet_cards.engine.actions import ACTIONS, MOVES
from comet_cards.engine.bits import bit_of, cards_of
from comet_cards.engine.convert import action_of_bit, bit_of_action, bit_of_move, move_of_bit, position_of
from comet_cards.game.scoring import margin
from tests.helpers import ALL_RULES, cases, random_positions


def contents(position):
    """A position without what it remembers of cards that are gone."""
    held = position.hands.held
    return position._replace(hands=[plane & held for plane in position.hands])


def follow(rounds):
    """Play the referee's moves on one kernel position, which is never corrected. Returns its end."""
    round_ = next(rounds)
    position = position_of(round_)
    for after in rounds:
        assert kernel.legal(position) == sum(bit_of_move(move, round_) for move in round_.legal_moves())
        position = kernel.play(position, bit_of_move(after.moves[-1], round_))
        assert contents(position) == contents(position_of(after))
        round_ = after
    assert (kernel.legal(position), position.winner, kernel.points(position)) == (0, round_.winner, round_.points)
    for seat, hand in enumerate(round_.hands):
        assert cards_of(kernel.hand(position.hands, seat)) == hand
        assert all(kernel.holder(position.hands, bit_of(card)) == seat for card in hand)
        assert kernel.margin(position, seat) == margin(seat, round_.winner, round_.points, round_.rules.players)
    return position


def test_every_combination_of_house_rules():
    for seed, rules in enumerate(ALL_RULES * 2):
        follow(random_positions(rules, seed))


def test_the_worked_cases():
    def rounds(case):
        yield (round_ := Round.from_hands(Rules(**case["rules"]), case["hands"], case["starter"], case["stock"]))
        for _, _, move in case["turns"]:
            yield (round_ := round_.play(move))

    for case in cases("rounds"):
        end = follow(rounds(case))
        assert (end.winner, kernel.points(end)) == (case["winner"], case["points"])


def test_action_numbers_are_fixed():
    numbered = {"AC": 0, "7D": 19, "9D": 20, "KS": 50, "AC@2": 51, "9D@2": 71, "KS@2": 101, "pass": 102}
    assert {text: ACTIONS[Move.parse(text)] for text in numbered} == numbered


def test_moves_and_actions_convert_both_ways_and_no_other_action_is_legal():
    for seed, rules in enumerate([Rules(), *[Rules(sequences=2, stock=5)] * 3]):
        for round_ in random_positions(rules, seed):
            position, legal = position_of(round_), round_.legal_moves()
            mask = kernel.legal(position)
            allowed = {action for action in range(-1, len(MOVES) + 1) if bit_of_action(position, action) & mask}
            assert allowed == {ACTIONS[move] for move in legal}
            for move in legal:
                bit = bit_of_move(move, round_)
                assert move_of_bit(bit, round_) == MOVES[action_of_bit(position, bit)] == move
                assert bit_of_action(position, ACTIONS[move]) == bit
