"""How far a lead can run, worked out from one seat's view."""

from dataclasses import dataclass

from comet_cards.game.cards import COMET, Card
from comet_cards.game.events import BlockReason, stop_reason
from comet_cards.game.view import View


@dataclass(frozen=True, slots=True)
class Run:
    """The cards that can follow from a lead, the lead first. The Comet or the stock may cut it short."""

    cards: tuple[Card, ...]
    own: tuple[Card, ...]
    """Those of them that the seat holds."""
    reason: BlockReason
    """Why nothing follows the last."""

    @property
    def regains_lead(self) -> bool:
        return self.own[-1:] == self.cards[-1:]


def run_from(view: View, lead: Card) -> Run:
    """The run that an ordinary card starts."""
    if lead == COMET:
        raise ValueError("the Comet starts no run: the card led after it does")
    cards = [lead]
    while (following := cards[-1].next) and following not in view.gone:
        cards.append(following)
    own = tuple(card for card in cards if card in view.hand)
    return Run(tuple(cards), own, stop_reason(cards[-1], next_is_gone=True))
