"""What routes depend on: the server's shared parts, and who is calling."""

import hashlib
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from starlette.requests import HTTPConnection

from comet_cards import locales
from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.game.text import Catalogue
from comet_cards.server.addresses import Site, host_name, is_loopback

COOKIE = "comet_device"
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)


@dataclass(frozen=True, slots=True)
class Context:
    app: Application
    site: Site
    share: Callable[[], Awaitable[None]]


def context_of(connection: HTTPConnection) -> Context:
    context: Context = connection.app.state.context
    return context


def token_of(connection: HTTPConnection) -> str | None:
    """The browser's secret, which holds its seats. It lives in a cookie alone."""
    token = connection.cookies.get(COOKIE, "")
    return token if _TOKEN.fullmatch(token) else None


def caller_of(connection: HTTPConnection) -> Caller:
    """A device is the hash of its token, so that a copy of the database holds no seat."""
    token, headers = token_of(connection), connection.headers
    address = connection.client.host if connection.client else ""
    proxied = context_of(connection).site.public is not None or "x-forwarded-for" in headers or "forwarded" in headers
    is_local = not proxied and is_loopback(address) and is_loopback(host_name(headers["host"]))
    return Caller(token and hashlib.sha256(token.encode()).hexdigest()[:32], address, is_local)


def catalogue_of(connection: HTTPConnection) -> Catalogue:
    """A page cannot set a socket's headers, so there the language is in the query."""
    is_socket = connection.scope["type"] == "websocket"
    return locales.catalogue(
        connection.query_params.get("language") if is_socket else connection.headers.get("accept-language")
    )
