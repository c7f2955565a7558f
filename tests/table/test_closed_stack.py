"""Each test plays the same moves twice: once with a card gone, and once with it in the stock."""

import pytest

from comet_cards import IllegalMoveError, Move, Round, Rules
from comet_cards.game.narration import tell, tell_run
from comet_cards.game.outlook import run_from
from comet_cards.table import closed_stack


def both_ways(hands, moves, card, seat, **rules):
    for stock in (f"{card} AS 2S", "QD AS 2S"):
        round_ = Round.from_hands(Rules(players=len(hands), stock=3, **rules), hands, stock=stock)
        for move in moves.split():
            round_ = round_.play(move)
        yield round_.view(seat)


def all_that_is_said(view, attempt):
    shown = closed_stack.shown(view)
    with pytest.raises(IllegalMoveError) as refusal:
        closed_stack.check_move(view, Move.parse(attempt))
    return (
        [tell(event, view.rules, "NESW") for event in shown.history],
        closed_stack.piles(view, 4),
        [tell_run(run_from(shown, card), view) for card in view.hand],
        str(refusal.value),
    )


@pytest.mark.parametrize("open_stack", [True, False])
@pytest.mark.parametrize(
    ("hands", "moves", "seat", "attempt", "rules"),
    [
        (["5H 2H", "KC"], "5H", 0, "pass", {}),
        (["4C KS", "5H 5C", "2C 3H", "7S KD"], "4C 5H@2", 2, "2C", {"sequences": 2}),
    ],
)
def test_only_an_open_stack_tells_a_played_card_from_one_in_the_stock(hands, moves, seat, attempt, rules, open_stack):
    in_stock, gone = both_ways(hands, moves, "6H", seat, open_stack=open_stack, **rules)
    assert (all_that_is_said(in_stock, attempt) != all_that_is_said(gone, attempt)) == open_stack
    assert (closed_stack.shown(in_stock) != closed_stack.shown(gone)) == open_stack


def test_a_closed_stack_shows_the_top_cards_and_the_log_from_the_last_of_them():
    view, _ = both_ways(["2H 4H KS", "3H KC", "5H KD"], "2H 3H pass", "6H", 0, open_stack=False)
    assert [tell(event, view.rules, "NES") for event in closed_stack.shown(view).history] == [
        "E plays the 3♥.",
        "S passes and draws a card.",
    ]
    (pile,) = closed_stack.piles(view, 4)
    assert (list(map(str, pile.cards)), str(pile.needed), pile.stop) == (["3H"], "4H", None)
