"""A browser's own matches, and their records."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Annotated

from pydantic import Field

from comet_cards.app.application import Application
from comet_cards.app.caller import Caller
from comet_cards.app.download import Download
from comet_cards.app.jobs import collected
from comet_cards.app.matches import finished_rounds
from comet_cards.duplicate.deal_set import is_date
from comet_cards.errors import StorageError
from comet_cards.game.rulebook import house_rules
from comet_cards.records.writing import record_text
from comet_cards.storage.duplicate import Try, tries_of
from comet_cards.storage.games import StoredGame, games_of, remove_member
from comet_cards.storage.summary import StoredSummary
from comet_cards.table.wire import Words

Count = Annotated[int, Field(ge=0)]


@dataclass(frozen=True, slots=True)
class Summary:
    names: tuple[str, ...]
    bots: tuple[str | None, ...]
    totals: tuple[int, ...]
    winners: tuple[int, ...]
    round_winners: tuple[int, ...]
    assisted: bool
    practice: bool
    house_rules: tuple[Words, ...]


@dataclass(frozen=True, slots=True)
class ListedMatch:
    id: str
    code: str
    seat: int | None
    """The device's seat, if it has exactly one."""
    updated: float
    summary: Summary | None
    """None if it is damaged."""
    deals: str | None
    """If it is a first try at a daily deal or a challenge, their code."""
    day: str | None
    """The date of that daily deal."""


async def stored_games(app: Application, caller: Caller) -> list[StoredGame]:
    """The one last played first."""
    return sorted(await collected(games_of(app.database, caller.device)), key=attrgetter("updated"), reverse=True)


async def list_games(
    app: Application, caller: Caller, over: bool | None = None, offset: Count = 0, limit: Count | None = None
) -> list[ListedMatch]:
    """All of them, or with `over`, those that cannot be played on or those that can."""
    games = await stored_games(app, caller)
    games = [game for game in games if over in (None, bool(not game.code or (game.summary and game.summary.winners)))]
    tries = {}
    with suppress(StorageError):
        tries = {try_.match_id: try_ for try_ in tries_of(app.database, caller.device) if try_.table_code}
    return await collected(_listed(game, tries.get(game.id)) for game in games[offset:][:limit])


def remove_game(app: Application, caller: Caller, match_id: str) -> None:
    """Take a match off the caller's list and out of their results. Other players keep it, and its links still open."""
    remove_member(app.database, caller.device, match_id)


async def download_record(app: Application, caller: Caller, match_id: str) -> Download:
    text = await app.run(caller, "files", partial(record_text, await finished_rounds(app, match_id)))
    return Download(f"comet-{match_id[:8]}.json", "application/json", text.encode())


def _listed(game: StoredGame, try_: Try | None) -> ListedMatch:
    summary = _summary(game.summary) if game.summary else None
    day = try_.key if try_ and is_date(try_.key) else None
    return ListedMatch(game.id, game.code, game.seat, game.updated, summary, try_.code if try_ else None, day)


def _summary(kept: StoredSummary) -> Summary:
    results = kept.totals, kept.winners, kept.round_winners
    return Summary(kept.names, kept.bots, *results, kept.assisted, kept.practice, house_rules(kept.rules))
