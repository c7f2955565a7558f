from pathlib import Path
from typing import Annotated

import typer

from comet_cards.cli.output import JsonFlag, console
from comet_cards.records.matches import load_chosen_record
from comet_cards.terminal.replay import report_lines, show_match
from comet_cards.terminal.screen import Screen

LineOption = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="In a JSON Lines file of many matches, the line to read, from 1.")
]


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A match record.", show_default=False)],
    line: LineOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Check every move of a saved match, and show it."""
    match = load_chosen_record(file, line)
    if as_json:
        for text in report_lines(match):
            print(text)
    else:
        show_match(Screen(console()), match)
