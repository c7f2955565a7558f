from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer
from rich import box
from rich.table import Table

from comet_cards.cli.house_rules import RuleFlags, house_rule_flags
from comet_cards.cli.output import JsonFlag, console, print_json
from comet_cards.game import Rules, SetupError
from comet_cards.game.narration import counted
from comet_cards.game.rulebook import house_rules
from comet_cards.records.errors import at
from comet_cards.records.files import read_limited
from comet_cards.records.sheets.reading import MAX_SHEET_BYTES, Reading, read_sheet
from comet_cards.records.sheets.sheet import Sheet, round_points, winner_of


@house_rule_flags()
def score(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A score sheet, as CSV.", show_default=False)],
    as_json: JsonFlag = False,
    encoding: Annotated[str | None, typer.Option(metavar="NAME", help="Its code page, such as cp1250.")] = None,
    *,
    house: RuleFlags,
) -> None:
    """Add up a score sheet. One that does not state its house rules takes them from the flags."""
    with at(str(file)):
        reading = read_sheet(read_limited(file, MAX_SHEET_BYTES), house.rules, encoding)
        if not reading.rules_assumed:
            _check_agreement(house, reading.sheet.rules)
    if as_json:
        print_json(_report(reading))
    else:
        _show(reading)


def _check_agreement(house: RuleFlags, stated: Rules) -> None:
    for flag, value in house.given.items():
        with suppress(SetupError):
            if RuleFlags(asdict(stated) | {flag: value}).rules() == stated:
                continue
        name = flag.replace("_", "-")
        typed = f"--{name}" if value is True else f"--no-{name}" if value is False else f"--{name} {value}"
        raise SetupError(
            f"{typed} contradicts the sheet's version row ({_in_words(stated)}): leave the flag out, or change that row"
        )


def _report(reading: Reading) -> dict[str, Any]:
    sheet = reading.sheet
    return {
        "rules": asdict(sheet.rules),
        "rules_assumed": reading.rules_assumed,
        "totals": dict(zip(sheet.names, sheet.totals, strict=True)),
        "winners": [sheet.names[seat] for seat in sheet.winners],
        "rounds": [
            {"winner": sheet.names[winner_of(hands)], "points": round_points(hands, sheet.rules)}
            for hands in sheet.rounds[: len(sheet.progress)]
        ],
        "warnings": reading.warnings,
    }


def _show(reading: Reading) -> None:
    sheet, screen = reading.sheet, console()
    screen.print(f"Rules {'assumed' if reading.rules_assumed else 'from the sheet'}: {_in_words(sheet.rules)}.")
    screen.print(_table(sheet))
    unfinished = f"The match is unfinished after {counted(len(sheet.progress), 'round')}."
    screen.print(sheet.verdict or unfinished, style="bold green" if sheet.winners else "")
    for warning in reading.warnings:
        screen.print(f"Warning: {warning}.", style="yellow", soft_wrap=True)
    if reading.may_be_misspelt:
        screen.print("Name it with --encoding, as in --encoding cp1250.", style="yellow")


def _table(sheet: Sheet) -> Table:
    """What each round scored, over the totals."""
    table = Table(box=box.SIMPLE, show_footer=True)
    for heading, total in zip(("Round", *sheet.names), ("Total", *sheet.totals), strict=True):
        table.add_column(heading, str(total), justify="right", overflow="fold")
    for number, hands in enumerate(sheet.rounds[: len(sheet.progress)], start=1):
        table.add_row(str(number), *("" if hand else str(round_points(hands, sheet.rules)) for hand in hands))
    return table


def _in_words(rules: Rules) -> str:
    """The rules, with what the Comet counts even where that is the usual."""
    length, *others = house_rules(rules)
    phrases = [f"{rules.players} players", length, f"the Comet counts {rules.comet_points}", *others]
    return ", ".join(dict.fromkeys(phrases))
