"""The bots that follow rules of thumb. They answer at once, and need no compiled code."""

import random

from comet_cards.bots.bot import SeededBot
from comet_cards.game import COMET, Card, Move, View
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
        moves = _worth_considering(view)
        if view.lead_pile is None or rng.random() < self.CARELESS:
            return rng.choice(moves)
        return max(moves, key=lambda move: (_lead_value(view, move.card), rng.random()))


class MediumBot(SeededBot):
    """Counts the cards that are gone, and leads the run that sheds most and wins the lead back."""

    def decide(self, view: View, seed: int) -> Move:
        rng = random.Random(seed)
        return max(_worth_considering(view), key=lambda move: (_lead_value(view, move.card), rng.random()))


def _worth_considering(view: View) -> list[Move]:
    """The Comet once it takes the hand out, and every other move until then."""
    comets = [move for move in view.legal_moves if move.card == COMET]
    others = [move for move in view.legal_moves if move.card != COMET]
    return comets if comets and (len(view.hand) <= 2 or not others) else others


def _lead_value(view: View, card: Card | None) -> float:
    if card is None or card == COMET:
        return 0.0
    run = run_from(view, card)
    shed_by_others = len(run.cards) - len(run.own)
    return len(run.own) - 0.3 * shed_by_others + (2.5 if run.regains_lead else 0.0)
