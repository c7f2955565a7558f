"""Runs the application on uvicorn, and opens it to the local network when asked."""

import asyncio
import errno
import gc
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import uvicorn

from comet_cards.game import CometError, Rules
from comet_cards.server.addresses import EVERYWHERE, Site
from comet_cards.server.app import create_app
from comet_cards.server.context import Context
from comet_cards.table.database import Database
from comet_cards.table.hall import Hall
from comet_cards.table.limits import MAX_MESSAGE_BYTES
from comet_cards.table.live import Services
from comet_cards.table.messages import SeatSetup, TableSetup
from comet_cards.table.pacing import Clock
from comet_cards.table.store import TableStore
from comet_cards.table.thinking import ThinkingPool

_HEARTBEAT_SECONDS = 8


async def serve(
    site: Site,
    data_dir: Path,
    announce: Callable[[Site, str | None], None],
    *,
    lobby: bool = False,
    clock: Clock | None = None,
    seed: Callable[[], int | None] = lambda: None,
) -> None:
    """Serve until a signal says to stop.

    `announce` is called whenever the server has begun to listen somewhere. With `lobby`, it is first given the code
    of an empty table.
    """

    async def share() -> None:
        if site.is_shared:
            return
        for listening in server.servers:  # Open connections stay open.
            listening.close()
        try:
            listener, site.host = _listen(EVERYWHERE, site.port), EVERYWHERE
        except CometError:
            await server.startup([_listen(site.host, site.port)])
            raise
        await server.startup([listener])
        announce(site, None)

    with ExitStack() as opened:
        listener = opened.enter_context(_listen(site.host, site.port))
        site.port = listener.getsockname()[1]
        store = TableStore(opened.enter_context(closing(Database(data_dir))))
        pool = opened.enter_context(closing(ThinkingPool()))
        hall = opened.enter_context(closing(Hall(Services(store, clock or asyncio.get_running_loop(), pool, seed))))
        config = uvicorn.Config(
            create_app(Context(hall, pool, site, share)),
            lifespan="off",
            log_level="warning",
            access_log=False,
            server_header=False,
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,
            ws_ping_interval=_HEARTBEAT_SECONDS,
            ws_ping_timeout=_HEARTBEAT_SECONDS,
            timeout_graceful_shutdown=2,
        )
        server = uvicorn.Server(config)
        _allow_many_connections()
        _keep_pauses_short()
        empty_table = TableSetup(rules=Rules(), seats=[SeatSetup()] * Rules().players)
        announce(site, hall.create("", empty_table).table.code if lobby else None)
        await server.serve([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        both = host == "::"
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CometError(
                f"port {port} is in use. If that is Comet, open http://localhost:{port}/ in a browser; "
                f"if not, choose another port, as with --port {port % 65535 + 1}"
            ) from error
        raise CometError(f"cannot listen on {host} port {port}: {getattr(error, 'strerror', None) or error}") from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _keep_pauses_short() -> None:
    """With hundreds of tables a full garbage collection takes a fifth of a second, so make those rare.

    And make a bot's thread give way to the event loop within a millisecond, where the default is five.
    """
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], 500)
    sys.setswitchinterval(0.001)


def _allow_many_connections() -> None:
    """macOS lets a process open only 256 files unless it asks for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 10_000 if hard == resource.RLIM_INFINITY else min(10_000, hard)
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
