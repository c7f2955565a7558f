import random
from dataclasses import replace

import pytest

from comet_cards import Round, make_bot
from tests.helpers import ALL_RULES, random_positions, twin


def check_that_hidden_cards_change_nothing(all_rules):
    bots = [make_bot(level, seed=4) for level in ("random", "easy", "medium")]
    compared = 0
    for seed, rules in enumerate(all_rules):
        rng = random.Random(seed)
        choices = [round_ for round_ in random_positions(rules, seed) if len(round_.legal_moves()) > 1]
        for round_ in rng.sample(choices, min(2, len(choices))):
            for seat in (round_.turn, rules.left_of(round_.turn), None):
                if other := twin(round_, seat, rng, tries=5):
                    assert other.view(seat) == round_.view(seat)
                    for bot in bots if seat == round_.turn else ():
                        assert bot.choose(other.view(seat)) == bot.choose(round_.view(seat))
                    compared += 1
    return compared


def test_cards_that_a_seat_cannot_see_change_neither_its_view_nor_a_bots_choice():
    assert check_that_hidden_cards_change_nothing(ALL_RULES) > 300


@pytest.mark.parametrize(
    "leak",
    [
        lambda round_, view: replace(view, drawn=round_.stock[:1]),
        lambda round_, view: replace(view, gone=round_.hands[-1]),
        lambda round_, view: replace(view, totals=(round_.hands[0][-1].rank,)),
    ],
    ids=["top of the stock", "a whole hand", "one rank"],
)
def test_that_check_catches_a_planted_leak(monkeypatch, leak):
    honest = Round.view
    monkeypatch.setattr(Round, "view", lambda round_, seat: leak(round_, honest(round_, seat)))
    with pytest.raises(AssertionError):
        check_that_hidden_cards_change_nothing(ALL_RULES)
