"""Setting a table up, and the socket by which a browser sits at it."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import dataclass

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from comet_cards.game import CometError
from comet_cards.server.context import Caller, Server
from comet_cards.table.commands import handle
from comet_cards.table.errors import LimitError, StorageError
from comet_cards.table.limits import MAX_BACKLOG, MESSAGE_BURST, MESSAGES_PER_SECOND, Allowance
from comet_cards.table.live import LiveTable
from comet_cards.table.messages import Notice, Outgoing, TableSetup, message_text
from comet_cards.table.watchers import Watcher

router = APIRouter()

_TRY_AGAIN_LATER = 1013
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class NewTable:
    code: str


@router.post("/api/tables")
async def create_table(server: Server, caller: Caller, setup: TableSetup) -> NewTable:
    server.count_creation(caller)
    return NewTable(server.hall.create(caller.device, setup).table.code)


class _Outbox:
    """A table never waits for a client. One that falls too far behind is dropped, and catches up on its return."""

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._queue: asyncio.Queue[Outgoing] = asyncio.Queue(MAX_BACKLOG)
        self.sender = asyncio.create_task(self._send_all())

    def put(self, message: Outgoing) -> None:
        try:
            self._queue.put_nowait(message)
        except asyncio.QueueFull:
            self.sender.cancel()

    async def _send_all(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while True:
                await self._socket.send_text(message_text(await self._queue.get()))


@router.websocket("/api/tables/{code}/socket")
async def sit_at_table(socket: WebSocket, server: Server, caller: Caller, code: str) -> None:
    await socket.accept()
    outbox = _Outbox(socket)
    try:
        watcher = Watcher(caller.device, outbox.put, trusted=caller.is_local)
        with server.trying_a_code(caller):
            live = server.hall.find(code)
        live.join(watcher)
    except CometError as error:
        outbox.sender.cancel()
        if isinstance(error, StorageError):
            _log.warning("A table could not be opened: %s (%s)", error, error.__cause__)
        with suppress(WebSocketDisconnect):
            await socket.send_text(message_text(Notice("closed", str(error))))
            await socket.close(_TRY_AGAIN_LATER if isinstance(error, LimitError) else 1000)
        return
    listener = asyncio.create_task(_listen(socket, live, watcher))
    try:
        await asyncio.wait((listener, outbox.sender), return_when=asyncio.FIRST_COMPLETED)
    finally:
        listener.cancel()
        outbox.sender.cancel()
        live.leave(watcher)
    if listener.done() and not listener.cancelled():
        listener.result()


async def _listen(socket: WebSocket, live: LiveTable, watcher: Watcher) -> None:
    allowance = Allowance(MESSAGES_PER_SECOND, MESSAGE_BURST, live.services.clock.time)
    while (message := await socket.receive())["type"] == "websocket.receive":
        if not allowance.spend():
            await socket.close(1008, f"too many messages: the limit is {MESSAGES_PER_SECOND} a second")
            return
        handle(live, watcher, message.get("text") or message.get("bytes") or "")
