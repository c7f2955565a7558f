"""A browser's own matches, and their records."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

from pydantic import Field

from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.core.download import Download
from comet_cards.app.core.jobs import collected
from comet_cards.app.matches import finished_rounds
from comet_cards.duplicate.deal_set import is_date
from comet_cards.game.rulebook import house_rules
from comet_cards.records.writing import record_text
from comet_cards.storage.duplicate import Try, tries_at
from comet_cards.storage.games import StoredGame, games_of, set_removed, tried_at
from comet_cards.storage.summary import StoredSummary
from comet_cards.wire import Words

Count = Annotated[int, Field(ge=0, lt=2**63)]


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
    challenges: list[str]
    """The codes of the challenges that were made from an ordinary match, at which friends' results are shown."""


async def stored_games(app: Application, caller: Caller) -> list[StoredGame]:
    """The one last played first."""
    return await collected(games_of(app.database, caller.device))


async def list_games(
    app: Application, caller: Caller, over: bool | None = None, offset: Count = 0, limit: Count | None = None
) -> list[ListedMatch]:
    """All of them, or with `over`, those that cannot be played on or those that can."""
    games = games_of(app.database, caller.device, over=over, offset=offset, limit=limit)
    return await collected(_listed(game, _tries(app, caller, game)) for game in games)


def remove_game(app: Application, caller: Caller, match_id: str) -> None:
    """Take a match off the caller's list and out of their results. Other players keep it, and its links still open."""
    set_removed(app.database, caller.device, match_id, removed=True)


def put_back_game(app: Application, caller: Caller, match_id: str) -> None:
    """Undo `remove_game`."""
    set_removed(app.database, caller.device, match_id, removed=False)


async def download_record(app: Application, caller: Caller, match_id: str) -> Download:
    text = await app.run(caller, "files", partial(record_text, await finished_rounds(app, match_id)))
    return Download(f"comet-{match_id[:8]}.json", "application/json", text.encode())


def _tries(app: Application, caller: Caller, game: StoredGame) -> list[Try]:
    keys = tried_at(app.database, caller.device, game.id)
    return [try_ for key in keys for try_ in tries_at(app.database, caller.device, key) if try_.match_id == game.id]


def _listed(game: StoredGame, tries: list[Try]) -> ListedMatch:
    summary = _summary(game.summary) if game.summary else None
    first = next((try_ for try_ in tries if not try_.from_own_match), None)
    day = first.key if first and is_date(first.key) else None
    sent = [try_.sent[-1] if try_.sent else try_.code for try_ in tries if try_.from_own_match]
    return ListedMatch(game.id, game.code, game.seat, game.updated, summary, first.code if first else None, day, sent)


def _summary(kept: StoredSummary) -> Summary:
    results = kept.totals, kept.winners, kept.round_winners
    return Summary(kept.names, kept.bots, *results, kept.assisted, kept.practice, house_rules(kept.rules))
