import itertools
import random
from collections import Counter
from dataclasses import replace

import pytest

from comet_cards import PACK, Passed, Played, Round, Rules, SetupError
from comet_cards.engine.search.deals import sample_deals
from comet_cards.engine.search.determinization import Determinizer
from comet_cards.engine.search.inference import RANDOM_OPPONENTS
from comet_cards.game import Deal, parse_cards

SMALL_TABLES = [
    (Rules(players=2, stock=3), "2C 3C 4C 5C 6C 7C 9D 2H", (3, 2)),
    (Rules(players=2, stock=3, runs=True), "2C 3C 4C 5C 6C 7C 8C 9D", (2, 3)),
    (Rules(players=3, stock=2), "2C 3C 4C 5C 6C 2H 3H 9D", (2, 2, 2)),
    (Rules(players=3, runs=True), "2C 3C 4C 5C 6C 2H 3H 9D", (2, 3, 3)),
    (Rules(players=4, sequences=2, stock=2), "2C 3C 4C 5C 2H 3H 4H 9D", (2, 2, 1, 1)),
    (Rules(players=4, sequences=2, stock=2, runs=True), "2C 3C 4C 5C 2H 3H 4H 9D", (2, 2, 1, 1)),
]


def deals_of(cards, sizes):
    if not sizes:
        yield from (((), stock) for stock in itertools.permutations(cards))
        return
    for hand in itertools.combinations(sorted(cards), sizes[0]):
        for hands, stock in deals_of(set(cards) - set(hand), sizes[1:]):
            yield (hand, *hands), stock


def all_that_fit(round_):
    """By brute force, the deals that seat 0 cannot tell from the real one. It was dealt its hand, or drew it."""
    own, view = round_.dealt.hands[0], round_.view(0)
    others = set(round_.dealt.stock).union(*round_.dealt.hands[1:])
    for hands, stock in deals_of(others, [len(hand) for hand in round_.dealt.hands[1:]]):
        other = Round.begin(round_.rules, Deal(round_.starter, (own, *hands), stock))
        for move in round_.moves:
            if move not in other.legal_moves():
                break
            other = other.play(move)
        else:
            if other.view(0) == view:
                yield other.dealt


def small_round(rules, cards, sizes, rng):
    cards = iter(rng.sample(parse_cards(cards), sum(sizes) + rules.stock))
    round_ = Round.from_hands(rules, [[next(cards) for _ in range(size)] for size in sizes], 0, list(cards))
    for _ in range(rng.randint(2, 8)):
        if round_.winner is None:
            round_ = round_.play(rng.choice(round_.legal_moves()))
    return round_


@pytest.mark.parametrize(("rules", "cards", "sizes"), SMALL_TABLES)
def test_every_deal_that_fits_comes_up_about_equally_often(rules, cards, sizes):
    rng = random.Random(1)
    strays = freedom = 0
    for seed in range(10):
        round_ = small_round(rules, cards, sizes, rng)
        fitting = set(all_that_fit(round_))
        counts = Counter(sample_deals(round_.view(0), 16 * len(fitting), seed))
        assert set(counts) == fitting
        strays += sum((count - 16) ** 2 / 16 for count in counts.values())
        freedom += len(fitting) - 1
    assert strays < freedom + 4 * (2 * freedom) ** 0.5


def test_deals_of_unequal_weight_are_evened_out():
    # Play went on after each lead, so the 3♣ is held. It went on after the 3♣ too, so the 4♣ or the 3♥ is.
    rules = Rules(players=4, sequences=2, stock=2)
    round_ = Round.from_hands(rules, ["2C KS", "2H QS", "3C JS", "4C"], stock="3H 9S")
    for move in ("2C", "2H@2", "3C"):
        round_ = round_.play(move)
    fitting = set(all_that_fit(round_))
    counts = Counter(sample_deals(round_.view(0), 60 * len(fitting), seed=1))
    assert set(counts) == fitting
    four = parse_cards("4C")[0]
    share = sum(count for deal, count in counts.items() if four in deal.stock) / counts.total()
    assert share == pytest.approx(sum(four in deal.stock for deal in fitting) / len(fitting), abs=0.02)


def impossible_view():
    """The other seat is said to have laid a card on which it had passed."""
    view = Round.from_hands(Rules(players=2), ["AC KH", "3C 5H"]).view(0)
    two = PACK[1]
    return replace(view, history=(Passed(1, (two,), drew=False), Played(1, two, 0, lead=True), Passed(0, (), False)))


def test_a_view_that_no_deal_fits_is_refused():
    with pytest.raises(SetupError, match="no deal"):
        sample_deals(impossible_view(), 1, seed=1)
    with pytest.raises(SetupError, match="no deal"):
        Determinizer(impossible_view(), 1, RANDOM_OPPONENTS).sample(1)
