"""The stages of a game: the deal, which is chance's, and then play under the referee.

A stage never changes, so a state's clones all share it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import pyspiel

from comet_cards.adapters.checks import move_of
from comet_cards.adapters.encoding import ACTIONS, PLACES
from comet_cards.adapters.openspiel.small_pack import all_deals, count_deals
from comet_cards.game import PACK, Deal, IllegalMoveError, Round, Rules
from comet_cards.game.deal import Hand

CHANCE, TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


class _Shared:
    def __deepcopy__(self, memo: object) -> Self:
        return self


@dataclass(frozen=True)
class Dealing(_Shared):
    """Chance picks the starter if there is a cut, then the stock from its top, then the hands card by card.

    From a small pack it picks the whole deal at once, so that the game's tree holds no deal twice.
    """

    rules: Rules
    small_pack: Hand
    starter: int | None
    places: tuple[int, ...] = ()
    """The place in PACK of each card so far."""

    player = CHANCE

    def actions(self) -> list[int]:
        if self.starter is None:
            return list(range(self.rules.players))
        if self.small_pack:
            return list(range(count_deals(self.small_pack, self.rules)))
        return sorted(set(range(len(PACK))).difference(self.places))

    def describe(self, action: int) -> str:
        if self.starter is None:
            return f"Seat {action} starts"
        return f"Deal number {action}" if self.small_pack else f"Deal {move_of(action)}"

    def after(self, action: int) -> Dealing | Playing:
        rules, starter = self.rules, self.starter
        outcomes = count_deals(self.small_pack, rules) if self.small_pack else len(PACK)
        if not 0 <= action < (rules.players if starter is None else outcomes) or action in self.places:
            raise IllegalMoveError(f"{action} is not among the outcomes of this chance node")
        if starter is None:
            return Dealing(rules, self.small_pack, action)
        if self.small_pack:
            return Playing(Round.begin(rules, all_deals(self.small_pack, rules, starter)[action]))
        places = (*self.places, action)
        if len(places) < len(PACK):
            return Dealing(rules, (), starter, places)
        cards = [PACK[place] for place in places]
        dealt = cards[rules.stock :]
        hands = [dealt[(seat - starter) % rules.players :: rules.players] for seat in range(rules.players)]
        return Playing(Round.from_hands(rules, hands, starter, cards[: rules.stock]))


def outcomes_of(deal: Deal, rules: Rules, small_pack: Hand = ()) -> Iterator[int]:
    """Chance's actions that make a deal, with each hand's cards in order."""
    if rules.first_lead == "cut":
        yield deal.starter
    if small_pack:
        yield all_deals(small_pack, rules, deal.starter).index(deal)
        return
    deal.check_full(rules)
    yield from map(PLACES.__getitem__, deal.stock)
    for n in range(len(PACK) - rules.stock):
        yield PLACES[deal.hands[(deal.starter + n) % rules.players][n // rules.players]]


class Playing(_Shared):
    def __init__(self, round_: Round) -> None:
        self.round = round_
        self.player = round_.turn if round_.winner is None else TERMINAL

    def actions(self) -> list[int]:
        return sorted(map(ACTIONS.__getitem__, self.round.legal_moves()))

    def after(self, action: int) -> Playing:
        return Playing(self.round.play(move_of(action)))


class Replaying:
    """Stands in while OpenSpiel is told a history whose end is known already, and so spares the referee."""

    player = CHANCE

    def actions(self) -> list[int]:
        return []

    def after(self, action: int) -> Self:
        return self
