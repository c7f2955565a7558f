"""The house rules of a table."""

from dataclasses import dataclass, replace
from typing import Literal

from comet_cards.game.errors import SetupError, quoted
from comet_cards.game.numbers import whole_number
from comet_cards.game.text import t

MIN_PLAYERS, MAX_PLAYERS = 2, 5
DEFAULT_TARGET = 200
MAX_STOCK = 20
COMET_POINTS, PENALTY_COMET_POINTS = 18, 36
TWO_PILES_FROM = 4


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
        for field in ("players", "target", "rounds", "comet_points", "sequences", "stock"):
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
        self._require("players", int, range(MIN_PLAYERS, MAX_PLAYERS + 1), _between(MIN_PLAYERS, MAX_PLAYERS))
        worths = (COMET_POINTS, PENALTY_COMET_POINTS)
        self._require("comet_points", int, worths, _either(*worths))
        self._require("sequences", int, (1, 2), _either(1, 2))
        self._require("stock", int, range(MAX_STOCK + 1), t("0 to {most} cards", most=MAX_STOCK))
        self._require("runs", bool, (False, True), _either("true", "false"))
        self._require("first_lead", str, ("rotate", "cut"), _either("'rotate'", "'cut'"))
        self._require("open_stack", bool, (False, True), _either("true", "false"))
        if self.sequences == 2 and self.players < TWO_PILES_FROM:
            raise SetupError(t("two sequences need four or five players, not {players}", players=self.players))

    def _require(self, field: str, kind: type, allowed: range | tuple[object, ...], in_words: str) -> None:
        value = getattr(self, field)
        if type(value) is not kind or value not in allowed:
            raise SetupError(
                t("{field} must be {allowed}, not {value}", field=field, allowed=in_words, value=quoted(value))
            )

    def for_players(self, players: int) -> "Rules":
        """The same rules at another table size. A stock that was the usual one stays the usual one."""
        stock = usual_stock(players) if self.stock == usual_stock(self.players) else self.stock
        return replace(self, players=players, stock=stock)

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


def _between(least: int, most: int) -> str:
    return t("{least} to {most}", least=least, most=most)


def _either(first: object, second: object) -> str:
    return t("{first} or {second}", first=first, second=second)
