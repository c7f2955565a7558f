"""Shuffling and dealing, for kernels."""

from comet_cards.engine.bits import DECK, pick, popcount, random_bits
from comet_cards.engine.jit import inline, kernel
from comet_cards.engine.position import NO_HANDS, NO_STOCK, House, Position, Stock, begin, give, left_of, stacked


@inline
def pick_many(rng: int, cards: int, count: int) -> tuple[int, int]:
    """The generator's next state, and `count` of the cards, each such set as likely as the next.

    Random words choose about that many at once, and single picks mend the count. No step favours any card.
    """
    eighths, chosen = min(7, (16 * count // max(1, popcount(cards)) + 1) >> 1), 0
    for digit in range(3):
        rng, bits = random_bits(rng)
        chosen = chosen | bits if (eighths >> digit) & 1 else chosen & bits
    chosen &= cards
    excess = popcount(chosen) - count
    before = left = chosen if excess > 0 else cards ^ chosen
    for _ in range(abs(excess)):
        rng, card = pick(rng, left)
        left ^= card
    return rng, chosen ^ before ^ left


@inline
def shuffled_stock(rng: int, cards: int, count: int) -> tuple[int, Stock]:
    """The generator's next state, and a stock of `count` of the cards in random order."""
    stock = NO_STOCK
    for _ in range(count):
        rng, card = pick(rng, cards ^ stock.cards)
        stock = stacked(stock, card)
    return rng, stock


@kernel
def deal(rng: int, house: House, stock_size: int, starter: int) -> tuple[int, Position]:
    """The generator's next state, and a new round."""
    rng, stock = shuffled_stock(rng, DECK, stock_size)
    hands, left, seat = NO_HANDS, DECK ^ stock.cards, starter
    for waiting in range(house.players, 1, -1):
        rng, cards = pick_many(rng, left, (popcount(left) + waiting - 1) // waiting)
        hands, left, seat = give(hands, seat, cards), left ^ cards, left_of(seat, house.players)
    return rng, begin(house, give(hands, seat, left), stock, starter)
