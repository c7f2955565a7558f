"""Rules of thumb, for kernels. A style sees a seat's `Knowledge`, and never a position, so it cannot peek.

Ordinary play leads the run that sheds most and wins the lead back, and saves the Comet for the finish.
Every other style departs from it in one respect.
"""

from typing import NamedTuple

from comet_cards.engine.bits import COMET_BIT, DECK, FOLLOWERS, highest, index_of, lowest, mask_of, pick, popcount
from comet_cards.engine.jit import inline, kernel
from comet_cards.engine.position import (
    COMET_MOVES,
    COMET_ON_SECOND,
    FOLLOWING,
    PASS_BIT,
    Position,
    following,
    hand,
    legal,
)
from comet_cards.game import PACK
from comet_cards.game.cards import JACK

ANY_LEAD, KEEP_COURTS, SHED_COURTS, LONGEST_SUIT, RANDOM_SUIT, KEEP_A_FOLLOWER, RANDOM_LEAD = range(7)
FOR_THE_FINISH, FIRST_CHANCE, FOR_A_RUN, FOR_THE_LAST_CARD = range(4)

_COURTS = mask_of(card for card in PACK if card.rank >= JACK)
_CLUBS = (1 << 13) - 1
_LONG_RUN = 3


class Style(NamedTuple):
    leads: int = ANY_LEAD
    """Which leads it considers. It takes the best of those, or of all if there are none."""
    comet: int = FOR_THE_FINISH
    """When it lays the Comet, besides whenever that takes the hand out at once."""
    remembers: int = 1
    """With 0, it takes every card that it does not hold to be still in play."""


class Knowledge(NamedTuple):
    """What the seat to move knows."""

    own: int
    live: int
    """The cards that are not gone."""
    moves: int
    leading: bool
    first_top: int
    second_top: int


@inline
def knowledge_of(position: Position) -> Knowledge:
    return Knowledge(
        hand(position.hands, position.turn),
        position.hands.held | position.stock.cards,
        legal(position),
        position.lead_pile != FOLLOWING,
        position.first_top,
        position.second_top,
    )


@kernel
def choose(rng: int, style: Style, known: Knowledge) -> tuple[int, int]:
    """The generator's next state, and a legal move. Chance settles ties."""
    own, live = known.own, known.live if style.remembers else DECK
    moves = known.moves & ~COMET_MOVES
    if own & COMET_BIT and _wants_comet(style.comet, known, live):
        if not known.moves & COMET_ON_SECOND:
            return rng, COMET_BIT
        first = _worth(_run(following(known.first_top) & live, live), own)
        second = _worth(_run(following(known.second_top) & live, live), own)
        return rng, COMET_BIT if first <= second else COMET_ON_SECOND
    if known.leading:
        rng, considered = _considered(rng, style.leads, own, live)
        moves = (considered & moves) or moves
    if not moves & (moves - 1):
        return rng, moves
    return pick(rng, _best(moves, own, live))


@inline
def _run(card: int, live: int) -> int:
    """A card and all that can follow from it."""
    cards = (live & FOLLOWERS) | card
    return cards & ~(cards + card)


@inline
def _worth(run: int, own: int) -> int:
    """4 for each card that a run sheds, -1 for each that others shed, and 16 if it wins the lead back."""
    return 4 * popcount(run & own) - popcount(run & ~own) + (16 if run and highest(run) & own else 0)


@inline
def _best(cards: int, own: int, live: int) -> int:
    """The cards whose runs are worth most, with 8 off for stranding a lower card of the same run."""
    best, most, reached, left = 0, -64, 0, own & ~COMET_BIT
    while left:
        card = lowest(left)
        run = _run(card, live)
        worth = _worth(run, own) - (8 if card & reached else 0)
        if card & cards and worth >= most:
            best, most = card | (best if worth == most else 0), worth
        reached, left = reached | run, left ^ card
    return best


@inline
def _wants_comet(timing: int, known: Knowledge, live: int) -> bool:
    if timing == FIRST_CHANCE or popcount(known.own) <= 2:
        return True
    if timing == FOR_THE_LAST_CARD or known.leading:
        return False
    most_shed, leads_to_lose, left = 0, 0, known.own ^ COMET_BIT
    while left:
        run = _run(lowest(left), live)
        most_shed = max(most_shed, popcount(run & left))
        leads_to_lose += 0 if highest(run) & left else 1
        left &= ~run
    if timing == FOR_A_RUN:
        return most_shed >= _LONG_RUN and (known.moves & PASS_BIT) != 0
    return leads_to_lose <= 1


@inline
def _considered(rng: int, leads: int, own: int, live: int) -> tuple[int, int]:
    cards = own & ~COMET_BIT
    if leads == KEEP_COURTS:
        cards &= ~_COURTS
    elif leads == SHED_COURTS:
        cards &= _COURTS
    elif leads == KEEP_A_FOLLOWER:
        cards = _leaving_a_follower(own, live)
    elif leads == LONGEST_SUIT:
        while cards & (cards >> 1):
            cards &= cards >> 1
        cards = _suits_of(cards) * _CLUBS
    elif leads != ANY_LEAD:
        rng, chosen = pick(rng, _suits_of(cards) if leads == RANDOM_SUIT else cards)
        cards = chosen * _CLUBS if leads == RANDOM_SUIT else chosen
    return rng, cards


@inline
def _suits_of(cards: int) -> int:
    """The ace of each suit that is among the cards."""
    aces = 0
    while cards:
        ace = 1 << (index_of(cards) & 48)
        aces, cards = aces | ace, cards & ~(ace * _CLUBS)
    return aces


@inline
def _leaving_a_follower(own: int, live: int) -> int:
    """The leads whose runs empty the hand, or leave it the Comet or a card that follows another player's."""
    leads, left = 0, own & ~COMET_BIT
    while left:
        card = lowest(left)
        run = _run(card, live)
        kept = own & ~run
        if not kept or kept & (COMET_BIT | following(live & ~own & ~run)):
            leads |= card
        left ^= card
    return leads
