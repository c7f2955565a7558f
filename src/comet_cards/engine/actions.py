"""Moves as numbers: a card's index in PACK, plus 51 on the second pile, and 102 for a pass. It loads no Numba."""

from comet_cards.game import PACK, PASS
from comet_cards.game.moves import LAY

MOVES = (*(LAY[pile][card] for pile in (0, 1) for card in PACK), PASS)
"""The move that each action stands for."""
ACTIONS = {move: action for action, move in enumerate(MOVES)}
PASS_ACTION = ACTIONS[PASS]
