import random
from collections import Counter

import pytest

from comet_cards import PACK, Rules
from comet_cards.engine import bits
from comet_cards.game.scoring import hand_points

RNG = random.Random(1)
MASKS = [1, 2**62, 2**63 - 1, bits.DECK] + [RNG.getrandbits(63) & RNG.getrandbits(63) for _ in range(200)]


def test_counting_and_finding_bits():
    for mask in MASKS:
        ones = [1 << place for place in range(63) if mask >> place & 1]
        assert (bits.popcount(mask), bits.lowest(mask), bits.highest(mask)) == (len(ones), ones[0], ones[-1])
        assert 1 << bits.index_of(mask) == ones[0]
        assert [bits.nth_bit(mask, n) for n in range(len(ones))] == ones
        assert [bits.portable_nth_bit(mask, n) for n in range(len(ones))] == ones


@pytest.mark.parametrize(
    ("processor", "features", "fast"),
    [
        ("znver3", "+avx2,+bmi2", True),
        ("znver2", "+bmi2", False),
        ("ivybridge", "-bmi2", False),
        ("apple-m1", "", False),
    ],
)
def test_pdep_is_used_only_where_it_is_fast(processor, features, fast):
    assert bits.has_fast_deposit(processor, features) == fast


@pytest.mark.parametrize("comet_points", [18, 36])
def test_masks_hold_cards_and_count_as_the_referee_does(comet_points):
    for size in range(len(PACK) + 1):
        cards = tuple(sorted(random.Random(size).sample(PACK, size)))
        assert bits.cards_of(bits.mask_of(cards)) == cards
        assert bits.pips(bits.mask_of(cards), comet_points) == hand_points(cards, Rules(comet_points=comet_points))


def test_the_generator_matches_its_definition_in_whole_numbers():
    rng = state = bits.seeded(10**30, "test")
    for _ in range(100):
        state = (state + 0x2D358DCCAA6C78A5) % 2**64
        high, low = divmod(state * (state ^ 0x8BB84B93962EACC9), 2**64)
        assert bits.uniform(rng)[1] == (high ^ low) % 2**53 / 2**53
        rng, drawn = bits.random_bits(rng)
        assert drawn % 2**64 == high ^ low


def test_every_card_is_picked_as_often():
    rng, seen = bits.seeded(1), Counter()
    for _ in range(51 * 400):
        rng, card = bits.pick(rng, bits.DECK)
        seen[bits.card_of(card)] += 1
    assert sum((seen[card] - 400) ** 2 / 400 for card in PACK) < 87  # chi-squared, 50 degrees, p = 0.001
