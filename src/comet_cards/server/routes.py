"""The server's routes: its own few, and then every call of the application's."""

import secrets
from dataclasses import dataclass
from typing import Annotated

import segno
from fastapi import APIRouter, HTTPException, Query, Request, Response

from comet_cards import locales
from comet_cards.api import dispatch
from comet_cards.errors import RefusedError
from comet_cards.game.text import t
from comet_cards.server.context import COOKIE, caller_of, catalogue_of, context_of, token_of

router = APIRouter()

_COOKIE_SECONDS = 400 * 24 * 3600  # The most that browsers allow. Every visit renews it.


@dataclass(frozen=True)
class Link:
    address: str
    url: str
    qr: str


@dataclass(frozen=True)
class Invitation:
    shared: bool
    may_share: bool
    links: list[Link]


@router.get("/healthz")
async def health() -> dict[str, str]:
    return {"status": "ok"}


@router.get("/locales/index.json")
async def languages() -> dict[str, str]:
    return locales.languages()


@router.get("/locales/{language}.json")
async def catalogue(language: str) -> Response:
    if language not in locales.languages():
        raise HTTPException(404)
    return Response(locales.page_catalogue(language), media_type="application/json")


@router.get("/api/invitation")
async def invitation(
    request: Request, page: Annotated[str, Query(pattern=r"^[a-z]{1,10}/[A-Za-z0-9]{1,32}$")]
) -> Invitation:
    site, links = context_of(request).site, []
    for address in site.invitation_urls()[:4]:
        url = f"{address}#/{page}"
        links.append(Link(address, url, segno.make_qr(url).svg_data_uri(border=3, light="#fff", omitsize=True)))
    return Invitation(site.is_shared, caller_of(request).is_local, links)


@router.post("/api/share", status_code=204)
async def share(request: Request) -> None:
    if not caller_of(request).is_local:
        raise RefusedError(t("phones can only be invited from the machine that runs Comet"))
    await context_of(request).share()


@router.post("/api/welcome")
async def welcome(request: Request) -> Response:
    public = context_of(request).site.public
    through_proxy = public if public and request.headers.get("origin") == public.origin else None
    response = await call(request, "welcome")
    response.set_cookie(
        COOKIE,
        token_of(request) or secrets.token_urlsafe(32),
        max_age=_COOKIE_SECONDS,
        path=f"{through_proxy.path}/" if through_proxy else "/",
        secure=through_proxy is not None and through_proxy.origin.startswith("https:"),
        httponly=True,
        samesite="lax",
    )
    return response


@router.api_route("/api/{path:path}", methods=["GET", "POST"])
async def call(request: Request, path: str) -> Response:
    asked = dispatch.Request(
        caller_of(request), request.method, path, request.query_params, await request.body(), catalogue_of(request)
    )
    return response_of(await dispatch.answer(context_of(request).app, asked))


def response_of(answer: dispatch.Reply) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{answer.file_name}"'} if answer.file_name else None
    return Response(answer.body, answer.status, headers, answer.media_type)
