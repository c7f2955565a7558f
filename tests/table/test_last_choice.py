"""The latest round in which a seat had a choice, which decides whether a challenge is offered."""

import pytest

from comet_cards import Round, Rules
from comet_cards.table.snapshots import last_choice


def played(hands, moves):
    round_ = Round.from_hands(Rules(players=2), hands)
    for move in moves.split():
        round_ = round_.play(move)
    assert round_.winner is not None
    return round_


FORCED = played(["2H 4H", "3H KS"], "2H 3H 4H")
COMET_SAVED = played(["2H 3H", "9D KS"], "2H pass 3H")
LAST_CARD_LED = played(["2H 5C", "3H KS"], "2H 3H KS")


@pytest.mark.parametrize(
    ("rounds", "numbers"),
    [
        ([FORCED], [1, 0]),
        ([COMET_SAVED], [1, 1]),
        ([LAST_CARD_LED], [1, 0]),
        ([COMET_SAVED, COMET_SAVED, FORCED], [3, 2]),
    ],
)
def test_only_a_turn_with_several_legal_moves_is_a_choice(rounds, numbers):
    assert [last_choice(rounds, seat) for seat in (0, 1)] == numbers
