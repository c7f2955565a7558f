"""A table's connection as JSON text in both directions."""

import logging
from collections.abc import Callable

from comet_cards.app.application import Application
from comet_cards.app.caller import Caller
from comet_cards.app.tables import TableConnection, connect
from comet_cards.errors import LimitError, StorageError
from comet_cards.game import CometError
from comet_cards.game.text import Catalogue, message_of
from comet_cards.table.updates import Notice, Outgoing
from comet_cards.table.wire import json_bytes

_CLOSED, _TRY_AGAIN_LATER = 1000, 1013
_log = logging.getLogger(__name__)


async def open_socket(
    app: Application, caller: Caller, code: str, catalogue: Catalogue, send_text: Callable[[str], None]
) -> TableConnection | int:
    """The connection. If there is none, the reason has been sent, and this is the code to close the socket with."""

    def send(message: Outgoing) -> None:
        send_text(json_bytes(type(message), message, catalogue).decode())

    try:
        return await connect(app, caller, code, send)
    except CometError as error:
        if isinstance(error, StorageError):
            _log.warning("A table could not be opened: %s (%s)", error, error.__cause__)
        send(Notice("closed", message_of(error)))
        return _TRY_AGAIN_LATER if isinstance(error, LimitError) else _CLOSED
