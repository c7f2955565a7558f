import re

import pytest

from comet_cards import IllegalMoveError
from comet_cards.coach.tutorial import slides
from comet_cards.game import Blocked, Passed, Played

MOVES = ["8H", "10H", "pass", "7D", "2C", "9D", "QS"]


def test_the_newcomer_does_each_thing_and_goes_out():
    assert [str(slides(MOVES[:made])[-1].offered[0]) for made in range(len(MOVES))] == MOVES
    end = slides(MOVES)[-1].round
    own = [event for event in end.history if event.seat == 0]
    assert {event.lead for event in own if isinstance(event, Played)} == {True, False}
    assert {Passed, Blocked} <= set(map(type, own))
    assert (end.winner, end.points) == (0, 33)


def test_no_move_is_left_out_of_what_is_shown():
    shown = [len(slide.round.moves) for made in range(len(MOVES) + 1) for slide in slides(MOVES[:made])]
    assert shown == sorted(shown)
    assert set(shown) == set(range(shown[-1] + 1))


def test_words_that_name_the_next_card_are_true():
    asked = [slides(MOVES[:made])[-1] for made in range(len(MOVES))]
    named = [(found[1], slide) for slide in asked if (found := re.search(r"The (\S+) is next", slide.text))]
    assert len(named) == 2
    assert all(card == slide.round.needed[0].symbol for card, slide in named)


@pytest.mark.parametrize(
    ("moves", "reason"),
    [
        (["QS"], "you may lead any card. This time, lead the 8♥"),
        (["pass"], "it is your lead"),
        (["8H", "2C"], "you hold the 10♥ and must play it"),
        (["8H", "10H", "QS"], "the Q♠ does not follow"),
        (["8H", "10H", "comet"], "the Comet is allowed, but it is worth more at the finish. For now, pass"),
        ([*MOVES[:5], "pass"], "you may pass here. This time, play the Comet"),
        ([*MOVES, "pass"], "the round is over"),
    ],
)
def test_a_move_off_the_script_gets_its_reason(moves, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        slides(moves)
