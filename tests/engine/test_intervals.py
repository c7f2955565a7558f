import random

import pytest

from comet_cards.engine.intervals import Sums


@pytest.mark.parametrize(("count", "student"), [(2, 12.706), (6, 2.571), (7, 2.447), (11, 2.228), (121, 1.980)])
def test_a_mean_has_students_interval(count, student):
    estimate = Sums.of(range(count)).mean(per=2)
    assert estimate.mean == (count - 1) / 4
    assert estimate.error == pytest.approx(student * ((count + 1) / 12) ** 0.5 / 2, rel=1e-3)


def test_one_observation_says_nothing_of_the_spread():
    assert Sums.of([5]).mean().ends is None
    assert Sums.of([1]).rate().ends == (0, 1)


def test_a_rate_has_wilsons_interval_even_with_no_success():
    assert Sums(1000, 100, 100).rate().ends == pytest.approx((0.0829, 0.1202), abs=1e-4)
    assert Sums(1000, 0, 0).rate().ends == pytest.approx((0, 0.00383), abs=1e-5)


def test_trials_that_always_agree_count_as_one():
    assert Sums.of([4, 0, 0] * 20).rate(trials=4).ends == pytest.approx(Sums.of([1, 0, 0] * 20).rate().ends)


def test_intervals_cover_the_truth_when_trials_share_their_luck():
    rng, rates, means = random.Random(1), 0, 0
    for _ in range(1000):
        sums = Sums.of(sum(rng.random() < luck for _ in range(4)) for luck in rng.choices((0.05, 0.55), k=30))
        rates += sums.rate(4).low < 0.3 < sums.rate(4).high
        means += sums.mean(4).low < 0.3 < sums.mean(4).high
    assert 930 < rates < 975
    assert 930 < means < 975
