"""Listening for connections, in a way that no client can put a stop to.

On Windows, asyncio's own server closes its listener for good when a client resets its connection while it is being
accepted (python/cpython#93821). So this accepts them itself, alike on every system. There asyncio also logs
a traceback when it closes a connection that was reset, as a phone's is when it goes to sleep.
"""

import asyncio
import errno
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from comet_cards.game import CometError

_RETRY_SECONDS = 0.05


def listen(host: str, port: int) -> socket.socket:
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
    listener.setblocking(False)
    return listener


class Acceptor:
    """Gives each connection to a new protocol, until it is closed. Connections that are open then stay open."""

    def __init__(self, listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        self._listener, self._protocol = listener, protocol
        asyncio.get_running_loop().set_exception_handler(_log_all_but_resets)
        self._accepting = asyncio.create_task(self._accept_all())

    async def close(self) -> None:
        self._accepting.cancel()
        await asyncio.wait([self._accepting])
        self._listener.close()

    async def _accept_all(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            try:
                connection, _ = await loop.sock_accept(self._listener)
            except OSError:  # A client that has gone already, or no file descriptor to spare just now.
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            with suppress(OSError):
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                await loop.connect_accepted_socket(self._protocol, connection)


def _log_all_but_resets(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    if not isinstance(context.get("exception"), ConnectionResetError | ConnectionAbortedError):
        loop.default_exception_handler(context)
