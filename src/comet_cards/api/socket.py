"""A table's connection as JSON text in both directions, within the limits that hold on every host."""

import asyncio
import logging
from typing import Protocol

from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.core.limits import TokenBucket
from comet_cards.app.tables import TableConnection, connect
from comet_cards.errors import LimitError, StorageError
from comet_cards.game import CometError
from comet_cards.game.text import Catalogue, message_of
from comet_cards.table.updates import Notice, Outgoing
from comet_cards.wire import json_bytes

MAX_MESSAGE_BYTES = 4096
MESSAGES_PER_SECOND, MESSAGE_BURST = 20, 40
MAX_BACKLOG = 128
HEARTBEAT_SECONDS = 8
"""A connection that gives no sign of life for two of these is closed."""

_CLOSED, _TRY_AGAIN_LATER = 1000, 1013
_log = logging.getLogger(__name__)


class Socket(Protocol):
    async def receive(self) -> str | bytes | None:
        """The next message, or None once the other end has gone."""

    async def send(self, message: str | int) -> None:
        """Send a text, or close with a WebSocket's code."""


async def sit_at_table(app: Application, caller: Caller, code: str, catalogue: Catalogue, socket: Socket) -> None:
    """Carry messages between a socket and a table until either ends. A caller who is turned away is told why."""
    backlog: asyncio.Queue[str] = asyncio.Queue(MAX_BACKLOG)

    def text_of(message: Outgoing) -> str:
        return json_bytes(type(message), message, catalogue).decode()

    def send(message: Outgoing) -> None:
        try:
            backlog.put_nowait(text_of(message))
        except asyncio.QueueFull:  # A table never waits for a client, which catches up on its return.
            sender.cancel()

    async def send_all() -> None:
        while True:
            await socket.send(await backlog.get())

    try:
        connection = await connect(app, caller, code, send)
    except CometError as error:
        if isinstance(error, StorageError):
            _log.warning("A table could not be opened: %s (%s)", error, error.__cause__)
        await socket.send(text_of(Notice("closed", message_of(error))))
        await socket.send(_TRY_AGAIN_LATER if isinstance(error, LimitError) else _CLOSED)
        return
    sender, listener = asyncio.create_task(send_all()), asyncio.create_task(_listen(app, socket, connection))
    try:
        ended, _ = await asyncio.wait((sender, listener), return_when=asyncio.FIRST_COMPLETED)
    finally:
        sender.cancel()
        listener.cancel()
        connection.close()
    for task in ended:
        if not task.cancelled():
            task.result()


async def _listen(app: Application, socket: Socket, connection: TableConnection) -> None:
    """Pass messages on. A client that sends too fast is only read more slowly, so a key held down closes nothing."""
    allowance = TokenBucket(MESSAGES_PER_SECOND, MESSAGE_BURST, app.clock.time)
    while (message := await socket.receive()) is not None and len(message) <= MAX_MESSAGE_BYTES:
        while not allowance.spend():
            await asyncio.sleep(1 / MESSAGES_PER_SECOND)
        connection.receive(message)
