"""Exact values for two players with no stock left. Importing this loads no Numba: the first solve does."""

from comet_cards.engine.solver.errors import TooLargeError, UnsolvableError
from comet_cards.engine.solver.solution import MoveValues, Solution, move_values, solvable, solve

__all__ = ["MoveValues", "Solution", "TooLargeError", "UnsolvableError", "move_values", "solvable", "solve"]
