"""Views and moves as numbers, the same in every environment. docs/programmers/adapters.md defines them."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from comet_cards.engine.actions import ACTIONS, MOVES
from comet_cards.engine.batch.layout import CARDS, FIELDS, HIGH, SIZE, VERSION
from comet_cards.game import PACK, Blocked, Card, Passed, SetupError, View

__all__ = ["ACTIONS", "FIELDS", "HIGH", "MOVES", "SIZE", "VERSION", "action_mask", "observe", "scale"]

PLACES = {card: place for place, card in enumerate(PACK)}
_DIVISORS = HIGH.astype(np.float32)


def observe(view: View) -> NDArray[np.int8]:
    """A seat's view as SIZE numbers, with the seats counted clockwise from its own."""
    if view.seat is None:
        raise SetupError("an observation is a seat's, and this view is a spectator's")
    rules, gone = view.rules, set(view.gone)
    out = np.zeros(SIZE, np.int8)

    def mark(field: str, cards: Iterable[Card | None], plane: int = 0) -> None:
        start = FIELDS[field].start + CARDS * plane
        for card in filter(None, cards):
            out[start + PLACES[card]] = 1

    mark("hand", view.hand)
    mark("gone", gone)
    for pile in range(rules.sequences):
        mark("tops", [view.tops[pile]], pile)
        mark("needed", [view.needed[pile]], pile)
    for event in view.history:
        if isinstance(event, Passed) and not gone.issuperset(event.needed):
            mark("passed_on", set(event.needed) - gone, (event.seat - view.seat) % rules.players)
        elif isinstance(event, Blocked) and rules.stock:
            mark("blocked_on", {stop.top.next for stop in event.stops} - gone)

    out[FIELDS["hand_sizes"]][: rules.players] = view.hand_sizes[view.seat :] + view.hand_sizes[: view.seat]
    out[FIELDS["stock_size"]] = view.stock_size
    if view.winner is None:
        out[FIELDS["turn"]][(view.turn - view.seat) % rules.players] = 1
    if view.lead_pile is not None:
        out[FIELDS["lead_pile"]][view.lead_pile] = 1
    for field in ("players", "sequences", "runs", "comet_points"):
        out[FIELDS[field]] = getattr(rules, field)
    return out


def scale(observations: NDArray[np.int8]) -> NDArray[np.float32]:
    """Observations with every number between 0 and 1, as suits a network."""
    return np.divide(observations, _DIVISORS)


def action_mask(view: View) -> NDArray[np.int8]:
    """1 for each legal action, and all 0 for a seat that is not to move."""
    mask = np.zeros(len(MOVES), np.int8)
    mask[[ACTIONS[move] for move in view.legal_moves]] = 1
    return mask
