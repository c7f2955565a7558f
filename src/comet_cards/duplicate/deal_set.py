"""The rounds that a label stands for. A label is the date of a daily deal, or a challenge link's payload."""

import hashlib
import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache

from comet_cards.duplicate import daily
from comet_cards.duplicate.links import Challenge, read_payload, write_payload
from comet_cards.duplicate.packing import LinkError
from comet_cards.game import Deal, Move, Round, Rules, write_cards
from comet_cards.game.errors import quoted
from comet_cards.game.text import t

_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


@dataclass(frozen=True)
class DealSet:
    """It has a day, a challenge, or both."""

    label: str
    day: date | None
    challenge: Challenge | None
    rules: Rules
    seat: int
    levels: tuple[str, ...]

    @cached_property
    def key(self) -> str:
        """The same for all labels that give the same cards, seat, rules and bots, whoever sent them."""
        if self.day:
            return self.day.isoformat()
        rules, deals = self.rules, filter(None, map(self.deal, range(self.rounds)))
        facts = [rules.comet_points, rules.sequences, rules.runs, rules.open_stack, self.seat]
        words = [*map(str, facts), *(level for seat, level in enumerate(self.levels) if seat != self.seat)]
        for deal in deals:
            words += [str(deal.starter), *map(write_cards, (*deal.hands, deal.stock))]
        return hashlib.sha256("/".join(words).encode()).hexdigest()[:32]

    @property
    def rounds(self) -> int:
        return self.rules.rounds or 0

    def deal(self, index: int) -> Deal | None:
        """Round `index`, from 0, or None after the last."""
        if index >= self.rounds:
            return None
        if self.day:
            return daily.daily_deal(self.day, index)
        return self.challenge.deal(index) if self.challenge else None

    def opponents_move(self, index: int, round_: Round) -> Move | None:
        """The move that is laid down for the opponent on turn, or None if its bot is to choose.

        In a challenge, the opponents do as they did against the challenger for as long as the player does too.
        """
        if self.day:
            return daily.opponents_move(round_.view(round_.turn))
        made, line = round_.moves, _challengers_moves(self.challenge, index)
        return line[len(made)] if line[: len(made)] == made else None


def is_date(label: str) -> bool:
    return _DATE.fullmatch(label) is not None


@lru_cache(maxsize=256)
def deal_set(label: str) -> DealSet:
    """A label from outside must have its challenge's `checked_rounds` gone through before it is played."""
    if not is_date(label):
        challenge = read_payload(label)
        return DealSet(
            write_payload(challenge), challenge.day, challenge, challenge.rules, challenge.seat, challenge.levels
        )
    try:
        return DealSet(label, date.fromisoformat(label), None, daily.RULES, daily.SEAT, daily.LEVELS)
    except ValueError as error:
        raise LinkError(t("{text} is not a date", text=quoted(label))) from error


@lru_cache(maxsize=256)
def _challengers_moves(challenge: Challenge, index: int) -> tuple[Move, ...]:
    return challenge.round(index).moves
