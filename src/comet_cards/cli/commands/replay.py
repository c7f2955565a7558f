from pathlib import Path
from typing import Annotated

import typer

from comet_cards.cli.output import JsonFlag, console
from comet_cards.game import CometError
from comet_cards.game.narration import counted
from comet_cards.records.matches import load_chosen_record
from comet_cards.terminal.replay import report_lines, show_match
from comet_cards.terminal.screen import Screen

LineOption = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="In a JSON Lines file of many matches, the line to read, from 1.")
]


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A match record.", show_default=False)],
    line: LineOption = None,
    only: Annotated[int | None, typer.Option("--round", metavar="N", min=1, help="Show one round, from 1.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Check every move of a saved match, and show it."""
    match = load_chosen_record(file, line)
    if only and only > len(match.rounds):
        raise CometError(f"there is no round {only}; this match has {counted(len(match.rounds), 'round')}")
    if as_json:
        for text in report_lines(match, only):
            print(text)
    else:
        show_match(Screen(console()), match, only)
