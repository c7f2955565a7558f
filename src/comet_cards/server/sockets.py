"""The socket by which a browser sits at a table."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from comet_cards.api.socket import open_socket
from comet_cards.app.limits import TokenBucket
from comet_cards.app.tables import TableConnection
from comet_cards.server.context import caller_of, catalogue_of, context_of

MAX_MESSAGE_BYTES = 4096
MESSAGES_PER_SECOND = 20
MESSAGE_BURST = 40
MAX_BACKLOG = 128


class _Outbox:
    """A table never waits for a client. One that falls too far behind is dropped, and catches up on its return."""

    def __init__(self, socket: WebSocket) -> None:
        self._queue: asyncio.Queue[str | int] = asyncio.Queue(MAX_BACKLOG)
        self.sender = asyncio.create_task(_send_all(socket, self._queue))

    def put(self, text_or_close_code: str | int) -> None:
        try:
            self._queue.put_nowait(text_or_close_code)
        except asyncio.QueueFull:
            self.sender.cancel()


async def sit_at_table(socket: WebSocket) -> None:
    await socket.accept()
    app, outbox = context_of(socket).app, _Outbox(socket)
    try:
        connection = await open_socket(
            app, caller_of(socket), socket.path_params["code"], catalogue_of(socket), outbox.put
        )
        if isinstance(connection, int):
            outbox.put(connection)
            await outbox.sender
            return
        listener = asyncio.create_task(_listen(socket, connection))
        try:
            await asyncio.wait((listener, outbox.sender), return_when=asyncio.FIRST_COMPLETED)
        finally:
            listener.cancel()
            connection.close()
        if listener.done() and not listener.cancelled():
            listener.result()
    finally:
        outbox.sender.cancel()


async def _send_all(socket: WebSocket, queue: "asyncio.Queue[str | int]") -> None:
    with suppress(WebSocketDisconnect, RuntimeError, asyncio.CancelledError):
        while isinstance(next_up := await queue.get(), str):
            await socket.send_text(next_up)
        await socket.close(next_up)


async def _listen(socket: WebSocket, connection: TableConnection) -> None:
    """A client that sends too fast is only read more slowly, so that a key held down closes nothing."""
    allowance = TokenBucket(MESSAGES_PER_SECOND, MESSAGE_BURST, connection.live.services.clock.time)
    while (message := await socket.receive())["type"] == "websocket.receive":
        while not allowance.spend():
            await asyncio.sleep(1 / MESSAGES_PER_SECOND)
        connection.receive(message.get("text") or message.get("bytes") or "")
