"""How much of each player's result in a match was the cards, and how much the play."""

import asyncio
from dataclasses import astuple, dataclass
from functools import partial

from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.matches import finished_rounds
from comet_cards.app.reviews import reviewed
from comet_cards.coach.luck import Share, added, shares_of, verdict
from comet_cards.wire import Words

_ROUNDS_IN_A_JOB = 10
_MOST_JOBS = 100
"""Few enough that the application remembers them all from one request to the next."""
_SECONDS_IN_A_REQUEST = 1
_MOST_ROUNDS_REVIEWED = 30
"""As many as the review's page adds up."""


@dataclass(frozen=True, slots=True)
class SeatLuck:
    """The three figures add up to the seat's margin over the match."""

    name: str
    """Of all who played the seat, in their order."""
    changed_hands: bool
    cards: int
    own_play: int
    others_play: int
    verdict: Words


async def luck_and_skill(
    app: Application, caller: Caller, match_id: str, seat: int | None = None
) -> list[SeatLuck] | None:
    """By seat, over the finished rounds. None while the coach is getting ready, or is part of the way: ask again.

    The own play of `seat` is what its review says that its mistakes cost, so that no page has two figures for them.
    """
    match = await finished_rounds(app, match_id)
    size = max(_ROUNDS_IN_A_JOB, len(match.rounds) // _MOST_JOBS)
    parts, deadline = [], app.clock.time() + _SECONDS_IN_A_REQUEST
    for first in range(0, len(match.rounds), size):
        if not app.jobs.is_ready() or app.clock.time() > deadline:
            return None
        indexes = range(len(match.rounds))[first : first + size]
        key = "luck", match_id, first, tuple(match.rounds[index].moves for index in indexes)
        parts.append(await app.run(caller, "reviews", partial(shares_of, match, indexes), key=key))
        await asyncio.sleep(0)  # A result that is remembered gives nobody else a turn.
    shares = added(parts)
    if seat is not None and len(match.rounds) <= _MOST_ROUNDS_REVIEWED:
        unexplained = shares[match.rules.check_seat(seat)].own_play
        for index in range(len(match.rounds)):
            review = app.clock.time() <= deadline and await reviewed(app, caller, match_id, match, index, seat)
            if not review:
                return None
            unexplained += review.whole_points_lost
        shares[seat] += Share(cards=unexplained, own_play=-unexplained)
    owners = zip(*map(match.owners_in, range(len(match.rounds))), strict=True)
    names = [dict.fromkeys(owner.name for owner in by_round) for by_round in owners]
    return [
        SeatLuck(
            name=" → ".join(names[at]),
            changed_hands=len(names[at]) > 1,
            cards=round(sum(astuple(share))) - round(share.own_play) - round(share.others_play),
            own_play=round(share.own_play),
            others_play=round(share.others_play),
            verdict=verdict(shares, at, len(match.rounds)),
        )
        for at, share in enumerate(shares)
    ]
