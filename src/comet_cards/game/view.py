"""What one seat may know."""

from collections.abc import Iterable
from dataclasses import dataclass

from comet_cards.game.cards import PACK, Card
from comet_cards.game.errors import SetupError
from comet_cards.game.events import Event
from comet_cards.game.moves import Move
from comet_cards.game.notebook import with_card_faces
from comet_cards.game.rules import Rules


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """All that a seat has seen of a round. Two rounds that it cannot tell apart give equal views.

    It is a perfect memory: a closed stack limits what an interface shows, not what a seat once saw.
    """

    seat: int | None
    """Whose view this is. A spectator's is None, and has no hand."""
    rules: Rules
    hand: tuple[Card, ...]
    drawn: tuple[Card, ...]
    """The cards that this seat has drawn from the stock, in order."""
    legal_moves: tuple[Move, ...]
    """Empty unless this seat is to move."""
    starter: int
    turn: int
    lead_pile: int | None
    """The pile on which the seat to move must lead, or None while it has to follow."""
    tops: tuple[Card | None, ...]
    """The top card of each pile, or None for a pile not started."""
    needed: tuple[Card | None, ...]
    """The next card of each pile, or None where all can see that there is none."""
    hand_sizes: tuple[int, ...]
    stock_size: int
    gone: tuple[Card, ...]
    """The cards that are out of play, sorted."""
    history: tuple[Event, ...]
    winner: int | None
    totals: tuple[int, ...] | None = None
    """Each seat's points, within a match."""
    round_number: int | None = None
    """Which round of the match this is, from 1."""

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that lie in other hands or in the stock, sorted."""
        seen = {*self.hand, *self.gone}
        return tuple(card for card in PACK if card not in seen)

    def __str__(self) -> str:
        lines = [standing(self)]
        if self.seat is not None:
            lines.append(f"hand of seat {self.seat}: {written(self.hand)}")
        if self.legal_moves and self.lead_pile is None:
            lines.append(f"legal moves: {written(self.legal_moves)}")
        stock = f"; stock: {self.stock_size}" if self.stock_size else ""
        lines.append(f"hand sizes: {written(self.hand_sizes)}{stock}")
        if self.totals is not None:
            lines.append(f"totals in round {self.round_number}: {written(self.totals)}")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return with_card_faces(str(self))


def standing(view: View) -> str:
    """The first line of a printed round or view: who is to do what."""
    if view.winner is not None:
        return f"Seat {view.winner} went out."
    if view.lead_pile is not None:
        return f"Seat {view.turn} to lead" + (f" on pile {view.lead_pile + 1}." if len(view.tops) > 1 else ".")
    return f"Seat {view.turn} to move, with {' and '.join(str(top) for top in view.tops if top)} on top."


def written(items: Iterable[object]) -> str:
    return " ".join(map(str, items)) or "none"


def checked_view(view: View) -> View:
    if not isinstance(view, View):
        raise SetupError(f"this needs a View, such as round_.view(seat), and not a {type(view).__name__}")
    return view
