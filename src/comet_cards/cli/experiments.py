"""What the commands that play many rounds share: their flags, their intervals, and how they stop early."""

import json
import os
import secrets
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich import box
from rich.table import Table

from comet_cards.cli.output import console, fail
from comet_cards.engine.intervals import Estimate
from comet_cards.game import CometError, Rules

if TYPE_CHECKING:
    from comet_cards.arena.entrants import Entrant
    from comet_cards.arena.rounds import Fault

SeedFlag = Annotated[
    int | None, typer.Option(help="Repeat a run. Usually a new seed is drawn, and reported.", show_default=False)
]
WorkersFlag = Annotated[int | None, typer.Option(help="How many cores to use. Usually all.", show_default=False)]
ClusterFlag = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run on the Dask scheduler at this address.", show_default=False)
]
RecordsFlag = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Keep every round in a new file, as JSON Lines.")
]
MAX_COUNT = 10**12


def chosen_seed(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else seed


@contextmanager
def _bots_print_to_stderr() -> Iterator[None]:
    """Keep standard output for the report, even from a bot's compiled libraries and child processes."""
    sys.stdout.flush()
    kept = os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        os.dup2(kept, 1)
        os.close(kept)


def load_bots(names: Iterable[str]) -> "list[Entrant]":
    from comet_cards.arena.entrants import entrant

    with (
        _bots_print_to_stderr(),
        console(stderr=True).status("Loading the bots. The first time, some must compile."),
    ):
        return [entrant(name) for name in names]


@contextmanager
def keeping_records(path: Path | None) -> Iterator[Callable[[Sequence[str]], object]]:
    """What adds records to the file, as soon as their rounds are over."""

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


@dataclass
class EarlyStop:
    """Why a run stopped early, if it did."""

    interrupted: bool = False
    error: CometError | None = None

    @contextmanager
    def watch(self) -> Iterator[None]:
        """Hold back Ctrl-C or an error until what was finished is reported. What bots print goes to standard error."""
        try:
            with _bots_print_to_stderr():
                yield
        except KeyboardInterrupt:
            self.interrupted = True
        except CometError as error:
            self.error = error

    def fields(self, fault: "Fault | None") -> dict[str, Any]:
        return {
            "complete": not (self.interrupted or self.error or fault),
            "fault": fault and {**asdict(fault), "record": json.loads(fault.record)},
        }

    def finish(self, fault: "Fault | None", *, show_details: bool) -> None:
        if fault:
            if show_details:
                lines = f"{fault.traceback or ''}{fault.bot} was given this view:\n{fault.view}".splitlines()
                console().print(*("".join(filter(str.isprintable, line)) for line in lines), sep="\n", soft_wrap=True)
            fail(f"{fault.bot}, in seat {fault.seat} of deal {fault.deal}, {fault.problem}; {_kept(fault.record)}")
        if self.error:
            raise self.error
        if self.interrupted:
            print("comet: interrupted; the report covers what was finished", file=sys.stderr)
            raise typer.Exit(130)


def _kept(record: str) -> str:
    try:
        with tempfile.NamedTemporaryFile("wb", prefix="comet-fault-", suffix=".json", delete=False) as file:
            file.write(record.encode())
    except OSError:
        return f"the record is {record}"
    return f"the record is in {file.name}"


def rules_in_words(rules: Rules) -> str:
    variations = (
        (rules.comet_points != Rules().comet_points, f"the Comet at {rules.comet_points}"),
        (rules.sequences > 1, "two piles"),
        (rules.stock, f"a stock of {rules.stock}"),
        (rules.runs, "Runs"),
    )
    return ", ".join([f"{rules.players} players", *(words for applies, words in variations if applies)])


def rules_fields(rules: Rules) -> dict[str, Any]:
    return {name: getattr(rules, name) for name in ("players", "comet_points", "sequences", "stock", "runs")}


def with_interval(estimate: Estimate, form: str) -> tuple[str, str]:
    """Two cells of a table: the mean, and its interval."""
    return format(estimate.mean, form), " to ".join(format(end, form) for end in estimate.ends or ()) or "-"


def results_table(first: str, *others: str) -> Table:
    table = Table(first, box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.columns[0].overflow = "fold"
    for heading in others:
        table.add_column(heading, justify="right", overflow="fold")
    return table
