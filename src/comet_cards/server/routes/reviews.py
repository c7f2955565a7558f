"""Replaying, reviewing and practising the finished rounds of a stored match or of an opened record."""

import asyncio
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Request

from comet_cards.bots import LEVELS
from comet_cards.coach.review import first_person, owner_in
from comet_cards.game import Match, Player, SetupError
from comet_cards.game.rulebook import house_rules
from comet_cards.server.context import Caller, Server
from comet_cards.server.routes.games import finished_rounds
from comet_cards.server.routes.tables import NewTable
from comet_cards.table.errors import NotFoundError
from comet_cards.table.messages import Incoming, SeatSetup, TableSetup
from comet_cards.table.reviews.desk import OPENED, Desk
from comet_cards.table.reviews.replays import Replay, ReviewSnapshot, replay, review_snapshot
from comet_cards.table.seating import DEFAULT_BOT

router = APIRouter()

_ROUND = "/api/reviews/{match_id}/rounds/{number}/seats/{seat}"


@dataclass(frozen=True)
class OpenedRecord:
    id: str


@dataclass(frozen=True)
class MatchToReview:
    names: tuple[str, ...]
    seat: int
    """The caller's own, or else the first person's."""
    rounds: int
    house_rules: tuple[str, ...]
    assisted: bool


class PracticeStart(Incoming):
    after_moves: int


async def _desk(request: Request, server: Server) -> Desk:
    if not hasattr(request.app.state, "desk"):
        request.app.state.desk = Desk(server.pool)
    desk: Desk = request.app.state.desk
    return desk


CoachDesk = Annotated[Desk, Depends(_desk)]


async def _match(server: Server, desk: CoachDesk, match_id: str) -> Match:
    return desk.opened(match_id) if match_id.startswith(OPENED) else finished_rounds(server, match_id)


Finished = Annotated[Match, Depends(_match)]


async def _round_index(match: Finished, number: int, seat: int) -> int:
    if not 1 <= number <= len(match.rounds):
        raise NotFoundError("that match has no such finished round")
    match.rules.check_seat(seat)
    return number - 1


RoundIndex = Annotated[int, Depends(_round_index)]


@router.post("/api/reviews")
async def open_record(request: Request, server: Server, caller: Caller, desk: CoachDesk) -> OpenedRecord:
    server.count_creation(caller)
    return OpenedRecord(await desk.open(await request.body()))


@router.get("/api/reviews/{match_id}")
async def match_to_review(server: Server, caller: Caller, match: Finished, match_id: str) -> MatchToReview:
    own = next((listed.seat for listed in server.store.matches_of(caller.device) if listed.id == match_id), None)
    seat = first_person(match.owners) if own is None else own
    return MatchToReview(match.names, seat, len(match.rounds), house_rules(match.rules), match.assisted)


@router.get(f"{_ROUND}/replay")
async def replay_round(match: Finished, index: RoundIndex, seat: int) -> Replay:
    # Not in the coach's queue, so that the board appears while reviews are being worked out.
    return await asyncio.to_thread(replay, match, index, seat)


@router.get(f"{_ROUND}/review")
async def review(
    desk: CoachDesk, match: Finished, match_id: str, index: RoundIndex, seat: int
) -> ReviewSnapshot | None:
    """Null while the coach is getting ready: ask again."""
    found = await desk.review(match_id, match, index, seat)
    return review_snapshot(found, match.rules) if found else None


@router.post(f"{_ROUND}/practice")
async def practise(
    server: Server, caller: Caller, match: Finished, index: RoundIndex, seat: int, start: PracticeStart
) -> NewTable:
    round_ = match.rounds[index]
    if start.after_moves not in range(len(round_.moves)):
        raise SetupError(f"practice can start after 0 to {len(round_.moves) - 1} moves of this round")
    server.count_creation(caller)
    seats = [_practice_seat(owner_in(match, index, at), own=at == seat) for at in range(match.rules.players)]
    setup = TableSetup(rules=match.rules, seats=seats)
    return NewTable(server.hall.create_practice(caller.device, setup, round_.rewind(start.after_moves)).table.code)


def _practice_seat(player: Player, *, own: bool) -> SeatSetup:
    if own:
        return SeatSetup(name=player.name)
    return SeatSetup(bot=player.bot if player.bot in LEVELS else DEFAULT_BOT)
