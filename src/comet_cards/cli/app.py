"""The list of commands, and how bad input ends."""

import sys
from typing import Annotated

import typer

from comet_cards import __version__
from comet_cards.cli.commands.arena import arena
from comet_cards.cli.commands.play import play
from comet_cards.cli.commands.replay import replay
from comet_cards.cli.commands.review import review
from comet_cards.cli.commands.rules import rules
from comet_cards.cli.commands.score import score
from comet_cards.cli.commands.serve import DEFAULT_PORT, DataDir, Port, Share, run_server, serve
from comet_cards.cli.commands.simulate import simulate
from comet_cards.cli.commands.solve import solve
from comet_cards.cli.commands.study import study
from comet_cards.cli.output import fail, prepare_streams
from comet_cards.game import CometError

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

for command in (serve, play, rules, replay, review, score, simulate, arena, study, solve):
    app.command()(command)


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
        print(f"comet {__version__}")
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
