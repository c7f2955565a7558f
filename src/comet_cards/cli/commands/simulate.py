import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, Any

import typer

from comet_cards.cli.experiments import (
    MAX_COUNT,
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
from comet_cards.game import Rules
from comet_cards.game.narration import counted

if TYPE_CHECKING:
    from comet_cards.arena.simulation import Simulation, Tally

KERNEL_ROUNDS, REFEREE_ROUNDS = 1_000_000, 1000
_SELDOM = 0.01
"""A rule that applies in a smaller share of rounds than this is pointed out."""


@house_rule_flags(without=MATCH_FLAGS)
def simulate(
    bots: Annotated[
        list[str] | None,
        typer.Option(
            metavar="BOT[,BOT...]", help="One level for all, or one for each seat. Usually random.", show_default=False
        ),
    ] = None,
    rounds: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=MAX_COUNT,
            help=f"How many to play. Usually {KERNEL_ROUNDS:,} for random bots, and {REFEREE_ROUNDS:,} for others "
            "or with --records.",
            show_default=False,
        ),
    ] = None,
    seed: SeedFlag = None,
    workers: WorkersFlag = None,
    records: RecordsFlag = None,
    as_json: JsonFlag = False,
    *,
    house: RuleFlags,
) -> None:
    """Play many rounds, and report wins and margins by seat, points and length. Seat 0 starts every round."""
    from comet_cards.arena.arguments import split_at_commas
    from comet_cards.arena.simulation import Simulation

    names = [name for given in bots or ["random"] for name in split_at_commas(given)]
    rules = house.rules(None if len(names) == 1 or "players" in house.given else len(names))
    seated = load_bots(names) * (rules.players if len(names) == 1 else 1)
    simulation = Simulation(rules, seated, chosen_seed(seed), keep_records=records is not None)
    rounds = rounds or (KERNEL_ROUNDS if simulation.in_kernel else REFEREE_ROUNDS)

    tally, early_stop, seconds = simulation.start(), EarlyStop(), 0.0
    with (
        early_stop.watch(),
        keeping_records(records) as keep,
        progress("Rounds", rounds) as advance,
        simulation.open_runner(workers) as runner,
    ):
        began = time.perf_counter()
        for latest in simulation.play(rounds, runner):
            keep(latest.records)
            advance(latest.rounds - tally.rounds)
            tally, seconds = latest, time.perf_counter() - began
    if early_stop.error and not tally.rounds:
        raise early_stop.error

    if as_json:
        print_json(_fields(simulation, tally) | {"seconds": seconds} | early_stop.fields(tally.fault))
    elif tally.rounds:
        _show(simulation, tally, seconds)
        if records:
            console().print(f"{records} holds {counted(tally.rounds, 'finished round')}, each on a deal of its own.")
    early_stop.finish(tally.fault, show_details=not as_json)


def _fields(simulation: "Simulation", tally: "Tally") -> dict[str, Any]:
    played, holder = tally.rounds > 0, tally.holders_margin
    return {
        "rules": rules_fields(simulation.rules),
        "bots": [bot.label for bot in simulation.seated],
        "seed": simulation.seed,
        "rounds": tally.rounds,
        "moves": tally.moves.total,
        "decisions": tally.decisions,
        "wins": tally.wins,
        "win_rate_intervals": [rate.ends for rate in tally.win_rates] if played else None,
        "margins": [margin.mean for margin in tally.margins] if played else None,
        "margin_intervals": [margin.ends for margin in tally.margins] if played else None,
        "comet_holder_margin": holder and holder.mean,
        "comet_holder_margin_interval": holder and holder.ends,
        "comet_caught": tally.caught,
        "mean_points": tally.points.mean().mean if played else None,
        "mean_points_interval": tally.points.mean().ends if played else None,
        "mean_moves": tally.moves.mean().mean if played else None,
        "mean_moves_interval": tally.moves.mean().ends if played else None,
    }


def _show(simulation: "Simulation", tally: "Tally", seconds: float) -> None:
    table = results_table("", "Mean", "95% interval")
    for seat, (bot, rate) in enumerate(zip(simulation.seated, tally.win_rates, strict=True)):
        table.add_row(f"Wins of seat {seat} ({bot.label}{'' if seat else ', starts'})", *with_interval(rate, ".2%"))
    for seat, margin in enumerate(tally.margins):
        table.add_row(f"Margin of seat {seat}", *with_interval(margin, "+.2f"))
    if holder := tally.holders_margin:
        table.add_row("Margin of the seat dealt the Comet", *with_interval(holder, "+.2f"))
    table.add_row("A loser is caught with the Comet", *with_interval(tally.rate(tally.caught), ".2%"))
    table.add_row("Points for the winner", *with_interval(tally.points.mean(), ".2f"))
    table.add_row("Moves in a round", *with_interval(tally.moves.mean(), ".2f"))
    console().print(
        f"{counted(tally.rounds, 'round')}: {rules_in_words(simulation.rules)}, seed {simulation.seed}",
        table,
        *_moot_rules(simulation.rules, tally),
        f"Played in {seconds:.2f} s: {tally.rounds / seconds:,.0f} rounds a second.",
        sep="\n",
    )


def _moot_rules(rules: Rules, tally: "Tally") -> Iterator[str]:
    """A sentence for each house rule that was chosen and could hardly show in the figures."""
    is_seldom = not tally.caught or tally.rate(tally.caught).high < _SELDOM
    if rules.comet_points != Rules().comet_points and is_seldom:
        yield (
            f"These bots were caught with the Comet in {tally.caught:,} of {counted(tally.rounds, 'round')}, so its "
            "penalty is moot here. Try bots that save it, with --bots medium."
        )
    if rules.stock and rules.runs and rules.players == 2:
        yield "With Runs, neither of two players ever passes, so nobody draws from the stock."
