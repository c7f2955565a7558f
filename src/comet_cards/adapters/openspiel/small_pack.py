"""A pack of a few cards, whose deals can all be listed. The rest of the cards count as gone."""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence

from comet_cards.game import Card, Deal, Rules, SetupError
from comet_cards.game.cards import parse_cards
from comet_cards.game.deal import Hand

MAX_DEALS = 100_000


def checked_pack(text: str, rules: Rules) -> Hand:
    cards = tuple(sorted(parse_cards(text)))
    if len(set(cards)) < len(cards):
        raise SetupError("cards names a card more than once")
    if len(cards) < rules.players + rules.stock:
        raise SetupError(f"{len(cards)} cards are too few for {rules.players} hands and a stock of {rules.stock}")
    if count_deals(cards, rules) > MAX_DEALS:
        raise SetupError(f"these {len(cards)} cards have more than {MAX_DEALS:,} deals; name fewer, or none for all 51")
    return cards


def count_deals(cards: Hand, rules: Rules) -> int:
    return math.factorial(len(cards)) // math.prod(map(math.factorial, _hand_sizes(cards, rules, 0)))


@functools.lru_cache(maxsize=8)
def all_deals(cards: Hand, rules: Rules, starter: int) -> tuple[Deal, ...]:
    return tuple(
        Deal(starter, hands, stock)
        for stock in itertools.permutations(cards, rules.stock)
        for hands in _splits([card for card in cards if card not in stock], _hand_sizes(cards, rules, starter))
    )


def _hand_sizes(cards: Hand, rules: Rules, starter: int) -> list[int]:
    dealt = range(len(cards) - rules.stock)
    return [len(dealt[(seat - starter) % rules.players :: rules.players]) for seat in range(rules.players)]


def _splits(cards: Sequence[Card], sizes: Sequence[int]) -> Iterator[tuple[Hand, ...]]:
    if not sizes:
        yield ()
        return
    for hand in itertools.combinations(cards, sizes[0]):
        for others in _splits([card for card in cards if card not in hand], sizes[1:]):
            yield (hand, *others)
