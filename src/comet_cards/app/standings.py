"""The results of all who have had the same cards: on this host, or in the links that friends have sent."""

from contextlib import suppress
from dataclasses import dataclass, replace

from comet_cards.app.backup.format import first_id
from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.core.jobs import collected
from comet_cards.app.tries import result_of
from comet_cards.duplicate.deal_set import deal_set
from comet_cards.duplicate.links import Challenge, write_payload
from comet_cards.errors import StorageError
from comet_cards.storage.duplicate import LINKS_KEPT, Result, Try, best_tries_of_others, find_try, tries_at, update_try

MAX_STANDINGS = 50


@dataclass(frozen=True, slots=True)
class DealsStanding:
    name: str
    points: int
    assisted: bool
    mine: bool
    code: str | None
    """The link in which a friend sent this result."""


async def with_rival(app: Application, caller: Caller, try_: Try, challenge: Challenge) -> Try:
    """The try with the result in a friend's link kept beside it, so that the link itself is no longer needed."""
    if write_payload(challenge) in (rival.code for rival in try_.rivals):
        return try_
    result = result_of(challenge, await collected(challenge.checked_rounds()))
    try_ = find_try(app.database, caller.device, try_.key) or try_  # Another call may have changed it meanwhile.
    others = (rival for rival in try_.rivals if rival != result)
    try_ = replace(try_, rivals=(*others, result)[-LINKS_KEPT:])
    with suppress(StorageError):
        update_try(app.database, caller.device, try_)
    return try_


def standings_for(app: Application, caller: Caller, own: Try) -> list[DealsStanding]:
    """The highest first. A try is listed once, even if a backup has copied it or it has also come in a link."""
    rows = [
        _standing(theirs.name, rival, code=rival.code)
        for rival in own.rivals
        if (theirs := deal_set(rival.code).challenge)
    ]
    linked = {(row.name, rival.points) for row, rival in zip(rows, own.rivals, strict=True)}
    seen = set()
    restored = tries_at(app.database, caller.device, own.key)[1:]
    for try_ in (own, *restored, *best_tries_of_others(app.database, caller.device, own.key, MAX_STANDINGS)):
        copy = first_id(try_.match_id), try_.result
        if try_.result and copy not in seen and (try_ is own or (try_.name, try_.result.points) not in linked):
            rows.append(_standing(try_.name, try_.result, mine=try_ is own))
        seen.add(copy)
    return sorted(rows, key=lambda row: (-row.points, not row.mine))


def _standing(name: str, result: Result, *, mine: bool = False, code: str | None = None) -> DealsStanding:
    return DealsStanding(name, sum(result.points), result.assisted, mine, code)
