"""Cards, the pack, and reading cards as people type them."""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

from comet_cards.game.errors import NotationError, quoted
from comet_cards.game.notebook import with_card_faces
from comet_cards.game.text import t, tc

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
MAX_TEXT = 2000

_RANK_LETTERS = ("", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_SUIT_LETTERS = "CDHS"


class Suit(IntEnum):
    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3

    @property
    def letter(self) -> str:
        return _SUIT_LETTERS[self]

    @property
    def symbol(self) -> str:
        return "♣♦♥♠"[self]


class Card(NamedTuple):
    """A playing card. Cards sort by suit, then by rank from ace (1) to king (13)."""

    suit: Suit
    rank: int

    @classmethod
    def parse(cls, text: str) -> Card:
        """Read one card: `10h`, `TH`, `h10`, `10♥`, `ten of hearts` or `comet`."""
        cards = parse_cards(text) if isinstance(text, str) else ()
        if len(cards) != 1:
            raise NotationError(
                t("{text} is not one card; write a rank and a suit, like 10H or QS, or 'comet'", text=quoted(text))
            )
        return cards[0]

    @property
    def next(self) -> Card | None:
        """The card that follows this one. Nothing follows a king, the 7♦ or the Comet."""
        return NEXT.get(self)

    @property
    def rank_letter(self) -> str:
        """The rank as it is printed in a card's corner."""
        return _COURT_LETTERS.get(self.rank, str(self.rank))

    @property
    def symbol(self) -> str:
        """The card as players write it: `10♥`, or `Comet`."""
        return _SYMBOLS[self]

    @property
    def name(self) -> str:
        """The card as players say it: `10 of hearts`, or `Comet`."""
        return _NAMES[self]

    def __str__(self) -> str:
        return _RANK_LETTERS[self.rank] + _SUIT_LETTERS[self.suit]

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def _repr_html_(self) -> str:
        return with_card_faces(str(self))


COMET = Card(Suit.DIAMONDS, 9)
_LEFT_OUT = Card(Suit.DIAMONDS, 8)
PACK = tuple(card for suit in Suit for rank in range(ACE, KING + 1) if (card := Card(suit, rank)) != _LEFT_OUT)

NEXT = {
    low: high for low, high in itertools.pairwise(PACK) if high == (low.suit, low.rank + 1) and COMET not in (low, high)
}

_COURT_LETTERS: dict[int, str] = {
    ACE: tc("court letter", "A"),
    JACK: tc("court letter", "J"),
    QUEEN: tc("court letter", "Q"),
    KING: tc("court letter", "K"),
}
RANK_NAMES = {ACE: tc("rank", "ace"), JACK: tc("rank", "jack"), QUEEN: tc("rank", "queen"), KING: tc("rank", "king")}
SUIT_NAMES = (tc("suit", "clubs"), tc("suit", "diamonds"), tc("suit", "hearts"), tc("suit", "spades"))
_SYMBOLS = {
    card: tc("card symbol", "{rank}{suit}", rank=card.rank_letter, suit=card.suit.symbol) for card in (*PACK, _LEFT_OUT)
}
_NAMES = {
    card: tc("card name", "{rank} of {suit}", rank=RANK_NAMES.get(card.rank, card.rank), suit=SUIT_NAMES[card.suit])
    for card in (*PACK, _LEFT_OUT)
}
_SYMBOLS[COMET] = _NAMES[COMET] = tc("card name", "Comet")

_SPELLED = [
    "ace",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "jack",
    "queen",
    "king",
]
_RANKS = (
    {word: rank for rank, word in enumerate(_SPELLED, start=ACE)}
    | {letter.lower(): rank for rank, letter in enumerate(_RANK_LETTERS) if letter}
    | {"t": 10, "knave": JACK}
)
_SUITS = {
    word: suit
    for suit in Suit
    for word in (suit.name.lower(), suit.name.lower()[:-1], suit.letter.lower(), suit.symbol, "♧♢♡♤"[suit])
} | {"❤": Suit.HEARTS}
_RANK, _SUIT = ("|".join(sorted(words, key=len, reverse=True)) for words in (_RANKS, _SUITS))
_CARD = re.compile(
    rf"(?:the\s+)?(?:(?:comet|☄)|(?P<rank>{_RANK})(?:\s+of\s+|\s*-?\s*)(?P<suit>{_SUIT})"
    rf"|(?P<suit_first>{_SUIT})\s*(?P<rank_last>{_RANK}))(?:(?![a-z0-9])|(?<=[^a-z0-9]))"
)
_GAP = re.compile(r"(?:[\s,;+/&.]|\band\b)*")
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200e\u200f"))
_NOTATION = {str(card): card for card in PACK}


def parse_cards(cards: str | Iterable[Card | str]) -> tuple[Card, ...]:
    """Read any number of cards, in the order given, from one text or from a list."""
    if not isinstance(cards, Iterable):
        raise NotationError(f"{quoted(cards)} is not a list of cards")
    if not isinstance(cards, str):
        return tuple(checked_card(card) for card in cards)
    if len(cards) > MAX_TEXT:
        raise NotationError(
            t("{text} is too long to be cards (the limit is {limit} characters)", text=quoted(cards), limit=MAX_TEXT)
        )
    with suppress(KeyError):
        return tuple([_NOTATION[word] for word in cards.split(" ")])
    text = " ".join(unicodedata.normalize("NFKC", cards).translate(_INVISIBLE).lower().split())
    found = []
    while text := _GAP.sub("", text, count=1):
        match = _CARD.match(text)
        if match is None:
            word = quoted(re.split(r"[\s,;]", text)[0].upper())
            raise NotationError(
                t("{text} is not a card; write a rank and a suit, like 10H or QS, or 'comet'", text=word)
            )
        rank, suit = match["rank"] or match["rank_last"], match["suit"] or match["suit_first"]
        found.append(checked_card(Card(_SUITS[suit], _RANKS[rank])) if rank else COMET)
        text = text[match.end() :]
    return tuple(found)


def write_cards(cards: Iterable[Card]) -> str:
    """Cards in notation, with spaces between them."""
    return " ".join(map(str, cards))


_IN_PACK = {card: card for card in PACK}


def checked_card(card: object) -> Card:
    """The pack's own card that `card` is or names."""
    if isinstance(card, str):
        return Card.parse(card)
    if card == _LEFT_OUT:
        raise NotationError(t("the 8♦ is not in the pack: Comet is played without it"))
    if not isinstance(card, Card) or card not in _IN_PACK:
        raise NotationError(f"{quoted(tuple(card) if isinstance(card, Card) else card)} is not a card")
    return _IN_PACK[card]
