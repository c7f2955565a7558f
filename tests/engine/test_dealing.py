import itertools
from collections import Counter

import pytest

from comet_cards import PACK, Rules
from comet_cards.engine.bits import DECK, card_of, cards_of, mask_of, seeded
from comet_cards.engine.convert import house_of
from comet_cards.engine.dealing import deal, pick_many
from comet_cards.engine.position import draw, hand
from comet_cards.game import Deal
from tests.helpers import ALL_RULES


def dealt(rng, rules, starter):
    rng, position = deal(rng, house_of(rules), rules.stock, starter)
    stock, order = position.stock, []
    while stock.cards:
        stock, card = draw(stock)
        order.append(card_of(card))
    hands = [cards_of(hand(position.hands, seat)) for seat in range(rules.players)]
    return rng, Deal.checked(rules, position.turn, hands, order)


def is_even(counts, cells):
    """Chi-squared, within four standard deviations of what fair counts give."""
    expected = counts.total() / cells
    statistic = sum((count - expected) ** 2 / expected for count in counts.values())
    return len(counts) == cells and statistic < cells - 1 + 4 * (2 * (cells - 1)) ** 0.5


def test_the_referee_accepts_every_deal():
    rng = seeded(1)
    for rules in ALL_RULES:
        for starter in range(rules.players):
            rng, made = dealt(rng, rules, starter)
            made.check_full(rules)
            assert made.starter == starter


@pytest.mark.parametrize("count", range(8))
def test_every_set_of_cards_is_picked_as_often(count):
    cards, rng, seen = PACK[::8], seeded(count), Counter()
    sets = {mask_of(chosen) for chosen in itertools.combinations(cards, count)}
    mask = mask_of(cards)
    for _ in range(300 * len(sets)):
        rng, chosen = pick_many(rng, mask, count)
        seen[chosen] += 1
    assert set(seen) == sets
    assert len(sets) == 1 or is_even(seen, len(sets))


def test_no_seat_and_no_place_in_the_stock_favours_a_card():
    house, rng = house_of(Rules(stock=11)), seeded(2)
    holders, tops = Counter(), Counter()
    for _ in range(2000):
        rng, position = deal(rng, house, 11, 0)
        holders.update((seat, card) for seat in range(4) for card in cards_of(hand(position.hands, seat)))
        tops[draw(position.stock)[1]] += 1
    assert is_even(holders, 4 * len(PACK))
    assert is_even(tops, DECK.bit_count())
