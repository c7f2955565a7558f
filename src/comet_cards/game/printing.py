"""Rounds and views as a programmer sees them, in a few lines of text."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from comet_cards.game.round import Round
    from comet_cards.game.view import View


def round_lines(round_: Round) -> str:
    lines = [_standing(round_.view(None))]
    lines += [f"seat {seat}: {_written(hand)}" for seat, hand in enumerate(round_.hands)]
    if round_.stock:
        lines.append(f"stock: {_written(round_.stock)}")
    return "\n".join(lines)


def view_lines(view: View) -> str:
    lines = [_standing(view)]
    if view.seat is not None:
        lines.append(f"hand of seat {view.seat}: {_written(view.hand)}")
    if view.legal_moves and view.lead_pile is None:
        lines.append(f"legal moves: {_written(view.legal_moves)}")
    lines.append(
        f"hand sizes: {_written(view.hand_sizes)}" + (f"; stock: {view.stock_size}" if view.stock_size else "")
    )
    if view.totals is not None:
        lines.append(f"totals in round {view.round_number}: {_written(view.totals)}")
    return "\n".join(lines)


def _standing(view: View) -> str:
    if view.winner is not None:
        return f"Seat {view.winner} went out."
    if view.lead_pile is not None:
        return f"Seat {view.turn} to lead" + (f" on pile {view.lead_pile + 1}." if len(view.tops) > 1 else ".")
    return f"Seat {view.turn} to move, with {' and '.join(str(top) for top in view.tops if top)} on top."


def _written(items: Iterable[object]) -> str:
    return " ".join(map(str, items)) or "none"
