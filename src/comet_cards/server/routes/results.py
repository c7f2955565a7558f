"""A browser's results, and the reviews that they still lack."""

from dataclasses import dataclass

from fastapi import APIRouter

from comet_cards.server.context import Caller, Context, Server
from comet_cards.server.routes.games import finished_rounds
from comet_cards.server.routes.reviews import CoachDesk
from comet_cards.table.errors import NotFoundError, StorageError
from comet_cards.table.reviews.desk import Desk
from comet_cards.table.reviews.results import Costs, MatchCost, OwnMatch, Standing, own_matches, standings

router = APIRouter()


@dataclass(frozen=True)
class Results:
    unaided: list[Standing]
    helped: list[Standing]
    costs: list[MatchCost]
    """Of the unaided matches, the earliest first."""
    to_review: int
    """How many of their rounds have no review yet."""


@router.get("/api/results")
async def results(server: Server, caller: Caller) -> Results:
    return _results(server, caller.device, damaged=set())


@router.post("/api/results/review")
async def review_one_more(server: Server, caller: Caller, desk: CoachDesk) -> Results:
    """Review and store the latest round that lacks it. The page repeats this, so work stops when its reader leaves."""
    costs, damaged = Costs(server.store), set()
    for own in reversed(own_matches(server.store, caller.device)):
        if own.summary.assisted or not (missing := costs.missing(own)):
            continue
        if await _review(server, desk, own, missing[-1]):
            break
        damaged.add(own.id)
    return _results(server, caller.device, damaged)


async def _review(server: Context, desk: Desk, own: OwnMatch, index: int) -> bool:
    """False if the round cannot be read."""
    try:
        match = finished_rounds(server, own.id)
    except (StorageError, NotFoundError):
        return False
    if index >= len(match.rounds):
        return False
    if review := await desk.review(own.id, match, index, own.seat):
        is_own = review.player.bot is None and review.player.name == own.summary.names[own.seat]
        Costs(server.store).save(own, index, *((len(review.decisions), review.points_lost) if is_own else (0, 0)))
    return True


def _results(server: Context, device: str, damaged: set[str]) -> Results:
    matches, costs = own_matches(server.store, device), Costs(server.store)
    unaided = [own for own in matches if not own.summary.assisted]
    return Results(
        unaided=standings(unaided),
        helped=standings([own for own in matches if own.summary.assisted]),
        costs=[cost for own in unaided if (cost := costs.of(own))],
        to_review=sum(len(costs.missing(own)) for own in unaided if own.id not in damaged),
    )
