"""A device's calendar of daily deals."""

from dataclasses import dataclass
from datetime import date

from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.tries import Progress, progress_of, settled
from comet_cards.duplicate.daily import ROUNDS
from comet_cards.duplicate.deal_set import is_date
from comet_cards.duplicate.streaks import current_streak, longest_streak
from comet_cards.storage.duplicate import par_totals, tries_of


@dataclass(frozen=True, slots=True)
class DaySnapshot:
    progress: Progress
    on_time: bool
    points: int | None
    par: int | None


@dataclass(frozen=True, slots=True)
class CalendarSnapshot:
    days: dict[str, DaySnapshot]
    """By date, each day that the device has tried."""
    streak: int
    longest_streak: int


async def calendar(app: Application, caller: Caller, today: date) -> CalendarSnapshot:
    tries = [await settled(app, caller, try_) for try_ in tries_of(app.database, caller.device) if is_date(try_.key)]
    pars = par_totals(app.database, ROUNDS)
    days = {
        try_.key: DaySnapshot(progress_of(app, try_), try_.on_time, None, None)
        if try_.result is None
        else DaySnapshot("finished", try_.on_time, sum(try_.result.points), pars.get(try_.key))
        for try_ in tries
    }
    counted = [date.fromisoformat(try_.key) for try_ in tries if try_.on_time and try_.result]
    return CalendarSnapshot(days, current_streak(counted, today), longest_streak(counted))
