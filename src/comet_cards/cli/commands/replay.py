from pathlib import Path
from typing import Annotated

import typer

from comet_cards.cli.output import JsonFlag, console, print_json
from comet_cards.records.matches import load_record
from comet_cards.terminal.replay import report, show_match
from comet_cards.terminal.screen import Screen


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A match record.", show_default=False)],
    as_json: JsonFlag = False,
) -> None:
    """Check every move of a saved match, and show it."""
    match = load_record(file)
    if as_json:
        print_json(report(match))
    else:
        show_match(Screen(console()), match)
