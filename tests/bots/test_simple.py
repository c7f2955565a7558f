import pytest

from comet_cards import Round, Rules, SetupError, make_bot
from comet_cards.game.scoring import margin


def mean_margin(level, against, players, rounds):
    total = 0.0
    for seed in range(rounds):
        seat = seed % players
        bots = [make_bot(level if other == seat else against, seed) for other in range(players)]
        round_ = Round.deal(Rules(players=players), seed=seed // players)
        while moves := round_.legal_moves():
            round_ = round_.play(bots[round_.turn].choose(round_.view(round_.turn)) if moves[1:] else moves[0])
        total += margin(seat, round_.winner, round_.points, players)
    return total / rounds


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize(("level", "weaker"), [("easy", "random"), ("medium", "easy")])
def test_each_level_beats_the_one_before(level, weaker, players):
    assert mean_margin(level, weaker, players, rounds=240) > 1


def test_an_unknown_level_lists_the_known_ones():
    with pytest.raises(SetupError, match="random, easy, medium"):
        make_bot("genius")


def test_a_bot_that_is_not_to_move_says_so():
    with pytest.raises(ValueError, match="not to move"):
        make_bot("easy").choose(Round.deal(Rules(), seed=1).view(1))
