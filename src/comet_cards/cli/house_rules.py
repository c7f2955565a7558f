"""The house-rule flags, which are the same on every command."""

import functools
import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Annotated, Any

import typer

from comet_cards.game import Rules, SetupError
from comet_cards.game.rules import usual_stock

_FLAGS: dict[str, tuple[type, str, str]] = {
    "players": (int, "--players", "2 to 5. Usually 4."),
    "target": (int, "--target", "Points that win the match. Usually 200."),
    "rounds": (int, "--rounds", "A fixed number of rounds, in place of the target."),
    "comet_points": (int, "--comet-points", "What the Comet counts: 18 or 36."),
    "sequences": (int, "--sequences", "Piles: 1, or 2 for four or five players."),
    "stock": (int, "--stock", "Cards set aside to draw on a pass: 0 to 20."),
    "first_lead": (str, "--first-lead", "Who starts each round: rotate or cut."),
    "open_stack": (bool, "--open-stack/--no-open-stack", "Whether played cards may be looked through."),
    "runs": (bool, "--runs/--no-runs", "Runs: consecutive cards go down in one turn."),
    "comet_penalty": (bool, "--comet-penalty", "Comet as a Penalty Card: it counts 36."),
    "multiple_sequences": (bool, "--multiple-sequences", "Multiple Sequences: two piles."),
    "draw_on_pass": (bool, "--draw-on-pass", "Draw on Pass, with the usual stock: 11, or 12 for three players."),
}
MATCH_FLAGS = ("target", "rounds", "first_lead")


@dataclass(frozen=True)
class RuleFlags:
    """The house-rule flags that were typed, by field name. Empty if none was."""

    given: dict[str, Any]

    def rules(self, players: int | None = None) -> Rules:
        """The rules that they describe, for `players` where the command knows how many there are."""
        fields = dict(self.given)
        if players is not None and fields.setdefault("players", players) != players:
            raise SetupError(f"--players is {fields['players']}, but there are {players} players")
        for switch, field, value in (("comet_penalty", "comet_points", 36), ("multiple_sequences", "sequences", 2)):
            if fields.pop(switch, False) and fields.setdefault(field, value) != value:
                raise SetupError(f"{_FLAGS[switch][1]} contradicts {_FLAGS[field][1]} {fields[field]}")
        if fields.pop("draw_on_pass", False):
            usual = usual_stock(fields.get("players", Rules().players))
            if fields.setdefault("stock", usual) == 0:
                raise SetupError("--draw-on-pass contradicts --stock 0")
        return Rules(**fields)


def house_rule_flags(*, without: Collection[str] = ()) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the house-rule flags. It receives them in its keyword parameter `house: RuleFlags`."""
    names = [name for name in _FLAGS if name not in without]

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def with_flags(**arguments: Any) -> None:
            flags = {name: arguments.pop(name) for name in names}
            command(house=RuleFlags({name: value for name, value in flags.items() if value is not None}), **arguments)

        signature = inspect.signature(command, eval_str=True)
        parameters = [parameter for parameter in signature.parameters.values() if parameter.name != "house"]
        parameters += map(_parameter, names)
        with_flags.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
        with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return with_flags

    return decorate


def _parameter(name: str) -> inspect.Parameter:
    kind, flag, text = _FLAGS[name]
    option = typer.Option(flag, help=text, rich_help_panel="House rules", show_default=False)
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[kind | None, option]
    )
