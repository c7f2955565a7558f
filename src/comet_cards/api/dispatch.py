"""Parse a request, make its call, and put the answer into the reader's language."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from comet_cards.api.endpoint import Endpoint
from comet_cards.api.routes import ROUTES
from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.core.download import Download
from comet_cards.errors import LimitError, NotFoundError, RefusedError, StorageError
from comet_cards.game import CometError
from comet_cards.game.text import ENGLISH, Catalogue, message_of
from comet_cards.wire import Words, json_bytes

ENDPOINTS = [Endpoint(route, call) for route, call in ROUTES.items()]
_STATUS = {RefusedError: 403, NotFoundError: 404, LimitError: 429, StorageError: 507}


@dataclass(frozen=True, slots=True)
class Request:
    caller: Caller
    method: str
    path: str
    """What follows `api/`."""
    query: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""
    catalogue: Catalogue = ENGLISH


@dataclass(frozen=True, slots=True)
class Reply:
    status: int
    body: bytes = b""
    media_type: str = "application/json"
    file_name: str | None = None


@dataclass(frozen=True, slots=True)
class _Refusal:
    error: Words


async def answer(app: Application, request: Request) -> Reply:
    found = [(endpoint, parts) for endpoint in ENDPOINTS if (parts := endpoint.match(request.path)) is not None]
    for endpoint, parts in found:
        if endpoint.method == request.method:
            try:
                result = await endpoint.call(app, request.caller, {**request.query, **parts}, request.body)
            except CometError as error:
                return refusal(error, request.catalogue)
            if isinstance(result, Download):
                return Reply(200, result.data, result.media_type, result.name)
            if endpoint.returns is type(None):
                return Reply(204)
            return Reply(200, json_bytes(endpoint.returns, result, request.catalogue))
    return Reply(405 if found else 404, json_bytes(_Refusal, _Refusal("Method Not Allowed" if found else "Not Found")))


def refusal(error: CometError, catalogue: Catalogue) -> Reply:
    status = next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 400)
    return Reply(status, json_bytes(_Refusal, _Refusal(message_of(error)), catalogue))
