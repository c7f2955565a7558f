"""A browser's own matches, and their records."""

from fastapi import APIRouter, Response

from comet_cards.game import Match
from comet_cards.records.writing import record_text, shareable
from comet_cards.server.context import Caller, Context, Server
from comet_cards.table.errors import NotFoundError
from comet_cards.table.store import ListedMatch

router = APIRouter()


@router.get("/api/games")
async def games(server: Server, caller: Caller) -> list[ListedMatch]:
    return server.store.matches_of(caller.device)


@router.get("/api/matches/{match_id}/record")
async def record(server: Server, match_id: str) -> Response:
    text = record_text(finished_rounds(server, match_id))
    headers = {"Content-Disposition": f'attachment; filename="comet-{match_id[:8]}.json"'}
    return Response(text, media_type="application/json", headers=headers)


def finished_rounds(server: Context, match_id: str) -> Match:
    """As much of a match as anyone who knows its id may see."""
    match = shareable(server.store.load_match(match_id))
    if match is None:
        raise NotFoundError("no round of that match is finished yet")
    return match
