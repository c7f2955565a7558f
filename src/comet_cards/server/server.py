"""Runs the application on uvicorn, and opens it to the local network when asked."""

import asyncio
import gc
import sys
from collections.abc import Callable, Sequence
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import uvicorn

from comet_cards.api.socket import HEARTBEAT_SECONDS, MAX_MESSAGE_BYTES
from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.tables import create_table
from comet_cards.arena.isolation import IsolatedBot
from comet_cards.bots import is_ready
from comet_cards.game import CometError, Rules
from comet_cards.server.addresses import EVERYWHERE, Site
from comet_cards.server.asgi import create_asgi
from comet_cards.server.context import Context
from comet_cards.server.jobs import ThreadJobs, own_bot
from comet_cards.server.listening import Acceptor, listen
from comet_cards.server.sharing import SharingMemory
from comet_cards.server.upkeep import kept_up
from comet_cards.storage.file import DatabaseFile
from comet_cards.table.messages import SeatSetup, TableSetup
from comet_cards.table.timers import Clock


async def serve(
    site: Site,
    data_dir: Path,
    announce: Callable[[Site, str | None], None],
    *,
    lobby: bool = False,
    resume_sharing: bool = False,
    bots: Sequence[IsolatedBot] = (),
    clock: Clock | None = None,
    seed: Callable[[], int | None] = lambda: None,
) -> None:
    """Serve until a signal says to stop.

    `announce` is called whenever the server has begun to listen somewhere. With `lobby`, it is first given the code
    of an empty table. With `resume_sharing`, it listens everywhere if it did so a short while ago.
    """

    acceptor: Acceptor

    async def share() -> None:
        nonlocal acceptor
        async with moving:
            if site.is_shared:
                return
            await acceptor.close()
            try:
                acceptor, site.host = Acceptor(listen(EVERYWHERE, site.port), protocol), EVERYWHERE
            except CometError:
                acceptor = Acceptor(listen(site.host, site.port), protocol)
                raise
        sharing.begin()
        announce(site, None)

    sharing = SharingMemory(data_dir)
    if resume_sharing and sharing.is_recent():
        site.host = EVERYWHERE
    async with AsyncExitStack() as opened:
        listener = opened.enter_context(listen(site.host, site.port))
        site.port = listener.getsockname()[1]
        database = opened.enter_context(closing(DatabaseFile(data_dir)))
        opened.enter_context(kept_up(database, sharing))
        if site.host == EVERYWHERE and not site.public:
            sharing.begin()
        jobs = opened.enter_context(closing(ThreadJobs()))
        clock, own_bots = clock or asyncio.get_running_loop(), {bot.name: own_bot(bot) for bot in bots}
        app = Application(clock, jobs, database, offers=("network",), own_bots=own_bots, seed=seed)
        app.tables.services = replace(app.tables.services, trusts_machine=site.public is None)
        opened.callback(app.close)
        server, protocol = _uvicorn(Context(app, site, share))
        acceptor, moving = Acceptor(listener, protocol), asyncio.Lock()
        opened.push_async_callback(lambda: acceptor.close())
        _allow_many_connections()
        _keep_pauses_short()
        empty_table = TableSetup(rules=Rules(), seats=[SeatSetup()] * Rules().players)
        announce(site, create_table(app, Caller(""), empty_table).code if lobby else None)
        await server.serve(sockets=[])


def _uvicorn(context: Context) -> tuple[uvicorn.Server, Callable[[], asyncio.Protocol]]:
    """The server, and how to make its protocol for a connection."""
    config = uvicorn.Config(
        create_asgi(context),
        lifespan="off",
        log_level="warning",
        access_log=False,
        server_header=False,
        ws_max_size=MAX_MESSAGE_BYTES,
        ws_per_message_deflate=False,
        ws_ping_interval=HEARTBEAT_SECONDS,
        ws_ping_timeout=HEARTBEAT_SECONDS,
        timeout_graceful_shutdown=2,
    )
    config.load()
    server = uvicorn.Server(config)
    protocol: Any = config.http_protocol_class
    return server, partial(protocol, config=config, server_state=server.server_state, app_state={})


def load_engine() -> None:
    """Get the compiled code ready, and then keep the compiler's many objects out of every garbage collection."""
    if is_ready("expert"):
        gc.freeze()
    else:
        asyncio.get_running_loop().call_later(0.2, load_engine)


def _keep_pauses_short() -> None:
    """Make garbage collections rare. Play leaves no cycles, and even a small one goes through every live snapshot.

    And make a job's thread give way to the event loop within a millisecond, where the default is five.
    """
    gc.freeze()
    gc.set_threshold(200_000, 3, 3)
    sys.setswitchinterval(0.001)


def _allow_many_connections() -> None:
    """macOS lets a process open only 256 files unless it asks for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_000 if hard == resource.RLIM_INFINITY else min(10_000, hard)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
