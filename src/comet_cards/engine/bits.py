"""Sets of cards as bit masks, and random numbers, for kernels.

A card is bit `16 * suit + rank - 1` of a signed 64-bit integer. So a mask is never negative, `card << 1` is one
rank up, and the bit above a king is never held.

The random generator's state is one integer, passed in and handed back: `rng, card = pick(rng, hand)`.
"""

import hashlib
from collections.abc import Iterable
from typing import Any

import numpy as np

from comet_cards.engine.jit import inline, intrinsic, ir
from comet_cards.game import COMET, PACK, Card


def bit_of(card: Card) -> int:
    return 1 << (16 * card.suit + card.rank - 1)


def mask_of(cards: Iterable[Card | None]) -> int:
    """The mask of some cards. None stands for no card."""
    return sum({bit_of(card) for card in cards if card})


_CARDS = {bit_of(card): card for card in PACK}


def card_of(bit: int) -> Card:
    return _CARDS[bit]


def cards_of(mask: int) -> tuple[Card, ...]:
    """The cards in a mask, sorted."""
    return tuple(card for bit, card in _CARDS.items() if mask & bit)


def seeded(seed: int, *purpose: object) -> int:
    """A generator's state for one purpose, unrelated to any other. The seed may be any whole number."""
    text = "/".join(map(str, (seed, *purpose)))
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), signed=True)


DECK = mask_of(PACK)
COMET_BIT = bit_of(COMET)
FOLLOWERS = mask_of(card.next for card in PACK)
"""The cards that can follow another: all but the aces, the Comet and the 10♦."""

_RANK_1, _RANK_2, _RANK_4, _RANK_8 = (
    mask_of(card for card in PACK if card.rank & digit and card != COMET) for digit in (1, 2, 4, 8)
)
_BYTES = 0x0101010101010101
_NTH_IN_BYTE = np.array(
    [([1 << place for place in range(8) if (byte >> place) & 1] + [0] * 8)[:8] for byte in range(256)], np.uint8
).ravel()
_SLOW_DEPOSIT = ("bdver4", "znver1", "znver2")


def has_fast_deposit(processor: str, features: str) -> bool:
    """Whether a processor, as LLVM describes it, has `pdep` in hardware. AMD's before Zen 3 emulate it slowly."""
    return "+bmi2" in features.split(",") and processor not in _SLOW_DEPOSIT


@intrinsic(int, returns=int)
def _ones(context: Any, builder: Any, mask: Any) -> Any:
    return builder.ctpop(mask)


@intrinsic(int, returns=int)
def _trailing_zeros(context: Any, builder: Any, mask: Any) -> Any:
    return builder.cttz(mask, ir.IntType(1)(0))


@intrinsic(int, returns=int)
def _leading_zeros(context: Any, builder: Any, mask: Any) -> Any:
    return builder.ctlz(mask, ir.IntType(1)(0))


@intrinsic(int, int, returns=int)
def _deposited(context: Any, builder: Any, bit: Any, mask: Any) -> Any:
    """`pdep` where it is fast. Elsewhere the constant -1, which the compiler folds into the test for it."""
    if not has_fast_deposit(*context.codegen().magic_tuple()[1:]):
        return mask.type(-1)
    name = "llvm.x86.bmi.pdep.64"
    deposit = builder.module.declare_intrinsic(name, fnty=ir.FunctionType(mask.type, [mask.type] * 2))
    return builder.and_(builder.call(deposit, [bit, mask]), mask.type(2**63 - 1))


@intrinsic(int, int, returns=int)
def wrapping_add(context: Any, builder: Any, a: Any, b: Any) -> Any:
    """A sum that may overflow, which Numba's `+` must not."""
    return builder.add(a, b)


@intrinsic(int, int, returns=int)
def high_product(context: Any, builder: Any, a: Any, b: Any) -> Any:
    """The upper half of the unsigned 128-bit product. `a * b` is the lower."""
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(a, wide), builder.zext(b, wide))
    return builder.trunc(builder.lshr(product, wide(64)), a.type)


@inline
def popcount(mask: int) -> int:
    return _ones(mask)


@inline
def lowest(mask: int) -> int:
    """The lowest set bit, or 0."""
    return mask & -mask


@inline
def highest(mask: int) -> int:
    """The highest set bit of a mask that is not empty."""
    return 1 << (63 - _leading_zeros(mask))


@inline
def index_of(mask: int) -> int:
    """The place of the lowest set bit, or 64."""
    return _trailing_zeros(mask)


@inline
def nth_bit(mask: int, n: int) -> int:
    """Set bit number `n` of a mask, counting from 0 at the lowest. The mask must have that many."""
    deposited = _deposited(1 << n, mask)
    return deposited if deposited >= 0 else portable_nth_bit(mask, n)


@inline
def portable_nth_bit(mask: int, n: int) -> int:
    """`nth_bit` with no branch and no special instruction: running counts find the byte, and a table the bit."""
    counts = mask - ((mask >> 1) & (0x55 * _BYTES))
    counts = (counts & (0x33 * _BYTES)) + ((counts >> 2) & (0x33 * _BYTES))
    running = ((counts + (counts >> 4)) & (0x0F * _BYTES)) * _BYTES
    passed = (((n | 0x40) * _BYTES - running) >> 6) & _BYTES
    shift = ((passed * _BYTES) >> 56) * 8
    within = n - (((running << 8) >> shift) & 0xFF)
    return int(np.int64(_NTH_IN_BYTE[(((mask >> shift) & 0xFF) * 8 + within) & 0x7FF])) << shift


@inline
def pips(mask: int, comet_points: int) -> int:
    """What the cards count."""
    ranks = _ones(mask & _RANK_1) + 2 * _ones(mask & _RANK_2) + 4 * _ones(mask & _RANK_4) + 8 * _ones(mask & _RANK_8)
    return ranks + (comet_points if mask & COMET_BIT else 0)


@inline
def random_bits(rng: int) -> tuple[int, int]:
    """The next state, and 64 random bits, the sign among them. This is the wyrand generator."""
    rng = wrapping_add(rng, 0x2D358DCCAA6C78A5)
    mixed = rng ^ -0x7447B46C69D15337
    return rng, high_product(rng, mixed) ^ (rng * mixed)


@inline
def below(rng: int, limit: int) -> tuple[int, int]:
    """The next state, and a number from 0 to `limit - 1`."""
    rng, bits = random_bits(rng)
    return rng, high_product(bits, limit)


@inline
def uniform(rng: int) -> tuple[int, float]:
    """The next state, and a number from 0 up to, but never, 1."""
    rng, bits = random_bits(rng)
    return rng, (bits & 0x1FFFFFFFFFFFFF) / 0x20000000000000


@inline
def pick(rng: int, mask: int) -> tuple[int, int]:
    """The next state, and one set bit of a mask that is not empty."""
    rng, n = below(rng, _ones(mask))
    return rng, nth_bit(mask, n)
