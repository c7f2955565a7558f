"""The list of commands, and how bad input ends."""

import importlib
import importlib.util
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from comet_cards.cli.commands.serve import DEFAULT_PORT, DataDir, Port, Share, run_server
from comet_cards.cli.output import fail, prepare_streams
from comet_cards.game import CometError

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

for _name in ("serve", "play", "rules", "replay", "review", "score", "simulate", "arena", "study", "solve"):
    if importlib.util.find_spec(f"comet_cards.cli.commands.{_name}"):
        app.command()(getattr(importlib.import_module(f"comet_cards.cli.commands.{_name}"), _name))


@app.callback(invoke_without_command=True)
def comet(
    context: typer.Context,
    share: Share = False,
    port: Port = DEFAULT_PORT,
    data_dir: DataDir = None,
    show_version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Comet, a shedding card game for two to five players. With no command, opens the table in your browser."""
    if show_version:
        print(f"comet {version('comet-cards')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        run_server(share=share, host=None, port=port, public_url=None, data_dir=data_dir, open_browser=True)
    elif share or port != DEFAULT_PORT or data_dir:
        raise CometError("the server's options go after the command, as in: comet serve --share")


def main() -> None:
    prepare_streams()
    try:
        status = app(prog_name="comet", standalone_mode=False)
    except CometError as error:
        fail(str(error))
    except typer.Abort:
        status = 130
    except typer.TyperException as error:
        fail(error.format_message())
    sys.exit(status or 0)
