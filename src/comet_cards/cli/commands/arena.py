import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from comet_cards.cli.experiments import (
    MAX_COUNT,
    ClusterFlag,
    EarlyStop,
    SeedFlag,
    WorkersFlag,
    chosen_seed,
    load_bots,
    results_table,
    rules_fields,
    rules_in_words,
    with_interval,
)
from comet_cards.cli.house_rules import MATCH_FLAGS, RuleFlags, house_rule_flags
from comet_cards.cli.output import JsonFlag, console, print_json, progress
from comet_cards.game import CometError
from comet_cards.game.narration import counted

if TYPE_CHECKING:
    from comet_cards.arena.tournament import Side


@house_rule_flags(without=MATCH_FLAGS)
def arena(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT",
            help="A level, module:Class, or file.py. Each takes a seat, and with --players the last takes the rest. "
            "One bot alone meets a table of medium.",
            show_default=False,
        ),
    ],
    deals: Annotated[int, typer.Option(min=1, max=MAX_COUNT, help="Each is played once for every seat.")] = 200,
    seed: SeedFlag = None,
    workers: WorkersFlag = None,
    cluster: ClusterFlag = None,
    records: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep every round in a new file, as JSON Lines.")
    ] = None,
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
        _keeping(records) as keep,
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
        results = {"bots": [_fields(side) for side in sides], "seconds": time.perf_counter() - began}
        print_json(run | results | early_stop.fields(standings.fault))
    elif sides:
        _show(title, sides)
    if chart and sides:
        save_chart(standings, title, chart)
    early_stop.finish(standings.fault, show_traceback=not as_json)


@contextmanager
def _keeping(path: Path | None) -> Iterator[Callable[[Sequence[str]], object]]:
    """What adds records to the file, each deal's as soon as it is over."""

    def keep(lines: Sequence[str]) -> None:
        try:
            if path:
                with path.open("ab") as file:
                    file.write("".join(lines).encode())
        except OSError as error:
            raise CometError(f"{path}: cannot write it: {error.strerror or error}") from error

    keep([])
    if path and path.stat().st_size:
        raise CometError(f"{path}: it exists already, and was left as it is")
    yield keep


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


def _show(title: str, sides: Sequence["Side"]) -> None:
    table = results_table("Bot", "Seats", "Wins", "95% interval", "Margin", "95% interval", "ms/choice")
    for side in sides:
        rates = (*with_interval(side.win_rate, ".1%"), *with_interval(side.margin, "+.2f"))
        table.add_row(side.name, str(side.seats), *rates, f"{1000 * side.seconds_per_decision:,.2f}")
    note = f"Figures are for one seat. Equal players win {1 / sides[0].players:.1%} of rounds, with a margin of 0."
    console().print(title, table, note, sep="\n")
