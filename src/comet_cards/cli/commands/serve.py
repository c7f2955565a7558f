import threading
import webbrowser
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

import typer

from comet_cards.game import CometError
from comet_cards.records.folder import data_folder

DEFAULT_PORT = 8051
_FIRST_PAGE_SECONDS = 2

Share = Annotated[bool, typer.Option("--share", help="Let phones on this network join.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on. 0 takes any free one.")]
DataDir = Annotated[Path | None, typer.Option(help="Where tables are stored. Usually your data folder.")]


def serve(
    share: Share = False,
    host: Annotated[str | None, typer.Option(help="The address to listen on. Usually this machine only.")] = None,
    port: Port = DEFAULT_PORT,
    public_url: Annotated[str | None, typer.Option(help="The address that players use, behind a proxy.")] = None,
    data_dir: DataDir = None,
    bot: Annotated[list[str] | None, typer.Option(help="Offer a bot of your own, named as in the arena.")] = None,
) -> None:
    """Start the table without opening a browser."""
    run_server(
        share=share, host=host, port=port, public_url=public_url, data_dir=data_dir, open_browser=False, bots=bot or ()
    )


def run_server(
    *,
    share: bool,
    host: str | None,
    port: int,
    public_url: str | None,
    data_dir: Path | None,
    open_browser: bool,
    bots: Sequence[str] = (),
) -> None:
    import asyncio

    from comet_cards.arena.isolation import IsolatedBot
    from comet_cards.cli.invitation import print_invitation
    from comet_cards.server import server
    from comet_cards.server.addresses import EVERYWHERE, LOOPBACK, PublicUrl, Site, is_loopback

    if share and host and is_loopback(host):
        raise CometError(f"--share cannot let phones in on --host {host}, which only this machine can reach")
    public = PublicUrl.parse(public_url) if public_url is not None else None
    site = Site(host or (EVERYWHERE if share else LOOPBACK), port, public)
    first = True

    def announce(site: Site, code: str | None) -> None:
        nonlocal first
        page = f"#/t/{code}" if code else ""
        if first:
            print(f"Comet is at {site.local_url}\nCtrl-C stops it. Every game is saved.", flush=True)
            asyncio.get_running_loop().call_later(_FIRST_PAGE_SECONDS, server.load_engine)
            if open_browser:
                threading.Thread(target=webbrowser.open, args=(site.local_url + page,), daemon=True).start()
        first = False
        if site.is_shared:
            print_invitation([url + page for url in site.invitation_urls()], code)

    folder = data_dir or data_folder()
    with suppress(KeyboardInterrupt), ExitStack() as loaded:
        own = [loaded.enter_context(IsolatedBot(text)) for text in dict.fromkeys(bots)]
        if len({bot.name for bot in own}) < len(own):
            raise CometError("two of the bots have the same name: rename one of their classes")
        unasked = host is None and public is None
        asyncio.run(server.serve(site, folder.expanduser(), announce, lobby=share, resume_sharing=unasked, bots=own))
