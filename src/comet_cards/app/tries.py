"""Playing a daily deal or a challenge. A device's first try counts, and any other is practice."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Literal

from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.core.jobs import in_slices
from comet_cards.app.matches import finished_rounds
from comet_cards.app.tables import NewTable
from comet_cards.duplicate.deal_set import DealSet, deal_set
from comet_cards.duplicate.links import Challenge, challenge_from, daily_challenge, write_payload
from comet_cards.duplicate.packing import damaged
from comet_cards.duplicate.par import points_of
from comet_cards.errors import NotFoundError, RefusedError, StorageError
from comet_cards.game import Round
from comet_cards.game.players import check_name
from comet_cards.game.text import t
from comet_cards.storage.duplicate import (
    Result,
    Try,
    add_try,
    find_try,
    replace_tries,
    summary_of,
    table_of_match,
    tries_at,
)
from comet_cards.table import playing, seating
from comet_cards.table.messages import SeatSetup, TableHabits, TableSetup

Progress = Literal["new", "playing", "finished", "lost"]
"""A try is lost if its table or match was damaged, or missing from a backup, before it was finished."""

_DAYS_EARLY = 1
"""A friend further east can send tomorrow's deal."""


class TrySetup(TableHabits):
    name: str


async def play_deals(app: Application, caller: Caller, label: str, today: date, setup: TrySetup) -> NewTable:
    """The table of the first try, whether new or unfinished. After that try, a new table for practice."""
    deals = await open_deals(app, caller, label, today)
    first = find_try(app.database, caller.device, deals.key)
    if first and progress_of(app, first) == "playing" and (begun := table_of_match(app.database, first.match_id)):
        return NewTable(begun)

    app.limits.count_creation(caller)
    seats = [SeatSetup(bot=level) for level in deals.levels]
    seats[deals.seat] = SeatSetup(name=setup.name)
    table_setup = TableSetup(rules=deals.rules, seats=seats, pace=setup.pace, autoplay=setup.autoplay)
    table = seating.set_up(app.tables.new_code(), caller.device, table_setup)
    table = playing.start(replace(table, duplicate=deals.label, first_try=first is None), app.tables.services.seed())
    if first:
        table = replace(table, match=table.started().noted("practice", deals.seat))
    app.tables.add(table)

    on_time = deals.day is not None and deals.day >= today
    try_ = Try(deals.key, deals.label, table.started().names[deals.seat], on_time, table.match_id or "")
    with app.database.transaction() as connection:
        add_try(connection, caller.device, try_)
    if deals.day:
        app.jobs.is_ready()  # So that par is not kept waiting for the compiler.
    return NewTable(table.code)


async def open_deals(app: Application, caller: Caller, label: str, today: date) -> DealSet:
    """The deals of a label from outside. `today` is the browser's, since a day begins at each player's own midnight."""
    deals = deal_set(label)
    if deals.day and (deals.day - today).days > _DAYS_EARLY and not find_try(app.database, caller.device, deals.key):
        raise RefusedError(t("that day’s deal is not out yet"))
    if deals.challenge:
        await in_slices(deals.challenge.checked_rounds(), lambda _: None)
    return deals


def progress_of(app: Application, try_: Try | None) -> Progress:
    """A try that is over but cannot be `settled` is lost."""
    if try_ is None:
        return "new"
    if try_.result:
        return "finished"
    summary = summary_of(app.database, try_.match_id)
    can_go_on = summary and not summary.winners and table_of_match(app.database, try_.match_id)
    return "playing" if can_go_on else "lost"


async def settled(app: Application, caller: Caller, try_: Try) -> Try:
    """The try that counts, with its result once its match is over."""
    return try_ if try_.result else next(iter(await settle_tries(app, caller, try_.key)), try_)


async def settle_tries(app: Application, caller: Caller, key: str) -> list[Try]:
    """Store the result of each try at some deals that is over, so that it outlives its match. The first one counts.

    A device has several only if they were restored, and then one that is finished goes before any that is not.
    """
    before = tries_at(app.database, caller.device, key)
    tries = [await _with_result(app, caller, try_) for try_ in before]
    tries.sort(key=lambda try_: (not try_.result, not (try_.result and try_.on_time)))
    if tries != before and tries_at(app.database, caller.device, key) == before:
        with suppress(StorageError):  # They are worked out again until they can be stored.
            replace_tries(app.database, caller.device, tries)
    return tries


async def _with_result(app: Application, caller: Caller, try_: Try) -> Try:
    if try_.result or not ((summary := summary_of(app.database, try_.match_id)) and summary.winners):
        return try_
    try:
        match, deals = await finished_rounds(app, try_.match_id), deal_set(try_.code)
    except (NotFoundError, StorageError):
        return try_
    if deals.day:
        challenge = daily_challenge(deals.day, try_.name, match.rounds)
    else:
        challenge = await app.run(
            caller, "files", partial(challenge_from, match, deals.seat, try_.name, range(deals.rounds))
        )
    return replace(try_, result=result_of(challenge, match.rounds))


def check_try(try_: Try) -> None:
    """Refuse a try from a backup whose parts do not fit together."""
    check_name(try_.name)
    deals = deal_set(try_.code)
    if deals.key != try_.key:
        raise damaged()
    results = [result for result in (try_.result, *try_.rivals) if result]
    links = map(deal_set, (*try_.sent, *(result.code for result in results)))
    if any(not link.challenge or link.key != try_.key for link in links):
        raise damaged()
    if any(len(result.points) != deals.rounds for result in results):
        raise damaged()


def result_of(challenge: Challenge, rounds: Sequence[Round]) -> Result:
    points = tuple(points_of(challenge.seat, round_) for round_ in rounds)
    return Result(write_payload(challenge), points, challenge.assisted)
