import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from comet_cards.cli.experiments import (
    MAX_COUNT,
    ClusterFlag,
    EarlyStop,
    RecordsFlag,
    SeedFlag,
    WorkersFlag,
    chosen_seed,
    keeping_records,
    load_bots,
    results_table,
    rules_fields,
    rules_in_words,
    with_interval,
)
from comet_cards.cli.house_rules import MATCH_FLAGS, RuleFlags, house_rule_flags
from comet_cards.cli.output import JsonFlag, console, print_json, progress
from comet_cards.game.narration import counted

if TYPE_CHECKING:
    from comet_cards.arena.tournament import Gap, Side


@house_rule_flags(without=MATCH_FLAGS)
def arena(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT",
            help="A level, module:Class, or file.py, with any arguments for your class: 'file.py(depth=3)'. "
            "Each takes a seat, and with --players the last takes the rest. One bot alone meets a table of medium.",
            show_default=False,
        ),
    ],
    deals: Annotated[int, typer.Option(min=1, max=MAX_COUNT, help="Each is played once for every seat.")] = 200,
    seed: SeedFlag = None,
    workers: WorkersFlag = None,
    cluster: ClusterFlag = None,
    records: RecordsFlag = None,
    chart: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the results: .png, .svg or .pdf.")] = None,
    as_json: JsonFlag = False,
    *,
    house: RuleFlags,
) -> None:
    """Compare bots, your own among them, on the same deals with the seats rotated."""
    from comet_cards.arena.chart import check_chart, save_chart
    from comet_cards.arena.runners import open_runner
    from comet_cards.arena.tournament import Tournament

    rules = house.rules(None if len(bots) == 1 or "players" in house.given else len(bots))
    entrants = load_bots(bots if len(bots) > 1 else [*bots, "medium"])
    tournament = Tournament(rules, entrants, chosen_seed(seed), keep_records=records is not None)
    if chart:
        check_chart(chart)

    standings, early_stop, began = tournament.start(), EarlyStop(), time.perf_counter()
    with (
        early_stop.watch(),
        keeping_records(records) as keep,
        open_runner(workers, cluster) as runner,
        progress("Deals", deals) as advance,
    ):
        for standings in tournament.play(deals, runner):
            keep(standings.records)
            advance(1)
    if early_stop.error and not standings.deals:
        raise early_stop.error

    sides = standings.sides if standings.deals else ()
    rounds = standings.deals * rules.players
    title = f"{rounds:,} rounds on {counted(standings.deals, 'deal')}: {rules_in_words(rules)}, seed {tournament.seed}"
    if as_json:
        run = {"rules": rules_fields(rules), "seed": tournament.seed, "deals": standings.deals, "rounds": rounds}
        results = {
            "distinct_rounds": standings.distinct_rounds,
            "bots": [_fields(side) for side in sides],
            "gaps": [_gap_fields(gap) for gap in standings.gaps],
            "seconds": time.perf_counter() - began,
        }
        print_json(run | results | early_stop.fields(standings.fault))
    elif sides:
        _show(title, sides, standings.gaps)
        if records and not standings.fault:
            console().print(_records_note(records, rounds, standings.distinct_rounds))
    if chart and sides:
        save_chart(standings, title, chart)
    early_stop.finish(standings.fault, show_details=not as_json)


def _fields(side: "Side") -> dict[str, Any]:
    return {
        "name": side.name,
        "seats": side.seats,
        "wins": side.wins.total,
        "win_rate": side.win_rate.mean,
        "win_rate_interval": side.win_rate.ends,
        "margin": side.margin.mean,
        "margin_interval": side.margin.ends,
        "decisions": side.decisions,
        "thinking_seconds": side.seconds,
    }


def _gap_fields(gap: "Gap") -> dict[str, Any]:
    return {"bot": gap.name, "other": gap.other, "gap": gap.margin.mean, "gap_interval": gap.margin.ends}


def _records_note(path: Path, rounds: int, distinct: int) -> str:
    if distinct == rounds:
        return f"{path} holds {counted(rounds, 'finished round')}, all distinct."
    return (
        f"{path} holds {counted(rounds, 'finished round')}, but only {counted(distinct, 'distinct game')}: bots that "
        "play alike repeat a deal move for move. For a data set, use comet simulate --records."
    )


def _show(title: str, sides: Sequence["Side"], gaps: Sequence["Gap"]) -> None:
    table = results_table("Bot", "Seats", "Wins", "95% interval", "Margin", "95% interval", "ms/choice")
    table.columns[3].no_wrap = table.columns[5].no_wrap = True  # A long name folds, and not an interval.
    for side in sides:
        rates = (*with_interval(side.win_rate, ".1%"), *with_interval(side.margin, "+.2f"))
        table.add_row(side.name, str(side.seats), *rates, f"{1000 * side.seconds_per_decision:,.2f}")
    note = f"Figures are for one seat. Equal players win {1 / sides[0].players:.1%} of rounds, with a margin of 0."
    paired = results_table("Margin of", "Less that of", "Gap", "Paired 95% interval")
    paired.columns[1].justify = "left"
    for gap in gaps:
        paired.add_row(gap.name, gap.other, *with_interval(gap.margin, "+.2f"))
    console().print(title, table, note, paired, sep="\n")
