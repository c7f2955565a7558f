import random

import pytest

from comet_cards import Round, Rules, SetupError
from comet_cards.bots import sample_rounds
from tests.helpers import ALL_RULES, played_match, random_positions, twin


@pytest.mark.slow
@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_a_sample_looks_the_same_from_the_seat(rules):
    rng = random.Random(str(rules))
    positions = list(random_positions(rules, rng.randrange(10**6)))
    for round_ in (*rng.sample(positions[:30], 2), rng.choice(positions), positions[-1]):
        seat = rng.choice([None, *range(rules.players)])
        for sample in sample_rounds(round_.view(seat), 2, seed=1):
            assert sample.view(seat) == round_.view(seat)
            sample.dealt.check_full(rules)


def test_samples_differ_and_depend_only_on_the_view_and_the_seed():
    round_ = list(random_positions(Rules(stock=11), seed=3))[12]
    samples = sample_rounds(round_.view(0), 5, seed=1)
    assert len({sample.hands for sample in samples}) == 5
    assert sample_rounds(twin(round_, 0, random.Random(1)).view(0), 5, seed=1) == samples
    assert sample_rounds(round_.view(0), 5, seed=2) != samples


def test_a_view_within_a_match_can_be_sampled():
    match = played_match(Rules(), seed=1, moves=20)
    assert sample_rounds(match.view(1), 1, seed=1)[0].view(1) == match.round.view(1)


def test_bad_arguments_are_named():
    round_ = Round.deal(Rules(), seed=1)
    assert sample_rounds(round_.view(0), 0, seed=1) == []
    for count in (-1, 1.5, "3"):
        with pytest.raises(SetupError, match="count"):
            sample_rounds(round_.view(0), count, seed=1)
    with pytest.raises(TypeError, match="not from a Round"):
        sample_rounds(round_, 1, seed=1)
