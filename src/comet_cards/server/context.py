"""What routes depend on: the server's shared parts, and who is calling."""

import hashlib
import re
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from comet_cards.server.addresses import Site, host_name, is_loopback
from comet_cards.table.errors import LimitError, NotFoundError, RefusedError
from comet_cards.table.hall import Hall
from comet_cards.table.limits import NEW_TABLES_PER_MINUTE, WRONG_CODES_PER_MINUTE, Allowances
from comet_cards.table.store import TableStore
from comet_cards.table.thinking import ThinkingPool

COOKIE = "comet_device"
_TOKEN = re.compile(r"[\w-]{43}", re.ASCII)


@dataclass(frozen=True, slots=True)
class Visitor:
    token: str | None
    """The browser's secret, which holds its seats. It lives in a cookie alone."""
    address: str
    is_local: bool
    """Whether the browser is on the machine that runs the server."""

    @property
    def device(self) -> str:
        """What is stored in the token's place, so that a copy of the database holds no seat."""
        if self.token is None:
            raise RefusedError("Comet keeps your seat in a cookie: allow cookies for this address, then reload")
        return hashlib.sha256(self.token.encode()).hexdigest()[:32]


class Context:
    def __init__(self, hall: Hall, pool: ThinkingPool, site: Site, share: Callable[[], Awaitable[None]]) -> None:
        self.hall, self.pool, self.site, self.share = hall, pool, site, share
        self.store: TableStore = hall.services.store
        self._wrong_codes = Allowances(WRONG_CODES_PER_MINUTE, hall.services.clock.time)
        self._creations = Allowances(NEW_TABLES_PER_MINUTE, hall.services.clock.time)

    @contextmanager
    def trying_a_code(self, visitor: Visitor) -> Iterator[None]:
        """Look something up by its code, so that codes cannot be found by guessing."""
        allowance = self._wrong_codes[visitor.address]
        if allowance.left < 1:
            raise LimitError("too many wrong codes: wait a moment, then try again")
        try:
            yield
        except NotFoundError:
            allowance.spend()
            raise

    def count_creation(self, visitor: Visitor) -> None:
        if not visitor.is_local and not self._creations[visitor.address].spend():
            raise LimitError(f"too many new tables and pads: the limit is {NEW_TABLES_PER_MINUTE} a minute")


async def _context(connection: HTTPConnection) -> Context:
    context: Context = connection.app.state.context
    return context


Server = Annotated[Context, Depends(_context)]


async def _visitor(connection: HTTPConnection, server: Server) -> Visitor:
    token, headers = connection.cookies.get(COOKIE, ""), connection.headers
    address = connection.client.host if connection.client else ""
    proxied = server.site.public is not None or "x-forwarded-for" in headers or "forwarded" in headers
    is_local = not proxied and is_loopback(address) and is_loopback(host_name(headers["host"]))
    return Visitor(token if _TOKEN.fullmatch(token) else None, address, is_local)


Caller = Annotated[Visitor, Depends(_visitor)]
