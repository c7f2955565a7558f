"""What every request passes first: Host and Origin checks, the size limit, the sub-path and security headers."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from comet_cards import locales
from comet_cards.app.backup.format import MAX_BACKUP_BYTES
from comet_cards.game.text import t, translate
from comet_cards.records.reading import MAX_RECORD_BYTES
from comet_cards.server.addresses import Site

MAX_BODY_BYTES = MAX_RECORD_BYTES + 200_000
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self' {socket}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = Headers(scope=scope)
        prefix = self._site.public.path if self._site.public else ""
        limit = MAX_BACKUP_BYTES if scope["path"].endswith("/api/restore") else MAX_BODY_BYTES
        if refusal := self._refusal(headers, limit):
            if scope["type"] == "websocket":
                await send({"type": "websocket.close", "code": 1008})
            else:
                reason = translate(refusal[1], locales.catalogue(headers.get("accept-language")))
                await JSONResponse({"error": reason}, refusal[0])(scope, receive, send)
        elif prefix and scope["path"] == prefix and scope["type"] == "http":
            await RedirectResponse(f"{prefix}/")(scope, receive, send)
        else:
            if scope["path"].startswith(f"{prefix}/"):  # A proxy may pass the sub-path on, or take it off.
                scope = {**scope, "path": scope["path"].removeprefix(prefix)}
            if scope["type"] == "http":
                receive, send = _limited(receive, limit), self._with_headers(send, headers["host"])
            await self._app(scope, receive, send)

    def _refusal(self, headers: Headers, limit: int) -> tuple[int, str] | None:
        host, length = headers.get("host", ""), headers.get("content-length", "")
        if not self._site.accepts_host(host):
            return 400, t("this server does not go by that name; if it should, start it with --public-url")
        if "origin" in headers and not self._site.accepts_origin(headers["origin"], host):
            return 403, t("requests from other sites are refused; behind a proxy, start Comet with --public-url")
        if length.isdecimal() and int(length) > limit:
            return 413, _too_large(limit)
        return None

    def _with_headers(self, send: Send, host: str) -> Send:
        # Older Safari does not count a socket as 'self'. A policy cannot name an IPv6 address.
        origin = self._site.public.origin if self._site.public else f"http://{host}"
        policy = _POLICY.format(socket="" if "[" in origin else origin.replace("http", "ws", 1))

        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(
                    {
                        "Content-Security-Policy": policy,
                        "X-Content-Type-Options": "nosniff",
                        "Referrer-Policy": "same-origin",
                        "Cache-Control": "private, no-cache",
                    }
                )
            await send(message)

        return sending


def _too_large(limit: int) -> str:
    return t("that is too large: the limit is {megabytes} MB", megabytes=limit // 1_000_000)


def _limited(receive: Receive, limit: int) -> Receive:
    received = 0

    async def receiving() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > limit:
            raise HTTPException(413, _too_large(limit))
        return message

    return receiving
