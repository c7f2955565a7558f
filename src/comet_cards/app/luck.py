"""How much of each player's result in a match was the cards, and how much the play."""

from dataclasses import astuple, dataclass
from functools import partial

from comet_cards.app.application import Application
from comet_cards.app.caller import Caller
from comet_cards.app.jobs import until_ready
from comet_cards.app.matches import finished_rounds
from comet_cards.coach.luck import Share, shares_in, verdict
from comet_cards.table.wire import Words

_ROUNDS_IN_A_JOB = 10


@dataclass(frozen=True, slots=True)
class SeatLuck:
    """The three figures add up to the seat's points above the table's average."""

    name: str
    cards: int
    own_play: int
    others_play: int
    verdict: Words


async def luck_and_skill(app: Application, caller: Caller, match_id: str) -> list[SeatLuck]:
    """By seat, over the finished rounds. A long match goes in many short jobs, so that others can have their turn."""
    match = await finished_rounds(app, match_id)
    await until_ready(app.jobs)
    parts = []
    for first in range(0, len(match.rounds), _ROUNDS_IN_A_JOB):
        rounds = match.rounds[first : first + _ROUNDS_IN_A_JOB]
        key = "luck", match_id, first, tuple(round_.moves for round_ in rounds)
        parts.append(await app.run(caller, "reviews", partial(shares_in, *rounds), key=key))
    shares = [sum(own, Share()) for own in zip(*parts, strict=True)]
    return [
        SeatLuck(
            name=name,
            cards=round(sum(astuple(share))) - round(share.own_play) - round(share.others_play),
            own_play=round(share.own_play),
            others_play=round(share.others_play),
            verdict=verdict(shares, seat, len(match.rounds)),
        )
        for seat, (name, share) in enumerate(zip(match.names, shares, strict=True))
    ]
