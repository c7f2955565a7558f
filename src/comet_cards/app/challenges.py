"""Making the payload of a challenge link, from a finished round or match or from a first try."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from functools import partial

from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.matches import finished_rounds
from comet_cards.app.tries import result_of, settled
from comet_cards.duplicate.daily import is_dealt_on
from comet_cards.duplicate.deal_set import deal_set, is_date
from comet_cards.duplicate.links import Challenge, challenge_from, write_payload
from comet_cards.errors import NotFoundError, RefusedError, StorageError
from comet_cards.game import Match, Round
from comet_cards.game.players import clean_name, distinct_name
from comet_cards.game.text import t
from comet_cards.storage.duplicate import LINKS_KEPT, Try, add_try, find_try, update_try
from comet_cards.storage.games import table_of, tried_at
from comet_cards.storage.played import devices_in
from comet_cards.storage.tables import read_table
from comet_cards.table.credit import RoundSeat
from comet_cards.wire import Incoming, SeatNumber


class Challenger(Incoming):
    name: str


class RoundsToSend(Challenger):
    seat: SeatNumber
    """A caller who played another seat in those rounds sends that one."""
    round: int | None = None
    """From 1. With none, the whole match."""


@dataclass(frozen=True, slots=True)
class NewChallenge:
    code: str
    day: str | None = None
    """The date, if the link holds a daily deal."""


async def challenge_with_match(app: Application, caller: Caller, match_id: str, sent: RoundsToSend) -> NewChallenge:
    """Send rounds that the caller played, which become their try at those deals. A daily deal is sent whole."""
    match, name = await finished_rounds(app, match_id), clean_name(sent.name)
    asked = match.rules.check_seat(sent.seat)
    if sent.round is not None and not 1 <= sent.round <= len(match.rounds):
        raise NotFoundError(t("that match has no such finished round"))
    indexes = range(len(match.rounds)) if sent.round is None else range(sent.round - 1, sent.round)
    rounds = [match.rounds[index] for index in indexes]
    if day := await app.run(caller, "files", partial(_day_of, rounds[0], _likely_days(app, caller, match_id))):
        return await challenge_with_try(app, caller, day.isoformat(), sent)
    if sent.round is None and not match.winners:
        raise RefusedError(t("the match is not over yet"))

    devices = {place: device for place, device in devices_in(app.database, match_id).items() if place.round in indexes}
    seat = _senders_seat(match, indexes, asked, devices, caller.device)
    challenge = await app.run(caller, "files", partial(challenge_from, match, seat, name, indexes))
    result = result_of(challenge, rounds)
    key = deal_set(result.code).key
    with app.database.transaction() as connection:
        add_try(connection, caller.device, Try(key, result.code, name, False, match_id, result, from_own_match=True))
    try_ = find_try(app.database, caller.device, key)
    return _send(app, caller, try_, challenge) if try_ else NewChallenge(result.code)


async def challenge_with_try(app: Application, caller: Caller, label: str, sender: Challenger) -> NewChallenge:
    """Send the caller's first try at some deals."""
    deals, name = deal_set(label), clean_name(sender.name)
    try_ = find_try(app.database, caller.device, deals.key)
    try_ = try_ and await settled(app, caller, try_)
    if try_ and try_.result and (played := deal_set(try_.result.code).challenge):
        return _send(app, caller, try_, replace(played, name=name))
    if deals.day:
        raise RefusedError(t("these cards are a daily deal, so finish your first try at it before you send it"))
    raise RefusedError(t("the match is not over yet"))


def _send(app: Application, caller: Caller, try_: Try, challenge: Challenge) -> NewChallenge:
    """Remember a link as the caller's own. Its name is also the one that others on this host see.

    Friends with one name who played alike would have one link between them, so the later name is given a number.
    """
    received = [rival.code for rival in try_.rivals] + ([] if try_.from_own_match else [try_.code])
    if write_payload(challenge) in received:
        names = (theirs.name for code in received if (theirs := deal_set(code).challenge))
        challenge = replace(challenge, name=distinct_name(challenge.name, names))
    code = write_payload(challenge)
    sent = (*(other for other in try_.sent if other != code), code)[-LINKS_KEPT:]
    with suppress(StorageError):  # The link holds everything, so it is good all the same.
        update_try(app.database, caller.device, replace(try_, name=challenge.name, sent=sent))
    return NewChallenge(code, challenge.day.isoformat() if challenge.day else None)


def _senders_seat(match: Match, indexes: range, asked: int, devices: dict[RoundSeat, str], sender: str) -> int:
    """The sender's own seat. If they have none, as in a record file, a person's seat that no other device played."""
    own = [place.seat for place, device in devices.items() if device == sender]
    seat = own[-1] if own and asked not in own else asked
    first, *others = {match.owners_in(index)[seat] for index in indexes}
    if first.bot or others or (not own and any(place.seat == seat for place in devices)):
        raise RefusedError(t("you did not play those cards, so pick a round that you played"))
    return seat


def _likely_days(app: Application, caller: Caller, match_id: str) -> list[date]:
    """The days whose deal a match may hold: that of its try or its table, and those that are now being played."""
    codes = list(filter(is_date, tried_at(app.database, caller.device, match_id)))
    with suppress(NotFoundError, StorageError):
        codes.append(read_table(app.database, table_of(app.database, caller.device, match_id) or "").duplicate or "")
    today = datetime.fromtimestamp(app.now(), UTC).date()
    days = [day for code in codes if code and (day := deal_set(code).day)]
    return [*days, *(today + timedelta(ahead) for ahead in (0, -1, 1))]


def _day_of(round_: Round, days: Iterable[date]) -> date | None:
    return next((day for day in days if is_dealt_on(day, round_.dealt)), None)
