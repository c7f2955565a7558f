"""A searching bot: it plays every move out on many guesses at the hidden cards, and takes the best mean margin.

comet arena examples/rollout_bot.py hard --deals 500
"""

from comet_cards import Move, View
from comet_cards.bots import rollouts


class Roller:
    def __init__(self, guesses: int = 200, seed: int = 0) -> None:
        self.guesses, self.seed = guesses, seed

    def choose(self, view: View) -> Move:
        if len(view.legal_moves) == 1:
            return view.legal_moves[0]
        margins = rollouts(view, self.guesses, self.seed)  # By move, guess and seat.
        return view.legal_moves[margins[:, :, view.turn].mean(axis=1).argmax()]
