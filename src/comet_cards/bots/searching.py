"""The bots that run compiled code, which loads only when it is wanted."""

import contextlib
import itertools
import random

from comet_cards.bots.bot import SeededBot
from comet_cards.engine.solver import TooLargeError, move_values, solvable
from comet_cards.game import Move, View


class NetworkBot(SeededBot):
    """Makes the move that `expert`'s network scores highest, with no search."""

    def decide(self, view: View, seed: int) -> Move:
        from comet_cards.engine.search.traces import policy_move_with

        unseen = iter(view.unseen)  # The network sees no hidden card, so any deal of them will do.
        sizes = enumerate(view.hand_sizes)
        hands = [view.hand if seat == view.seat else [*itertools.islice(unseen, size)] for seat, size in sizes]
        return policy_move_with(view, hands, [*unseen])


class HardBot(SeededBot):
    """Plays every move out on a few deals that fit its view, and reads nothing into the others' choices."""

    DEALS = 10
    BLUR = 15.0
    """The error, in points, added where only one deal fits. Without it, it would be almost perfect there."""

    def decide(self, view: View, seed: int) -> Move:
        from comet_cards.engine.search.evaluation import evaluate

        margins = evaluate(view, seed, self.DEALS, infer=False).margins
        rng, blur = random.Random(seed), self.BLUR if solvable(view) else 0.0
        return max(margins, key=lambda move: rng.gauss(margins[move], blur))


class ExpertBot(SeededBot):
    """Plays perfectly where the solver applies. Elsewhere it races the moves over deals weighted by inference."""

    PLAYOUTS = 16_000

    def decide(self, view: View, seed: int) -> Move:
        from comet_cards.engine.search.race import best_move

        if solvable(view):
            # More points never hurt in a match, so the best move for the round is the best for the match too.
            with contextlib.suppress(TooLargeError):
                values = move_values(view)
                return max(values, key=values.__getitem__)
        return best_move(view, seed, self.PLAYOUTS)


def rehearse() -> None:
    """Compile or load every kernel that bots and the coach use, here and now."""
    from comet_cards.engine import rehearsal

    rehearsal.rehearse()
