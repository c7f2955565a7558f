"""How much of each player's result in a match was the cards, and how much the play."""

import asyncio
from dataclasses import astuple, dataclass
from functools import partial

from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.matches import finished_rounds
from comet_cards.coach.luck import Share, shares_in, verdict
from comet_cards.wire import Words

_ROUNDS_IN_A_JOB = 10
_MOST_JOBS = 100
"""Few enough that the application remembers them all from one request to the next."""
_SECONDS_IN_A_REQUEST = 1


@dataclass(frozen=True, slots=True)
class SeatLuck:
    """The three figures add up to the seat's points above the table's average."""

    name: str
    """Of all who played the seat, in their order."""
    changed_hands: bool
    cards: int
    own_play: int
    others_play: int
    verdict: Words


async def luck_and_skill(app: Application, caller: Caller, match_id: str) -> list[SeatLuck] | None:
    """By seat, over the finished rounds. None while the coach is getting ready, or is part of the way: ask again."""
    match = await finished_rounds(app, match_id)
    size = max(_ROUNDS_IN_A_JOB, len(match.rounds) // _MOST_JOBS)
    parts, deadline = [], app.clock.time() + _SECONDS_IN_A_REQUEST
    for first in range(0, len(match.rounds), size):
        if not app.jobs.is_ready() or app.clock.time() > deadline:
            return None
        rounds = match.rounds[first : first + size]
        key = "luck", match_id, first, tuple(round_.moves for round_ in rounds)
        parts.append(await app.run(caller, "reviews", partial(shares_in, *rounds), key=key))
        await asyncio.sleep(0)  # A result that is remembered gives nobody else a turn.
    shares = [sum(own, Share()) for own in zip(*parts, strict=True)]
    owners = zip(*map(match.owners_in, range(len(match.rounds))), strict=True)
    names = [dict.fromkeys(owner.name for owner in by_round) for by_round in owners]
    return [
        SeatLuck(
            name=" → ".join(names[seat]),
            changed_hands=len(names[seat]) > 1,
            cards=round(sum(astuple(share))) - round(share.own_play) - round(share.others_play),
            own_play=round(share.own_play),
            others_play=round(share.others_play),
            verdict=verdict(shares, seat, len(match.rounds)),
        )
        for seat, share in enumerate(shares)
    ]
