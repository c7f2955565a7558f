"""The bot that does only what the five lessons say, in steps that a person can follow at the table.

`coach/ideas.py` puts the steps into words, and `benchmarks/lessons.py` measures what each lesson adds.
"""

import random
from collections.abc import Callable, Collection, Mapping
from typing import Literal, NamedTuple, get_args

from comet_cards.bots.bot import SeededBot
from comet_cards.game import COMET, PASS, Card, Move, View
from comet_cards.game.cards import NEXT
from comet_cards.game.outlook import Run, run_from

IdeaKey = Literal["follow-the-run", "make-a-stopper", "give-none-away", "keep-the-lead", "time-the-comet"]
IDEA_KEYS: tuple[IdeaKey, ...] = get_args(IdeaKey)
"""In the order in which they are taught."""

_BELOW = {high: low for low, high in NEXT.items()}


class Step(NamedTuple):
    """One question to ask of the moves that are still in the running. Those that score highest stay in."""

    idea: IdeaKey
    score: Callable[[Move], int]


class LessonsBot(SeededBot):
    """Picks any of the moves that the lessons it has learnt allow."""

    def __init__(self, seed: int, learnt: Collection[IdeaKey] = IDEA_KEYS) -> None:
        super().__init__(seed)
        self.learnt = learnt

    def decide(self, view: View, seed: int) -> Move:
        return random.Random(seed).choice(lesson_moves(view, self.learnt))


def lesson_moves(view: View, learnt: Collection[IdeaKey] = IDEA_KEYS) -> list[Move]:
    """The legal moves that are left after every step."""
    moves = list(view.legal_moves)
    for step in steps(view, learnt):
        best = max(map(step.score, moves))
        moves = [move for move in moves if step.score(move) == best]
    return moves


def steps(view: View, learnt: Collection[IdeaKey] = IDEA_KEYS) -> list[Step]:
    """The questions to ask, the weightiest first. Until its lesson is learnt, the Comet is kept to go out with."""
    runs = {card: run_from(view, card) for card in view.hand if card != COMET}
    losing = losing_runs(view)
    starts_the_finish = "time-the-comet" in learnt and PASS in view.legal_moves and losing <= 1
    comet_is_due = starts_the_finish or len(view.hand) <= 2
    found = [Step("time-the-comet", lambda move: (move.card == COMET) == comet_is_due)]

    def ask(idea: IdeaKey, score: Callable[[Card], int]) -> None:
        if idea in learnt:
            found.append(Step(idea, lambda move: score(move.card) if move.card in runs else 0))

    if view.lead_pile is not None:
        if losing <= 1 + (COMET in view.hand):
            stoppers = {card for card, run in runs.items() if len(run.cards) == 1}
            is_sure = len(runs) - len(stoppers) <= 1
            ask("keep-the-lead", lambda card: card in stoppers and (is_sure or _BELOW.get(card) in runs))
            ask("keep-the-lead", lambda card: runs[card].regains_lead)
            ask("keep-the-lead", lambda card: _is_lowest(card, runs))
        ask("give-none-away", lambda card: not _gives_a_stopper(view, card))
        ask("make-a-stopper", lambda card: _makes_a_stopper(view, card))
    ask("follow-the-run", lambda card: len(runs[card].own) - (len(runs[card].cards) - len(runs[card].own)))
    return found


def losing_runs(view: View) -> int:
    """How many of the runs that the hand has cards in end with another's card."""
    runs = (run_from(view, card) for card in view.hand if card != COMET)
    return len({run.cards[-1] for run in runs if not run.regains_lead})


def _is_lowest(card: Card, runs: Mapping[Card, Run]) -> bool:
    return not any(card in run.own[1:] for run in runs.values())


def _gives_a_stopper(view: View, lead: Card) -> bool:
    return any(card not in view.hand for card in _cards_below(view, lead)[:1])


def _makes_a_stopper(view: View, lead: Card) -> bool:
    """Whether the lead makes the seat's own card a stopper, in a run that another's card can start."""
    held = [card in view.hand for card in _cards_below(view, lead)]
    return any(held[:1]) and not all(held)


def _cards_below(view: View, card: Card) -> list[Card]:
    """The cards in play whose runs reach `card`, the nearest first."""
    below = _BELOW.get(card)
    return [] if below is None or below in view.gone else [below, *_cards_below(view, below)]
