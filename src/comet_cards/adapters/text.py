"""Rounds and views as plain text, in notation."""

import functools
import warnings
from collections.abc import Iterable

from comet_cards.game import Blocked, Card, Event, Move, Passed, Played, Round, View, write_cards


def cards_line(label: str, cards: Iterable[Card]) -> str:
    return f"{label}: {write_cards(cards) or 'none'}"


def table_lines(view: View) -> list[str]:
    """What everyone can see now."""
    lines = [f"Cards held: {' '.join(map(str, view.hand_sizes))}"]
    if view.rules.stock:
        lines[0] += f", and {view.stock_size} in the stock"
    for pile, (top, needed) in enumerate(zip(view.tops, view.needed, strict=True), start=1):
        lines.append(f"Pile {pile}: {top or 'empty'}" + (f", needs {needed}" if needed else ""))
    if view.rules.open_stack:
        lines.append(cards_line("Gone", view.gone))
    if view.totals is not None:
        lines.append(f"Totals in round {view.round_number}: {' '.join(map(str, view.totals))}")
    return [*lines, turn_line(view)]


def turn_line(view: View) -> str:
    if view.winner is not None:
        return f"Seat {view.winner} has gone out"
    return f"Seat {view.turn} to " + ("follow" if view.lead_pile is None else f"lead on pile {view.lead_pile + 1}")


def history_line(view: View) -> str:
    """All that has happened in public: `0:QH 1:pass 2:KH blocked 2:AC`."""
    return " ".join(["Play:", *map(_word, view.history)])


def _word(event: Event) -> str:
    if isinstance(event, Played):
        return _card_word(event.seat, event.card, event.pile)
    if isinstance(event, Passed):
        return f"{event.seat}:pass"
    return "blocked" if isinstance(event, Blocked) else f"scored:{event.points}"


@functools.cache
def _card_word(seat: int, card: Card, pile: int) -> str:
    return f"{seat}:{Move(card, pile)}"


def rendered(round_: Round, view: View, mode: str | None) -> str | None:
    """An environment's picture: returned under `ansi`, and printed under `human`."""
    if mode == "ansi":
        return open_table(round_, view)
    if mode == "human":
        print(open_table(round_, view), end="\n\n")
    else:
        warnings.warn("render() shows nothing unless env() is given render_mode='ansi' or 'human'", stacklevel=3)
    return None


def open_table(round_: Round, view: View) -> str:
    """A view of a round, below all of its cards face up."""
    hands = [cards_line(f"Seat {seat}", hand) for seat, hand in enumerate(round_.hands)]
    stock = [cards_line("Stock", round_.stock)] if round_.rules.stock else []
    return "\n".join([*hands, *stock, *table_lines(view)])
