"""Finding the best move for the least work: moves race through batches of worlds, and drop out once they are beaten."""

import numpy as np

from comet_cards.engine.search.inference import TRUST, Trust
from comet_cards.engine.search.stakes import stakes
from comet_cards.engine.search.worlds import POOL, Floats, Imagination
from comet_cards.game import Move, View

FIRST_BATCH = 96
POINTS_PER_LOG_ODDS = 1.5
DOUBT = 2.0, 0.5
"""How wrong the policy may be about a gap between two moves: so many points, and so much of the gap."""
SURPRISE = 60.0
"""The points that may hang on a world which has not come up yet."""
STANDARD_ERRORS = 2.0
NOT_WORTH_FINDING = 0.3


def best_move(view: View, seed: int, effort: int, trust: Trust = TRUST) -> Move:
    """The move that does most to win the match, or outside one the round, after about `effort` playouts at most."""
    imagination = Imagination(view, seed, trust)
    worth = stakes(view)
    worlds = imagination.worlds(FIRST_BATCH)
    hunches = POINTS_PER_LOG_ODDS * imagination.first_impressions(worlds)
    runners = np.argsort(-hunches, kind="stable")
    results, weights = np.empty((0, len(runners))), np.empty(0)
    batch = FIRST_BATCH
    while True:
        results = np.vstack([results, worth[imagination.endings(worlds, imagination.moves[runners])]])
        weights = np.concatenate([weights, worlds.weights])
        effort -= batch * POOL + len(worlds.weights) * len(runners)

        leader = int(_gaps(results, weights, hunches[runners], 0)[0].argmax())
        gaps, errors = _gaps(results, weights, hunches[runners], leader)
        rivals = gaps + STANDARD_ERRORS * errors > NOT_WORTH_FINDING
        rivals[leader] = False
        staying = [leader, *np.flatnonzero(rivals)]
        runners, results = runners[staying], results[:, staying]

        batch = min(int(weights.sum()), effort // (POOL + len(runners)))
        if len(runners) == 1 or batch < FIRST_BATCH:
            return view.legal_moves[int(runners[0])]
        worlds = imagination.worlds(batch)


def _gaps(results: Floats, weights: Floats, hunches: Floats, leader: int) -> tuple[Floats, Floats]:
    """How much better than the leader each move is, and the error of that: the playouts weighed against the hunch."""
    total = weights.sum()
    shares = weights[:, None] / total
    differences = results - results[:, leader, None]
    seen = (shares * differences).sum(axis=0)
    noise = np.square(shares * (differences - seen)).sum(axis=0) + (SURPRISE / total) ** 2
    hunch = hunches - hunches[leader]
    doubt = np.square(DOUBT[0] + DOUBT[1] * np.abs(hunch))
    return (seen * doubt + hunch * noise) / (doubt + noise), np.sqrt(doubt * noise / (doubt + noise))
