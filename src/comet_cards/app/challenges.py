"""Making the code of a challenge link, from a finished round or match or from a first try."""

from dataclasses import dataclass, replace
from functools import partial

from comet_cards.app.application import Application
from comet_cards.app.caller import Caller
from comet_cards.app.matches import finished_rounds
from comet_cards.app.tries import result_of, settled
from comet_cards.duplicate.deal_set import deal_set
from comet_cards.duplicate.links import challenge_from, write_code
from comet_cards.errors import NotFoundError, RefusedError
from comet_cards.game.players import clean_name
from comet_cards.game.text import t
from comet_cards.storage.duplicate import Try, add_try, find_try, update_try
from comet_cards.storage.games import seat_in
from comet_cards.table.wire import Incoming, SeatNumber


class Challenger(Incoming):
    name: str


class RoundsToSend(Challenger):
    seat: SeatNumber
    round: int | None = None
    """From 1. With none, the whole match."""


@dataclass(frozen=True, slots=True)
class NewChallenge:
    code: str


async def challenge_with_match(app: Application, caller: Caller, match_id: str, sent: RoundsToSend) -> NewChallenge:
    """The player of that seat has now had their try at these deals, so friends on this host will see their result."""
    match, name = await finished_rounds(app, match_id), clean_name(sent.name)
    seat = match.rules.check_seat(sent.seat)
    if sent.round is None and not match.winners:
        raise RefusedError(t("the match is not over yet"))
    if sent.round is not None and not 1 <= sent.round <= len(match.rounds):
        raise NotFoundError(t("that match has no such finished round"))
    indexes = range(len(match.rounds)) if sent.round is None else range(sent.round - 1, sent.round)
    challenge = await app.run(caller, "files", partial(challenge_from, match, seat, name, indexes))
    result = result_of(challenge, [match.rounds[index] for index in indexes])
    if seat_in(app.database, caller.device, match_id) == seat:
        try_ = Try(deal_set(result.code).key, result.code, name, False, match_id, result, from_own_match=True)
        with app.database.transaction() as connection:
            add_try(connection, caller.device, try_)
    return NewChallenge(result.code)


async def challenge_with_try(app: Application, caller: Caller, code: str, sender: Challenger) -> NewChallenge:
    """The caller's first try at some deals. The name that they give is also the one that others on this host see."""
    try_, name = find_try(app.database, caller.device, deal_set(code).key), clean_name(sender.name)
    try_ = try_ and await settled(app, caller, try_)
    if not (try_ and try_.result and (played := deal_set(try_.result.code).challenge)):
        raise RefusedError(t("the match is not over yet"))
    if name != try_.name:
        update_try(app.database, caller.device, replace(try_, name=name))
    return NewChallenge(write_code(replace(played, name=name)))
