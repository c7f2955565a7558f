"""OpenSpiel's own information-set Monte Carlo tree search, seated as a Comet bot."""

import random

import numpy as np
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from comet_cards.adapters.encoding import MOVES
from comet_cards.adapters.openspiel.game import sample_states
from comet_cards.bots.bot import SeededBot
from comet_cards.game import Move, SetupError, View
from comet_cards.game.errors import quoted
from comet_cards.game.numbers import whole_number

EXPLORATION = 60.0
"""UCT's constant, in points: about twice the standard deviation of a rollout's return."""


class ISMCTS(SeededBot):
    """Each simulation has a world of its own and one random rollout. A move depends only on the seed and the view."""

    def __init__(self, seed: int = 0, simulations: int = 1000) -> None:
        super().__init__(seed)
        if (whole_number(simulations) or 0) < 2:  # The first only opens the root.
            raise SetupError(f"simulations must be a whole number from 2 up, not {quoted(simulations)}")
        self.simulations = simulations

    def decide(self, view: View, seed: int) -> Move:
        worlds = sample_states(view, self.simulations + 1, seed)
        root = next(worlds)
        # A rollout only ever calls `choice` on a list, which Python's generator does far faster than NumPy's.
        rollouts = RandomRolloutEvaluator(random_state=random.Random(seed))
        rng = np.random.RandomState(np.random.MT19937(seed))
        search = ISMCTSBot(root.get_game(), rollouts, EXPLORATION, self.simulations, random_state=rng)
        search.set_resampler(lambda state, player: next(worlds))
        return MOVES[int(search.step(root))]
