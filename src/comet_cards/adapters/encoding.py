"""Views and moves as numbers, the same in every environment. docs/programmers/adapters.md defines them."""

import numpy as np
from numpy.typing import NDArray

from comet_cards.engine.actions import ACTIONS, MOVES
from comet_cards.engine.batch import layout
from comet_cards.engine.batch.layout import CARDS, FIELDS, HIGH, SIZE, VERSION
from comet_cards.game import PACK, Blocked, Card, Passed, SetupError, View
from comet_cards.game.view import checked_view

__all__ = ["ACTIONS", "FIELDS", "HIGH", "MOVES", "SIZE", "VERSION", "action_mask", "observe", "scale"]

PLACES = {card: place for place, card in enumerate(PACK)}
_IN_HAND, _IN_GONE = ({card: plane + PLACES[card] for card in PACK} for plane in (layout.HAND_AT, layout.GONE_AT))
_INT8 = np.dtype(np.int8)
_DIVISORS = HIGH.astype(np.float32)


def observe(view: View) -> NDArray[np.int8]:
    """A seat's view as SIZE numbers, with the seats counted clockwise from its own."""
    checked_view(view)
    if view.seat is None:
        raise SetupError("an observation is a seat's, and this view is a spectator's")
    rules, seat, out = view.rules, view.seat, bytearray(SIZE)
    for card in view.hand:
        out[_IN_HAND[card]] = 1
    for card in view.gone:
        out[_IN_GONE[card]] = 1
    for pile, top in enumerate(view.tops):
        if top:
            out[layout.TOPS_AT + CARDS * pile + PLACES[top]] = 1
        if needed := view.needed[pile]:
            out[layout.NEEDED_AT + CARDS * pile + PLACES[needed]] = 1
    _mark_history(out, view, seat)

    out[layout.HAND_SIZES_AT : layout.HAND_SIZES_AT + rules.players] = view.hand_sizes[seat:] + view.hand_sizes[:seat]
    out[layout.STOCK_SIZE_AT] = view.stock_size
    if view.winner is None:
        out[layout.TURN_AT + (view.turn - seat) % rules.players] = 1
    if view.lead_pile is not None:
        out[layout.LEAD_PILE_AT + view.lead_pile] = 1
    out[layout.RULES_AT :] = rules.players, rules.sequences, rules.runs, rules.comet_points
    return np.frombuffer(out, _INT8)


def _mark_history(out: bytearray, view: View, seat: int) -> None:
    """What passes and blocks have shown of the cards that are not marked as gone."""
    players, stock = view.rules.players, view.rules.stock
    all_gone: tuple[Card, ...] = ()  # Seat after seat passes on the same cards, which are then nearly always laid.
    for event in view.history:
        if type(event) is Passed and event.needed != all_gone:
            all_gone = event.needed
            for card in event.needed:
                if not out[_IN_GONE[card]]:
                    out[layout.PASSED_ON_AT + CARDS * ((event.seat - seat) % players) + PLACES[card]] = 1
                    all_gone = ()
        elif stock and type(event) is Blocked:
            for card in filter(None, (stop.top.next for stop in event.stops)):
                out[layout.BLOCKED_ON_AT + PLACES[card]] = not out[_IN_GONE[card]]


def scale(observations: NDArray[np.int8]) -> NDArray[np.float32]:
    """Observations with every number between 0 and 1, as suits a network."""
    return np.divide(observations, _DIVISORS)


def action_mask(view: View) -> NDArray[np.int8]:
    """1 for each legal action, and all 0 for a seat that is not to move."""
    mask = bytearray(len(MOVES))
    for move in checked_view(view).legal_moves:
        mask[ACTIONS[move]] = 1
    return np.frombuffer(mask, _INT8)
