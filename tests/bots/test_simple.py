import pytest

from comet_cards import Move, Round, Rules, make_bot


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_the_comet_is_kept_until_it_takes_the_hand_out(level):
    def reply(hand, seed):
        round_ = Round.from_hands(Rules(players=3), ["2C 5S", hand, "3C 8S"]).play("2C")
        return str(make_bot(level, seed).choose(round_.view(1)))

    assert {reply("9D 4H 6H", seed) for seed in range(10)} == {"pass"}
    assert {reply("9D 4H", seed) for seed in range(10)} == {"9D"}


def test_medium_leads_the_run_that_sheds_most_and_comes_back():
    round_ = Round.from_hands(Rules(players=3), ["2C 3H 5H 6H 9S", "3C 4H", "10S JS"])
    assert make_bot("medium", seed=1).choose(round_.view(0)) == Move.parse("3H")
