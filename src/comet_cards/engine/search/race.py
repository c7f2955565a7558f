"""Racing finds the best move for the least work: moves go through batches of worlds, and drop out once beaten."""

import numpy as np

from comet_cards.engine.search.determinization import POOL, Determinizer, Floats
from comet_cards.engine.search.equity import payoffs
from comet_cards.engine.search.inference import OPPONENT_MODEL, OpponentModel
from comet_cards.game import Move, View

FIRST_BATCH = 96
POINTS_PER_LOG_ODDS = 1.5
PRIOR_ERROR = 2.0, 0.5
"""How wrong the policy may be about a gap between two moves: so many points, and so much of the gap."""
SURPRISE = 60.0
"""The points that may hang on a world which has not come up yet."""
STANDARD_ERRORS = 2.0
NOT_WORTH_FINDING = 0.3


def best_move(view: View, seed: int, effort: int, model: OpponentModel = OPPONENT_MODEL) -> Move:
    """The move that does most to win the match, or outside one the round, after about `effort` playouts at most."""
    determinizer = Determinizer(view, seed, model)
    payoff = payoffs(view)
    worlds = determinizer.sample(FIRST_BATCH)
    priors = POINTS_PER_LOG_ODDS * determinizer.priors(worlds)
    runners = np.argsort(-priors, kind="stable")
    results, weights = np.empty((0, len(runners))), np.empty(0)
    batch = FIRST_BATCH
    while True:
        results = np.vstack([results, payoff[determinizer.rollouts(worlds, determinizer.moves[runners])]])
        weights = np.concatenate([weights, worlds.weights])
        effort -= batch * POOL + len(worlds.weights) * len(runners)

        leader = int(_gaps(results, weights, priors[runners], 0)[0].argmax())
        gaps, errors = _gaps(results, weights, priors[runners], leader)
        rivals = gaps + STANDARD_ERRORS * errors > NOT_WORTH_FINDING
        rivals[leader] = False
        staying = [leader, *np.flatnonzero(rivals)]
        runners, results = runners[staying], results[:, staying]

        batch = min(int(weights.sum()), effort // (POOL + len(runners)))
        if len(runners) == 1 or batch < FIRST_BATCH:
            return view.legal_moves[int(runners[0])]
        worlds = determinizer.sample(batch)


def _gaps(results: Floats, weights: Floats, priors: Floats, leader: int) -> tuple[Floats, Floats]:
    """How much better than the leader each move is, and the error of that: the playouts weighed against the prior."""
    total = weights.sum()
    shares = weights[:, None] / total
    differences = results - results[:, leader, None]
    seen = (shares * differences).sum(axis=0)
    noise = np.square(shares * (differences - seen)).sum(axis=0) + (SURPRISE / total) ** 2
    prior = priors - priors[leader]
    variance = np.square(PRIOR_ERROR[0] + PRIOR_ERROR[1] * np.abs(prior))
    return (seen * variance + prior * noise) / (variance + noise), np.sqrt(variance * noise / (variance + noise))
