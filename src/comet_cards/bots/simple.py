"""The bots that follow rules of thumb. They answer at once, and need no compiled code."""

import random

from comet_cards.bots.bot import SeededBot
from comet_cards.game import COMET, Move, View
from comet_cards.game.outlook import run_from


class RandomBot(SeededBot):
    """Any legal move, each as likely as the next."""

    def decide(self, view: View, seed: int) -> Move:
        return view.legal_moves[seed % len(view.legal_moves)]


class EasyBot(SeededBot):
    """A beginner: sees a good lead half of the time, and otherwise leads anything."""

    CARELESS = 0.5

    def decide(self, view: View, seed: int) -> Move:
        rng = random.Random(seed)
        return rng.choice(_worth_considering(view)) if rng.random() < self.CARELESS else _best(view, rng)


class MediumBot(SeededBot):
    """Counts the cards that are gone, and leads the run that sheds most and wins the lead back."""

    def decide(self, view: View, seed: int) -> Move:
        return _best(view, random.Random(seed))


def _worth_considering(view: View) -> list[Move]:
    """The Comet once it takes the hand out, and every other move until then."""
    goes_out = len(view.hand) <= 2
    return [move for move in view.legal_moves if (move.card == COMET) == goes_out] or list(view.legal_moves)


def _best(view: View, rng: random.Random) -> Move:
    moves = _worth_considering(view)
    if len(moves) == 1:
        return moves[0]
    runs = {card: run_from(view, card) for card in view.hand if card != COMET}
    mid_run = {card for run in runs.values() for card in run.own[1:]}

    def worth(move: Move) -> float:
        if move.card is None or move.card == COMET:
            return 0.0
        run = runs[move.card]
        skips_own_card = move.card in mid_run
        return len(run.own) - (len(run.cards) - len(run.own)) / 4 + 4 * run.regains_lead - 2 * skips_own_card

    return max(moves, key=lambda move: (worth(move), rng.random()))
