"""The house rules of a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from comet_cards.game.errors import SetupError, quoted
from comet_cards.game.numbers import whole_number
from comet_cards.game.text import t

MIN_PLAYERS, MAX_PLAYERS = 2, 5
DEFAULT_TARGET = 200
MAX_STOCK = 20
COMET_POINTS, PENALTY_COMET_POINTS = 18, 36
TWO_PILES_FROM = 4
CHOICES: dict[str, Sequence[Any]] = {
    "players": range(MIN_PLAYERS, MAX_PLAYERS + 1),
    "comet_points": (COMET_POINTS, PENALTY_COMET_POINTS),
    "sequences": (1, 2),
    "stock": range(MAX_STOCK + 1),
    "runs": (False, True),
    "first_lead": ("rotate", "cut"),
    "open_stack": (False, True),
}
"""What each rule but the length may be. Challenge links are packed by it, so a change needs a new link version."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """House rules, checked when built. With neither `target` nor `rounds`, the target is 200."""

    players: int = 4
    target: int | None = None
    rounds: int | None = None
    comet_points: int = COMET_POINTS
    sequences: int = 1
    stock: int = 0
    runs: bool = False
    first_lead: Literal["rotate", "cut"] = "rotate"
    open_stack: bool = True

    def __post_init__(self) -> None:
        for field in ("target", "rounds", *CHOICES):
            if (number := whole_number(getattr(self, field))) is not None:
                object.__setattr__(self, field, number)
        if self.target is not None and self.rounds is not None:
            raise SetupError(t("a match has a target or a number of rounds, not both"))
        if self.target is None and self.rounds is None:
            object.__setattr__(self, "target", DEFAULT_TARGET)
        for field in ("target", "rounds"):
            value = getattr(self, field)
            if value is not None and (type(value) is not int or value < 1):
                raise SetupError(
                    t("{field} must be a positive whole number, not {value}", field=field, value=quoted(value))
                )
        for field, choices in CHOICES.items():
            value = getattr(self, field)
            if type(value) is not type(choices[0]) or value not in choices:
                allowed = t("0 to {most} cards", most=MAX_STOCK) if field == "stock" else _in_words(choices)
                raise SetupError(
                    t("{field} must be {allowed}, not {value}", field=field, allowed=allowed, value=quoted(value))
                )
        if self.sequences == 2 and self.players < TWO_PILES_FROM:
            raise SetupError(t("two sequences need four or five players, not {players}", players=self.players))

    def for_players(self, players: int) -> "Rules":
        """The same rules at another table size. The usual stock stays usual, and a small table has one pile."""
        stock = usual_stock(players) if self.stock == usual_stock(self.players) else self.stock
        sequences = 1 if players in range(TWO_PILES_FROM) else self.sequences
        return replace(self, players=players, stock=stock, sequences=sequences)

    def left_of(self, seat: int) -> int:
        """The seat that plays after `seat`."""
        return (seat + 1) % self.players

    def dealer_for(self, starter: int) -> int:
        return (starter - 1) % self.players

    def check_seat(self, seat: int, role: str = "seat") -> int:
        number = seat if type(seat) is int else whole_number(seat)
        if number is None or not 0 <= number < self.players:
            raise SetupError(f"the {role} must be 0 to {self.players - 1}, not {quoted(seat)}")
        return number


def check_rules(rules: object) -> None:
    if not isinstance(rules, Rules):
        raise SetupError(f"the rules must be a Rules, such as Rules(players=3), not {quoted(rules)}")


def usual_stock(players: int) -> int:
    """The stock that makes the hands equal under Draw on Pass."""
    return 12 if players == 3 else 11


def _in_words(choices: Sequence[object]) -> str:
    if isinstance(choices, range):
        return t("{least} to {most}", least=choices[0], most=choices[-1])
    *others, last = ("true", "false") if type(choices[0]) is bool else map(repr, choices)
    return t("{first} or {second}", first=", ".join(others), second=last)
