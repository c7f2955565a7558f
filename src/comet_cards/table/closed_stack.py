"""What a front end may show of the played cards.

A `View` has a perfect memory. Under a closed stack the players must do the remembering, so nothing that they are shown
may depend on which earlier cards were played. With an open stack, everything here shows all there is.
"""

from dataclasses import dataclass, replace

from comet_cards.game import COMET, Blocked, Card, Event, IllegalMoveError, Move, Passed, Played, Stop, View
from comet_cards.game.events import stop_reason
from comet_cards.game.refusals import why_not


@dataclass(frozen=True, slots=True)
class Pile:
    cards: tuple[Card, ...]
    """Its latest cards, the top one last. After a block they stay until the next lead."""
    needed: Card | None
    stop: Stop | None
    """Why it cannot go on, if that may be told."""


def shown(view: View) -> View:
    """`view` without what a closed stack hides. Its history is the end of the whole one, and no card is `gone`."""
    if view.rules.open_stack:
        return view
    needed = tuple(top.next if top else None for top in view.tops)
    return replace(view, gone=(), needed=needed, history=tuple(_told(event, needed) for event in latest(view)))


def latest(view: View) -> tuple[Event, ...]:
    """The history from the last card on."""
    for index in reversed(range(len(view.history))):
        if isinstance(view.history[index], Played):
            return view.history[index:]
    return ()


def piles(view: View, depth: int = 1) -> tuple[Pile, ...]:
    """Each pile with up to `depth` of its cards, or under a closed stack with its top card alone."""
    seen = shown(view)
    block = seen.history[-1] if seen.history and isinstance(seen.history[-1], Blocked) else None
    stops = {stop.pile: stop for stop in block.stops} if block else {}
    history = view.history[:-1] if block else view.history
    found = []
    for pile, (top, needed) in enumerate(zip(seen.tops, seen.needed, strict=True)):
        if top and top != COMET and needed is None and view.winner is None:
            stops[pile] = Stop(pile, top, stop_reason(top, next_is_gone=True))
        cards = _cards_on(pile, history, depth if view.rules.open_stack else 1)
        found.append(Pile(cards, needed if view.winner is None else None, stops.get(pile)))
    return tuple(found)


def check_move(view: View, move: Move) -> None:
    """Refuse an illegal move in words that a player may hear. The referee's own refusal remembers every card."""
    if move not in view.legal_moves:
        raise IllegalMoveError(why_not(shown(view), move))


def _told(event: Event, needed: tuple[Card | None, ...]) -> Event:
    """A card that was played and one that lies in the stock are both just "in no hand"."""
    if isinstance(event, Blocked):
        stops = (replace(stop, reason=stop_reason(stop.top, next_is_gone=False)) for stop in event.stops)
        return replace(event, stops=tuple(stops))
    return replace(event, needed=tuple(filter(None, needed))) if isinstance(event, Passed) else event


def _cards_on(pile: int, history: tuple[Event, ...], depth: int) -> tuple[Card, ...]:
    cards: list[Card] = []
    for event in reversed(history):
        if type(event) is Blocked:
            break
        if type(event) is Played and event.pile == pile:
            cards.append(event.card)
    return tuple(reversed(cards[:depth]))
