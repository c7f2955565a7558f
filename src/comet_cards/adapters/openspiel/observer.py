"""Observations and information states, as OpenSpiel asks for them."""

from typing import Any

import numpy as np
import pyspiel

from comet_cards.adapters.encoding import FIELDS, PLACES, observe
from comet_cards.adapters.text import cards_line, history_line, table_lines, turn_line
from comet_cards.engine.batch.layout import CARDS, SEATS
from comet_cards.game import Passed, Played, Round, SetupError, View, WentOut

_SEEN = {name: place.stop - place.start for name, place in FIELDS.items()}
_RECALLED = {
    "drawn_order": CARDS,
    "laid_order": CARDS,
    "laid_by": SEATS * CARDS,
    "laid_on_second": CARDS,
    "led": CARDS,
    "passes_before": CARDS,
    "passes_since": 1,
    "points": 1,
}
_PRIVATE = ("hand", "drawn_order")


class Observer:
    """Everything comes from the seat's View. Nobody picks up a card until the deal is over."""

    def __init__(self, kind: Any, params: object) -> None:
        if params:
            raise SetupError("Comet's observers take no parameters")
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise SetupError("Comet's observers see one seat's cards or none, and not those of all players")
        self._recall, self._public = kind.perfect_recall, kind.public_info
        self._private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        lengths = {
            name: length
            for name, length in (_SEEN | _RECALLED if self._recall else _SEEN).items()
            if (self._private if name in _PRIVATE else self._public)
        }
        self._last: tuple[Round | None, int, str] | None = None
        self.tensor = np.zeros(sum(lengths.values()), np.float32)
        self.dict = dict(zip(lengths, np.split(self.tensor, np.cumsum([0, *lengths.values()]))[1:], strict=False))

    def set_from(self, state: Any, player: int) -> None:
        self.tensor.fill(0)
        seat = player if self._private else 0  # What is public counts the seats from 0, for whoever asks.
        if view := state.view(seat):
            seen = observe(view)
            fields = {name: seen[place] for name, place in FIELDS.items()}
            fields |= _recalled(view, seat) if self._recall else {}
            for name, part in self.dict.items():
                part[:] = fields[name]

    def string_from(self, state: Any, player: int) -> str:
        """A search asks about each state twice running, so the last answer is kept."""
        round_, last = state.round, self._last
        if last is None or last[0] is not round_ or last[1] != player:
            self._last = last = round_, player, self._text(state.view(player), player)
        return last[2]

    def _text(self, view: View | None, player: int) -> str:
        lines = [f"Seat {player}"] if self._private else []
        if view is None:
            return "\n".join([*lines, "Dealing"])
        if self._private:
            lines.append(cards_line("Hand", view.hand))
            if self._recall and view.rules.stock:
                lines.append(cards_line("Drawn", view.drawn))
        if self._public:
            lines += [history_line(view), turn_line(view)] if self._recall else table_lines(view)
        return "\n".join(lines)


def _recalled(view: View, seat: int) -> dict[str, Any]:
    """The history card by card, from which every move can be told again."""
    fields = {name: np.zeros(length, np.float32) for name, length in _RECALLED.items()}
    for order, card in enumerate(view.drawn, start=1):
        fields["drawn_order"][PLACES[card]] = order
    laid = passes = 0
    for event in view.history:
        if isinstance(event, Passed):
            passes += 1
        elif isinstance(event, Played):
            place, laid = PLACES[event.card], laid + 1
            fields["laid_order"][place] = laid
            fields["laid_by"][(event.seat - seat) % view.rules.players * CARDS + place] = 1
            fields["laid_on_second"][place] = event.pile
            fields["led"][place] = event.lead
            fields["passes_before"][place], passes = passes, 0
        elif isinstance(event, WentOut):
            fields["points"][0] = event.points
    fields["passes_since"][0] = passes
    return fields
