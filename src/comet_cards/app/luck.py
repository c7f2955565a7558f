"""How much of each player's result in a match was the cards, and how much the play."""

from dataclasses import dataclass
from functools import partial

from comet_cards.app.application import Application
from comet_cards.app.caller import Caller
from comet_cards.app.jobs import until_ready
from comet_cards.app.matches import finished_rounds
from comet_cards.coach.luck import shares, skill_in, verdict
from comet_cards.table.wire import Words

_ROUNDS_IN_A_JOB = 10


@dataclass(frozen=True, slots=True)
class SeatLuck:
    name: str
    cards: int
    play: int
    """With `cards`, it adds up to the seat's points above the table's average."""
    verdict: Words


async def luck_and_skill(app: Application, caller: Caller, match_id: str) -> list[SeatLuck]:
    """By seat, over the finished rounds. A long match goes in many short jobs, so that others can have their turn."""
    match = await finished_rounds(app, match_id)
    await until_ready(app.jobs)
    parts = []
    for first in range(0, len(match.rounds), _ROUNDS_IN_A_JOB):
        rounds = match.rounds[first : first + _ROUNDS_IN_A_JOB]
        key = "luck", match_id, first, tuple(round_.moves for round_ in rounds)
        parts.append(await app.run(caller, "reviews", partial(skill_in, *rounds), key=key))
    split = shares(match.totals, [sum(figures) for figures in zip(*parts, strict=True)])
    return [
        SeatLuck(
            name=name,
            cards=round(share.cards + share.play) - round(share.play),
            play=round(share.play),
            verdict=verdict(share, len(match.rounds)),
        )
        for name, share in zip(match.names, split, strict=True)
    ]
