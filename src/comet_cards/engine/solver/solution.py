"""What callers see of the solver: rounds and views in, moves and points out."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from comet_cards.engine.solver.errors import UnsolvableError
from comet_cards.game import CometError, Move, Round, View
from comet_cards.game.moves import as_move
from comet_cards.game.narration import counted
from comet_cards.game.scoring import hand_points

if TYPE_CHECKING:
    from comet_cards.engine.solver.positions import OpenPosition


class MoveValues(Mapping[Move, int]):
    """Each legal move's exact value for the seat to move, in the order of the legal moves. Notation is a key too."""

    __slots__ = ("_values",)

    def __init__(self, values: Mapping[Move, int]) -> None:
        self._values = dict(values)

    def __getitem__(self, move: Move | str) -> int:
        try:
            return self._values[as_move(move)]
        except (CometError, KeyError):
            raise KeyError(move) from None

    def __iter__(self) -> Iterator[Move]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return repr({str(move): value for move, value in self._values.items()})


@dataclass(frozen=True, slots=True)
class Solution:
    """The result of best play on both sides."""

    value: int
    """The points that the seat to move wins, or minus those that the other seat wins."""
    moves: MoveValues
    """The same for each legal move, with best play after it."""
    line: tuple[Move, ...]
    """Best moves to the end of the round, passes included. Of equal moves it takes the first legal one."""


def solvable(position: Round | View) -> bool:
    """Whether nothing is hidden: two players, no stock left, and not a spectator's view."""
    return _obstacle(_view_of(position)) is None


def solve(position: Round | View) -> Solution:
    """Solve a two-player round with no stock left, from any point. A finished round is worth its winner's points.

    Raises UnsolvableError where `solvable` is false, and TooLargeError for a position past the memory limit.
    """
    view = _view_of(position)
    start = _position_of(view)
    if view.winner is not None:
        return Solution(hand_points(view.hand + view.unseen, view.rules), MoveValues({}), ())
    values = start.move_values()
    return Solution(max(values.values()), MoveValues(values), tuple(start.best_line(values)))


def move_values(position: Round | View) -> MoveValues:
    """`solve(position).moves`, without the work of finding a line."""
    view = _view_of(position)
    start = _position_of(view)
    return MoveValues(start.move_values() if view.winner is None else {})


def _view_of(position: Round | View) -> View:
    if isinstance(position, Round):
        return position.view(position.turn)
    if isinstance(position, View):
        return position
    raise TypeError(f"the solver takes a Round or a View, not {type(position).__name__}")


def _obstacle(view: View) -> str | None:
    if view.rules.players != 2:
        return f"only a round of two players can be solved, and this one has {view.rules.players}"
    if view.stock_size:
        return (
            f"a round can be solved once its stock has run out, and this one holds {counted(view.stock_size, 'card')}"
        )
    if view.seat is None:
        return "a spectator's view cannot be solved: it does not show who holds which cards"
    return None


def _position_of(view: View) -> OpenPosition:
    if obstacle := _obstacle(view):
        raise UnsolvableError(obstacle)
    from comet_cards.engine.solver.positions import OpenPosition

    return OpenPosition.seen_in(view)
