import itertools
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.table import Table
from rich.text import Text

from comet_cards.cli.experiments import (
    MAX_COUNT,
    ClusterFlag,
    EarlyStop,
    SeedFlag,
    WorkersFlag,
    chosen_seed,
    results_table,
    with_interval,
)
from comet_cards.cli.output import JsonFlag, console, print_json, progress
from comet_cards.game.narration import counted
from comet_cards.game.rules import MAX_PLAYERS, MIN_PLAYERS

if TYPE_CHECKING:
    from comet_cards.arena.study.findings import Finding, Study

_COLOURS = {"true": "green", "false": "red", "unclear": "yellow"}
_KEY = (
    "Effect is what the change adds, and Wins what it adds to the rounds won in 100, each with its 95% interval. A "
    "claim is true or false only if the whole interval of its effect lies on one side of zero. Ordinary play leads the "
    "run that sheds most and wins the lead back, and saves the Comet for the finish."
)


def study(
    questions: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[QUESTION]...",
            help="By number or name: 1 courts, 2 comet, 3 memory, 4 suit, 5 playable, 6 deal, 7 rules. Usually all.",
            show_default=False,
        ),
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(min=MIN_PLAYERS, max=MAX_PLAYERS, help="One table size. Usually all.", show_default=False),
    ] = None,
    deals: Annotated[int, typer.Option(min=100, max=MAX_COUNT, help="For each claim at each table size.")] = 20_000,
    seed: SeedFlag = None,
    workers: WorkersFlag = None,
    cluster: ClusterFlag = None,
    chart: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the results: .png, .svg or .pdf.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Test the usual advice: play the same deals with and without each tip, at each table size."""
    from comet_cards.arena.chart import check_chart
    from comet_cards.arena.runners import on_threads, open_runner
    from comet_cards.arena.study.chart import save_chart
    from comet_cards.arena.study.findings import Study
    from comet_cards.arena.study.questions import QUESTIONS, TABLE_SIZES, number_of

    numbers = sorted(set(map(number_of, questions))) if questions else range(1, len(QUESTIONS) + 1)
    plan = Study(numbers, (players,) if players else TABLE_SIZES, deals, chosen_seed(seed))
    if chart:
        check_chart(chart)

    early_stop, began, done = EarlyStop(), time.perf_counter(), 0
    with (
        early_stop.watch(),
        on_threads(workers) if cluster is None else open_runner(workers, cluster) as runner,
        progress("Deals", plan.work) as advance,
    ):
        for amount in plan.run(runner):
            advance(amount)
            done += amount
    if early_stop.error and not done:
        raise early_stop.error

    size = counted(deals, "deal") if done == plan.work else f"Up to {deals:,} deals"
    title = f"{size} for each claim at each table size, seed {plan.seed}"
    if as_json:
        print_json(_report(plan) | {"seconds": time.perf_counter() - began, "complete": done == plan.work})
    elif done:
        _show(plan, title)
    if chart and done:
        save_chart(plan, title, chart)
    early_stop.finish(None, show_details=False)


def _report(plan: "Study") -> dict[str, Any]:
    from comet_cards.arena.study.questions import QUESTIONS

    questions = [
        {
            "number": number,
            "name": QUESTIONS[number - 1].name,
            "title": QUESTIONS[number - 1].title,
            "findings": [_fields(finding) for finding in plan.findings(number)],
        }
        for number in plan.questions
    ]
    return {"seed": plan.seed, "deals": plan.deals, "questions": questions}


def _fields(finding: "Finding") -> dict[str, Any]:
    return {
        "name": finding.claim.name,
        "claim": finding.claim.words,
        "players": finding.players,
        "samples": finding.sums.difference.count,
        "unit": finding.claim.unit,
        "control": finding.control,
        "effect": finding.effect.mean,
        "effect_interval": finding.effect.ends,
        "win_rate_effect": finding.wins and finding.wins.mean,
        "win_rate_effect_interval": finding.wins and finding.wins.ends,
        "verdict": finding.verdict,
    }


def _show(plan: "Study", title: str) -> None:
    from comet_cards.arena.study.questions import QUESTIONS

    screen = console()
    screen.print(title, end="\n\n")
    for number in plan.questions:
        if findings := plan.findings(number):
            screen.print(Text(f"{number}. {QUESTIONS[number - 1].title}", "bold"), _table(findings), sep="\n")
    screen.print(_KEY)


def _table(findings: "list[Finding]") -> Table:
    """A row for each claim, with a line for each table size."""
    cells = {finding: _cells(finding) for finding in findings}
    headings = [heading for heading in cells[findings[0]] if any(line[heading] for line in cells.values())]
    table = results_table("Claim", *headings)
    for claim, lines in itertools.groupby(findings, lambda finding: finding.claim):
        sizes = [cells[finding] for finding in lines]
        columns = (Text("\n".join(size[heading] for size in sizes)) for heading in headings)
        row = [Text.assemble(claim.words, (f" ({claim.unit})", "dim")), *columns]
        for verdict, colour in _COLOURS.items():
            row[-1].highlight_words([verdict], colour)
        table.add_row(*row, end_section=True)
    table.expand, table.columns[0].ratio = True, 1
    return table


def _cells(finding: "Finding") -> dict[str, str]:
    from comet_cards.arena.study.questions import MARGIN

    wins = finding.wins
    effect, interval = with_interval(finding.effect, "+.2f" if finding.verdict else ".1f")
    return {
        "Players": str(finding.players),
        "Without": "" if finding.control is None or finding.claim.unit == MARGIN else f"{finding.control:.1f}",
        "Effect": effect,
        "95% interval": interval,
        "Wins": f"{100 * wins.mean:+.2f}±{100 * wins.error:.2f}" if wins and finding.claim.unit == MARGIN else "",
        "Verdict": finding.verdict or "",
    }
