"""The daily deal's cards and opponents, which follow from the date alone. docs/programmers/daily.md has the method.

Every release must give the same, so nothing here may be retuned, or lean on `random` or on the built-in bots.
"""

import hashlib
from collections.abc import Callable
from datetime import date
from functools import lru_cache

from comet_cards.game import COMET, PACK, Card, Deal, Move, Round, Rules, View

ROUNDS = 5
RULES = Rules(players=4, rounds=ROUNDS, comet_points=18, sequences=1, stock=0, runs=False, first_lead="rotate")
SEAT = 0
LEVELS = ("medium",) * RULES.players

_CANDIDATES, _TRIALS, _CHOICES_WANTED = 4, 3, 3


@lru_cache(maxsize=256)
def daily_deal(day: date, index: int) -> Deal:
    """Round `index` (from 0): the first of a few candidates that leaves the player the most choices."""
    names = [f"comet-daily-1/{day.isoformat()}/{index}/{number}" for number in range(_CANDIDATES)]
    return shuffled(max(names, key=lambda name: _choices_in_trials(name, index)), index)


def is_dealt_on(day: date, deal: Deal) -> bool:
    """Whether a deal is one of that day's rounds."""
    return any(daily_deal(day, index) == deal for index in range(deal.starter, ROUNDS, RULES.players))


def shuffled(name: str, index: int) -> Deal:
    starter, pack = index % RULES.players, sorted(PACK, key=lambda card: _digest(name, card))
    hands = (pack[(seat - starter) % RULES.players :: RULES.players] for seat in range(RULES.players))
    return Deal(starter, tuple(tuple(sorted(hand)) for hand in hands), ())


def opponents_move(view: View) -> Move:
    """The `medium` bot's rule of thumb, with ties going to the higher card, so that nothing is left to chance."""

    def best_lead(cards: list[Card]) -> Card:
        runs = {card: _run(card, view) for card in cards}
        followers = {card for run in runs.values() for card in run[1:]}

        def worth(card: Card) -> tuple[int, int, int]:
            run = runs[card]
            own = sum(following in runs for following in run)
            return 5 * own - len(run) + 16 * (run[-1] in runs) - 8 * (card in followers), card.rank, card.suit

        return max(cards, key=worth)

    return _move(view, best_lead)


def play_out(deal: Deal, choose: Callable[[View], Move]) -> Round:
    """The finished round in which `choose` plays the player's seat against the daily opponents."""
    round_ = Round.begin(RULES, deal)
    while moves := round_.legal_moves():
        player = choose if round_.turn == SEAT else opponents_move
        round_ = round_.play(moves[0] if len(moves) == 1 else player(round_.view(round_.turn)))
    return round_


def _choices_in_trials(name: str, index: int) -> int:
    """How many leads a random leader gets to choose, up to a few a trial. Who wins does not come into it."""
    deal = shuffled(name, index)
    return sum(min(_choices_in_trial(deal, f"{name}/{trial}"), _CHOICES_WANTED) for trial in range(_TRIALS))


def _choices_in_trial(deal: Deal, name: str) -> int:
    choices = 0

    def any_lead(cards: list[Card]) -> Card:
        nonlocal choices
        choices += len(cards) > 1
        return min(cards, key=lambda card: _digest(name, card))

    play_out(deal, lambda view: _move(view, any_lead))
    return choices


def _move(view: View, lead: Callable[[list[Card]], Card]) -> Move:
    """Keep the Comet until it takes the hand out, and otherwise follow or pass as the rules say."""
    if COMET in view.hand and len(view.hand) <= 2:
        return Move(COMET)
    if view.lead_pile is not None:
        return Move(lead([card for card in view.hand if card != COMET]))
    return next(move for move in view.legal_moves if move.card != COMET)


def _run(lead: Card, view: View) -> list[Card]:
    cards = [lead]
    while (following := cards[-1].next) and following not in view.gone:
        cards.append(following)
    return cards


def _digest(name: str, card: Card) -> bytes:
    return hashlib.sha256(f"{name}/{card}".encode()).digest()
