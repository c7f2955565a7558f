"""The server itself: health, a browser's first visit, the rules in words, and invitations."""

import secrets
from dataclasses import dataclass
from typing import Annotated

import segno
from fastapi import APIRouter, Query, Request, Response

from comet_cards.bots import LEVELS, describe
from comet_cards.game import Rules
from comet_cards.game.rulebook import Section, house_rules, how_to_play
from comet_cards.game.rules import MAX_PLAYERS, MIN_PLAYERS, usual_stock
from comet_cards.server.context import COOKIE, Caller, Server
from comet_cards.table.errors import RefusedError

router = APIRouter()

_COOKIE_SECONDS = 400 * 24 * 3600  # The most that browsers allow. Every visit renews it.


@dataclass(frozen=True)
class Welcome:
    levels: tuple[str, ...]
    usual_stock: dict[str, int]


@dataclass(frozen=True)
class RulesInWords:
    sections: tuple[Section, ...]
    house_rules: tuple[str, ...]
    bots: dict[str, str]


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


@router.post("/api/welcome")
async def welcome(server: Server, caller: Caller, request: Request, response: Response) -> Welcome:
    public = server.site.public
    through_proxy = public if public and request.headers.get("origin") == public.origin else None
    response.set_cookie(
        COOKIE,
        caller.token or secrets.token_urlsafe(32),
        max_age=_COOKIE_SECONDS,
        path=f"{through_proxy.path}/" if through_proxy else "/",
        secure=through_proxy is not None and through_proxy.origin.startswith("https:"),
        httponly=True,
        samesite="lax",
    )
    return Welcome(LEVELS, {str(players): usual_stock(players) for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)})


@router.post("/api/rules")
async def rules_in_words(rules: Rules) -> RulesInWords:
    return RulesInWords(how_to_play(rules), house_rules(rules), {level: describe(level, rules) for level in LEVELS})


@router.get("/api/invitation")
async def invitation(
    server: Server, caller: Caller, page: Annotated[str, Query(pattern=r"^[a-z]{1,10}/[A-Za-z0-9]{1,32}$")]
) -> Invitation:
    links = []
    for address in server.site.invitation_urls()[:4]:
        url = f"{address}#/{page}"
        links.append(Link(address, url, segno.make_qr(url).svg_data_uri(border=3, light="#fff", omitsize=True)))
    return Invitation(server.site.is_shared, caller.is_local, links)


@router.post("/api/share", status_code=204)
async def share(server: Server, caller: Caller) -> None:
    if not caller.is_local:
        raise RefusedError("phones can only be invited from the machine that runs Comet")
    await server.share()
