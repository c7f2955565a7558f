"""The WebSocket by which a browser sits at a table."""

from contextlib import suppress
from dataclasses import dataclass

from starlette.websockets import WebSocket, WebSocketDisconnect

from comet_cards.api.socket import sit_at_table
from comet_cards.server.context import caller_of, catalogue_of, context_of


@dataclass(frozen=True, slots=True)
class _Socket:
    socket: WebSocket

    async def receive(self) -> str | bytes | None:
        message = await self.socket.receive()
        return (message.get("text") or message.get("bytes") or "") if message["type"] == "websocket.receive" else None

    async def send(self, message: str | int) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # `receive` tells that the browser has gone.
            await (self.socket.send_text(message) if isinstance(message, str) else self.socket.close(message))


async def table_socket(socket: WebSocket) -> None:
    await socket.accept()
    code = socket.path_params["code"]
    await sit_at_table(context_of(socket).app, caller_of(socket), code, catalogue_of(socket), _Socket(socket))
