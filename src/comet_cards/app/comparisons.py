"""A player's rounds beside par or a challenger's, and beside the results of others who have had the same cards."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import partial

from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.core.jobs import collected
from comet_cards.app.standings import DealsStanding, standings_for, with_rival
from comet_cards.app.tries import Progress, open_deals, progress_of, settle_tries
from comet_cards.duplicate import daily
from comet_cards.duplicate.deal_set import DealSet, deal_set
from comet_cards.duplicate.links import pack_daily_round, unpack_daily_round
from comet_cards.duplicate.par import par_round, points_of
from comet_cards.duplicate.parting import parting, tell_parting
from comet_cards.errors import NotFoundError, StorageError
from comet_cards.game import Played, Round
from comet_cards.game.rulebook import house_rules
from comet_cards.game.text import t
from comet_cards.storage.duplicate import find_par, save_par, summary_of
from comet_cards.storage.tables import knows_device
from comet_cards.table.snapshots import notation
from comet_cards.wire import Words


@dataclass(frozen=True, slots=True)
class SideSnapshot:
    """What one player made of a round."""

    points: int
    cards_left: int
    leads: list[str]


@dataclass(frozen=True, slots=True)
class PartingSnapshot:
    text: Words
    after_moves: int | None
    """None if they never parted."""
    hand: list[str]


@dataclass(frozen=True, slots=True)
class RoundComparison:
    own: SideSnapshot
    other: SideSnapshot | None
    """None while par is being worked out: ask again."""
    parting: PartingSnapshot | None


@dataclass(frozen=True, slots=True)
class Comparison:
    challenger: str | None
    """None where the other side is par."""
    rounds: list[RoundComparison]
    """Only those that the player has finished."""
    match_id: str | None
    """The player's match, if it can still be reviewed."""
    seat: int


@dataclass(frozen=True, slots=True)
class DealsSnapshot:
    code: str
    day: str | None
    challenger: str | None
    challenger_assisted: bool
    own_challenge: bool
    """Whether the caller is the one who sent it."""
    rounds: int
    players: int
    house_rules: tuple[Words, ...]
    progress: Progress
    comparison: Comparison | None
    """None until the caller's first try is finished. Until then there are no standings either."""
    standings: list[DealsStanding]


async def deals_to_play(app: Application, caller: Caller, label: str, today: date) -> DealsSnapshot:
    deals = await open_deals(app, caller, label, today)
    try_ = next(iter(await settle_tries(app, caller, deals.key)), None)
    comparison, standings, own_challenge = None, [], False
    if try_ and try_.result and (played := deal_set(try_.result.code).challenge):
        own_challenge = deals.label in try_.sent or (try_.from_own_match and deals.label == try_.code)
        if deals.challenge and not own_challenge:
            try_ = await with_rival(app, caller, try_, deals.challenge)
        summary = summary_of(app.database, try_.match_id)
        match_id = try_.match_id if summary and len(summary.round_winners) == deals.rounds else None
        comparison = await _compared(app, caller, deals, await collected(played.checked_rounds()), match_id)
        standings = standings_for(app, caller, try_)
    return DealsSnapshot(
        code=deals.label,
        day=deals.day.isoformat() if deals.day else None,
        challenger=deals.challenge.name if deals.challenge else None,
        challenger_assisted=bool(deals.challenge and deals.challenge.assisted),
        rounds=deals.rounds,
        players=deals.rules.players,
        house_rules=house_rules(deals.rules),
        own_challenge=own_challenge,
        progress=progress_of(app, try_),
        comparison=comparison,
        standings=standings,
    )


async def table_comparison(app: Application, caller: Caller, code: str) -> Comparison:
    """The rounds finished so far at the caller's own table."""
    table = (await app.tables.find(code)).table if knows_device(app.database, code, caller.device) else None
    if table is None or table.duplicate is None:
        raise NotFoundError(t("no table has that code"))
    deals = deal_set(table.duplicate)
    await settle_tries(app, caller, deals.key)
    finished = [round_ for round_ in table.started().rounds if round_.winner is not None]
    return await _compared(app, caller, deals, finished, table.match_id)


async def _compared(
    app: Application, caller: Caller, deals: DealSet, rounds: Sequence[Round], match_id: str | None
) -> Comparison:
    indexes = range(len(rounds))
    others: Sequence[Round | None] = []
    if deals.challenge:
        others = await collected(map(deals.challenge.round, indexes))
    elif deals.day:
        others = [await _par(app, caller, deals.day, index) for index in indexes]
    challenger = deals.challenge.name if deals.challenge else None
    compare = partial(_round_compared, deals.seat, challenger or t("the expert"))
    return Comparison(challenger, await collected(map(compare, rounds, others)), match_id, deals.seat)


async def _par(app: Application, caller: Caller, day: date, index: int) -> Round | None:
    """It is stored, so that a day's par stays as it was when `expert` is improved."""
    if (packed := find_par(app.database, day, index)) is not None:
        return unpack_daily_round(day, index, packed)
    if not app.jobs.is_ready():
        return None
    round_ = await app.run(caller, "reviews", partial(par_round, day, index), key=("par", day, index))
    with suppress(StorageError):
        save_par(app.database, day, index, pack_daily_round(round_), points_of(daily.SEAT, round_))
    return round_


def _round_compared(seat: int, name: str, own: Round, other: Round | None) -> RoundComparison:
    if other is None:
        return RoundComparison(_side(seat, own), None, None)
    parted = parting(own, other)
    where = (len(parted.before.moves), notation(parted.before.hands[seat])) if parted else (None, [])
    return RoundComparison(
        _side(seat, own), _side(seat, other), PartingSnapshot(tell_parting(parted, seat, name), *where)
    )


def _side(seat: int, round_: Round) -> SideSnapshot:
    leads = (event.card for event in round_.history if isinstance(event, Played) and event.seat == seat and event.lead)
    return SideSnapshot(points_of(seat, round_), len(round_.hands[seat]), notation(leads))
