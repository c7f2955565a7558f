"""The public history of a round: what everyone at the table saw happen, and why."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache

from comet_cards.game.cards import KING, Card
from comet_cards.game.moves import LAY, PASS, Move

Tops = tuple[Card | None, ...]


class BlockReason(StrEnum):
    KING = "king"
    SEVEN_OF_DIAMONDS = "seven_of_diamonds"
    GONE = "gone"
    IN_NO_HAND = "in_no_hand"


@dataclass(frozen=True, slots=True)
class Played:
    """A card was laid. `lead` is true when its player was free to lay any card."""

    seat: int
    card: Card
    pile: int
    lead: bool

    @property
    def move(self) -> Move:
        return LAY[self.pile][self.card]


@dataclass(frozen=True, slots=True)
class Passed:
    """The player held none of the `needed` cards. If they `drew`, only they saw what."""

    seat: int
    needed: tuple[Card, ...]
    drew: bool

    @property
    def move(self) -> Move:
        return PASS


@dataclass(frozen=True, slots=True)
class Stop:
    """Why nobody can go on from the card on `top` of a pile."""

    pile: int
    top: Card
    reason: BlockReason


@dataclass(frozen=True, slots=True)
class Blocked:
    """Every started pile has stopped. The piles are cleared, and `seat` leads again."""

    seat: int
    stops: tuple[Stop, ...]


@dataclass(frozen=True, slots=True)
class WentOut:
    seat: int
    points: int


Event = Played | Passed | Blocked | WentOut


# Only so many things can happen at a table, so all rounds share their events. That saves both time and memory.
@cache
def played(seat: int, card: Card, pile: int, lead: bool) -> Played:
    return Played(int(seat), card, pile, lead)


@lru_cache(maxsize=4096)
def passed(seat: int, needed: Tops, drew: bool) -> Passed:
    return Passed(int(seat), tuple(filter(None, needed)), drew)


@lru_cache(maxsize=4096)
def blocked(seat: int, tops: Tops, needed: Tops) -> Blocked:
    stops = (Stop(pile, top, stop_reason(top, next_is_gone=not needed[pile])) for pile, top in enumerate(tops) if top)
    return Blocked(int(seat), tuple(stops))


def moves_in(history: Iterable[Event]) -> tuple[Move, ...]:
    return tuple([event.move for event in history if isinstance(event, (Played, Passed))])


def stop_reason(top: Card, *, next_is_gone: bool) -> BlockReason:
    """Why a sequence that cannot go on has stopped at `top`."""
    if top.next is None:
        return BlockReason.KING if top.rank == KING else BlockReason.SEVEN_OF_DIAMONDS
    return BlockReason.GONE if next_is_gone else BlockReason.IN_NO_HAND
