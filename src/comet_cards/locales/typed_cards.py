"""Cards as people type them, in any of the languages: `dame de cœur`, `Herz Dame`, `R♠`.

Whatever can be read as English is English, so no language changes what another's input means.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from comet_cards.game.cards import COMET, MAX_TEXT, Card, Suit, checked_card, parse_cards
from comet_cards.game.errors import NotationError, quoted
from comet_cards.game.text import t, tc
from comet_cards.locales import in_every_language

# Translators: what may be typed for each rank from ace to king, with commas between ranks and / between spellings.
_RANKS = tc("typed", "ace/a, two, three, four, five, six, seven, eight, nine, ten/t, jack/knave/j, queen/q, king/k")
# Translators: what may be typed for each suit. A letter that two suits share is answered with a question.
_SUITS = tc("typed", "clubs/club/c, diamonds/diamond/d, hearts/heart/h, spades/spade/s")
_COMET = tc("typed", "comet")
# Translators: the word between a rank and its suit, or - if there is none.
_OF = tc("typed", "of")
# Translators: words that may stand before a card, or between two.
_FILLERS = tc("typed", "the/and")

_END = r"(?:(?![a-z0-9])|(?<=[^a-z0-9]))"


class _Grammar(NamedTuple):
    ranks: dict[str, set[int]]
    suits: dict[str, set[int]]
    orders: tuple[re.Pattern[str], ...]
    gap: re.Pattern[str]


def read_cards(text: str) -> tuple[Card, ...]:
    """`parse_cards` for every language. Letters that could be two cards are refused."""
    try:
        return parse_cards(text)
    except NotationError:
        if len(text) > MAX_TEXT:
            raise
    grammar, rest, cards = _grammar(), " ".join(folded(text).split()), []
    while rest := grammar.gap.sub("", rest, count=1):
        card, length = _first_card(rest, grammar)
        cards.append(card)
        rest = rest[length:]
    return tuple(cards)


def read_card(text: str) -> Card:
    """`Card.parse` for every language."""
    cards = read_cards(text)
    return cards[0] if len(cards) == 1 else Card.parse(text)


def folded(text: str) -> str:
    """`text` as it is compared with a catalogue's words: in lower case, with no accents and nothing invisible."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe").replace("’", "'"))
    return "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))


def spellings(text: str) -> set[str]:
    """The `folded` words of a `Text` such as "the/and", in every language."""
    return {word.strip() for words in in_every_language(text) for word in folded(words).split("/")}


def _first_card(text: str, grammar: _Grammar) -> tuple[Card, int]:
    """The card that `text` starts with, and its length. The longest reading counts: `as de pique` is not `AS`."""
    matches = [match for order in grammar.orders if (match := order.match(text))]
    if not matches:
        word = quoted(re.split(r"[\s,;]", text)[0].upper())
        raise NotationError(t("{text} is not a card; write a rank and a suit, like 10H or QS, or 'comet'", text=word))
    length = max(match.end() for match in matches)
    first, *others = sorted({card for match in matches if match.end() == length for card in _meant(match, grammar)})
    if others:
        raise NotationError(
            t(
                "{text} could be the {card} or the {other_card}; write the suit in full",
                text=quoted(text[:length].upper()),
                card=first.symbol,
                other_card=others[-1].symbol,
            )
        )
    return checked_card(first), length


def _meant(match: re.Match[str], grammar: _Grammar) -> list[Card]:
    if not match.groups():
        return [COMET]
    return [Card(Suit(suit), rank) for suit in grammar.suits[match["suit"]] for rank in grammar.ranks[match["rank"]]]


@cache
def _grammar() -> _Grammar:
    ranks = _numbered(_RANKS, start=1) | {str(rank): {rank} for rank in range(2, 11)}
    signs = {sign: {int(suit)} for suit in Suit for sign in (suit.symbol, "♧♢♡♤"[suit])} | {"❤": {int(Suit.HEARTS)}}
    suits = _numbered(_SUITS, start=0) | signs
    rank, suit = f"(?P<rank>{_any_of(ranks)})", f"(?P<suit>{_any_of(suits)})"
    orders = (
        f"{rank}(?: {_any_of(spellings(_OF))} | ?-? ?){suit}",
        f"{suit} ?-? ?{rank}",
        _any_of({"☄", *spellings(_COMET)}),
    )
    gap = rf"(?:[\s,;+/&.]|\b{_any_of(spellings(_FILLERS))}{_END})*"
    return _Grammar(ranks, suits, tuple(re.compile(order + _END) for order in orders), re.compile(gap))


def _numbered(text: str, start: int) -> dict[str, set[int]]:
    """Each word of a list such as "ace/a, two", with every place that it has in some language."""
    places = defaultdict(set)
    for words in in_every_language(text):
        for place, alike in enumerate(folded(words).split(","), start):
            for word in alike.split("/"):
                places[word.strip()].add(place)
    return dict(places)


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, sorted(words, key=len, reverse=True)))})"
