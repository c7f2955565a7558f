"""Deals: shuffling, cutting for the start, and checking hands that come from outside."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from comet_cards.game.cards import PACK, Card, parse_cards
from comet_cards.game.errors import SetupError
from comet_cards.game.numbers import checked_seed, how_many
from comet_cards.game.rules import Rules, check_rules
from comet_cards.game.text import t

Hand = tuple[Card, ...]
Cards = str | Iterable[Card | str]


@dataclass(frozen=True, slots=True)
class Deal:
    """How a round begins. Hands are sorted, and the stock has its top card first."""

    starter: int
    hands: tuple[Hand, ...]
    stock: tuple[Card, ...]

    @classmethod
    def shuffled(cls, rules: Rules, starter: int, rng: random.Random) -> Deal:
        check_rules(rules)
        starter = rules.check_seat(starter, "starter")
        places = list(range(len(PACK)))
        rng.shuffle(places)
        stock, dealt = places[: rules.stock], places[rules.stock :]
        hands = (dealt[(seat - starter) % rules.players :: rules.players] for seat in range(rules.players))
        return cls(starter, tuple([_cards_at(sorted(hand)) for hand in hands]), _cards_at(stock))

    @classmethod
    def checked(cls, rules: Rules, starter: int, hands: Sequence[Cards], stock: Cards) -> Deal:
        """Any position that could arise at a first lead. Cards that are not named count as gone."""
        check_rules(rules)
        starter = rules.check_seat(starter, "starter")
        if (given := how_many(hands)) != rules.players:
            raise SetupError(
                t("{players} players need {players} hands, not {given}", players=rules.players, given=given)
            )
        deal = cls(starter, tuple(tuple(sorted(parse_cards(hand))) for hand in hands), parse_cards(stock))
        if not all(deal.hands):
            raise SetupError(t("the hand of seat {seat} is empty", seat=deal.hands.index(())))
        if len(deal.stock) > rules.stock:
            raise SetupError(
                t(
                    "the stock holds {size} cards, but the rules set aside {stock}",
                    size=len(deal.stock),
                    stock=rules.stock,
                )
            )
        for card, count in Counter(sum(deal.hands, deal.stock)).items():
            if count > 1:
                raise SetupError(t("the {card} is dealt more than once", card=card.symbol))
        return deal

    def check_full(self, rules: Rules) -> None:
        """Refuse what no dealer could have dealt from a whole pack."""
        if missing := sorted(set(PACK).difference(self.stock, *self.hands)):
            raise SetupError(t("the {card} is missing from the deal", card=missing[0].symbol))
        for seat, size in enumerate(dealt_sizes(rules, self.starter)):
            if (given := len(self.hands[seat])) != size:
                raise SetupError(
                    t("seat {seat} is dealt {given} cards, and should get {size}", seat=seat, given=given, size=size)
                )


def _cards_at(places: list[int]) -> tuple[Card, ...]:
    return tuple([PACK[place] for place in places])


def dealt_sizes(rules: Rules, starter: int) -> tuple[int, ...]:
    """How many cards each seat gets when they go out one at a time, the starter first."""
    each, extra = divmod(len(PACK) - rules.stock, rules.players)
    return tuple(each + ((seat - starter) % rules.players < extra) for seat in range(rules.players))


def cut(players: int, rng: random.Random) -> int:
    """Each player shows a card and the lowest starts. Those who tie cut again."""
    seats = list(range(players))
    while len(seats) > 1:
        ranks = [card.rank for card in rng.sample(PACK, len(seats))]
        seats = [seat for seat, rank in zip(seats, ranks, strict=True) if rank == min(ranks)]
    return seats[0]


def stream(seed: int | None, *purpose: object) -> random.Random:
    """A random stream for one purpose, unrelated to any other. With no seed, the operating system's."""
    if seed is None:
        return random.SystemRandom()
    return random.Random("/".join(map(str, (checked_seed(seed), *purpose))))
