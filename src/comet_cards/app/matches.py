"""The finished rounds of a match, whether it is stored or comes from a record file that a browser has opened."""

import secrets
from dataclasses import dataclass

from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.core.jobs import last_of
from comet_cards.app.files import read_file
from comet_cards.errors import NotFoundError
from comet_cards.game import Match
from comet_cards.game.text import t
from comet_cards.records.errors import RecordError
from comet_cards.records.reading import parse_record
from comet_cards.records.writing import shareable
from comet_cards.storage.tables import read_record, replay_match

_OPENED = "file-"


@dataclass(frozen=True, slots=True)
class OpenedRecord:
    id: str


async def open_record(app: Application, caller: Caller, record: bytes) -> OpenedRecord:
    """Check a record, and keep it in memory under an id of its own."""
    app.limits.count_creation(caller)
    match = shareable(await read_file(app, caller, "match", parse_record, record))
    if match is None:
        raise RecordError(t("no round in it is finished yet, and a review would give its cards away"))
    match_id = _OPENED + secrets.token_hex(12)
    app.matches[match_id] = match
    return OpenedRecord(match_id)


async def finished_rounds(app: Application, match_id: str) -> Match:
    """As much of a match as anyone who knows its id may see. It is replayed once, and again only if it has changed."""
    if match_id.startswith(_OPENED):
        if (match := app.matches.get(match_id)) is None:
            raise NotFoundError(t("that record is no longer open here, so open its file again"))
        return match
    key = match_id, hash(read_record(app.database, match_id))
    if (match := app.matches.get(key)) is None:
        live = (live.table.match for live in app.tables.open_tables.values() if live.table.match_id == match_id)
        match = shareable(next(live, None) or await last_of(replay_match(app.database, match_id)))
        if match is None:
            raise NotFoundError(t("no round of that match is finished yet"))
        app.matches[key] = match
    return match
