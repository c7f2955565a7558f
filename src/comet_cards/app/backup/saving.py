"""Saving a backup. It holds no round in play at which another device has a hand, and says what it left out."""

import base64
import json
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from comet_cards.app.backup.format import (
    MAX_BACKUP_BYTES,
    MAX_LINE_BYTES,
    Header,
    Kept,
    LeftOut,
    MatchLine,
    PadLine,
    Place,
    Reviews,
    TryLine,
    line_bytes,
)
from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.core.download import Download
from comet_cards.app.core.jobs import last_of, sliced
from comet_cards.app.games import stored_games
from comet_cards.app.pads.document import parse_pad
from comet_cards.app.tries import settled
from comet_cards.errors import NotFoundError, StorageError
from comet_cards.records.writing import record_text, shareable
from comet_cards.storage.backup import reviews_of
from comet_cards.storage.duplicate import every_try, table_of_match
from comet_cards.storage.games import StoredGame
from comet_cards.storage.losses import losses_of
from comet_cards.storage.pads import pads_kept_by, read_pad
from comet_cards.storage.played import seats_played
from comet_cards.storage.tables import read_record, read_table, replay_match, state_text
from comet_cards.wire import Incoming

_REVIEWS: TypeAdapter[Reviews] = TypeAdapter(Reviews)
_FIRST = 1e12
"""Later than any time, so that what has none of its own is saved first."""


class BrowserKeeps(Incoming):
    browser: Kept = {}  # noqa: RUF012
    start: Place | None = None
    """For any file but the first, the `rest` in the header of the one before."""


@dataclass(slots=True)
class _Bundle:
    """What goes into one file together: a pad, or a match with the tries that it belongs to."""

    lines: list[PadLine | TryLine]
    game: StoredGame | None = None


async def save_backup(app: Application, caller: Caller, keeps: BrowserKeeps) -> Download:
    left_out: Counter[str] = Counter()
    bundles = await _bundles(app, caller, left_out)
    texts: list[bytes] = []
    room, rest = MAX_BACKUP_BYTES - MAX_LINE_BYTES, None
    places = sorted((place for place in bundles if not keeps.start or place <= keeps.start), reverse=True)
    async for place in sliced(places):
        lacking: Counter[str] = Counter()
        more = await _texts(app, caller, bundles.pop(place), lacking)
        if (room := room - sum(map(len, more))) < 0 and texts:
            rest = place
            break
        texts += more
        left_out += lacking
    # In a repair that the device has not heard of. A game that lost only its table has been counted above.
    lost = sum(count for kind, count in losses_of(app.database, caller.device) if kind != "tables")
    told = LeftOut(unreadable=left_out["unreadable"] + lost, in_play=left_out["in_play"], rest=rest)
    header = Header(lines=len(texts), browser=keeps.browser, left_out=told)
    day = time.strftime("%Y-%m-%d", time.localtime(app.now()))
    name = f"comet-backup-{day}{'-more' if keeps.start else ''}.jsonl"
    return Download(name, "application/jsonl", b"".join([line_bytes(header), *texts]))


async def _bundles(app: Application, caller: Caller, left_out: Counter[str]) -> dict[Place, _Bundle]:
    of_match = {game.id: _Bundle([], game) for game in await stored_games(app, caller)}
    bundles = defaultdict(
        lambda: _Bundle([]), {(each.game.updated, id_): each for id_, each in of_match.items() if each.game}
    )
    async for pad in sliced(_pad_lines(app, caller.device)):
        if pad:
            bundles[pad.updated, pad.code].lines.append(pad)
        else:
            left_out["unreadable"] += 1
    async for try_, counts in sliced(every_try(app.database, caller.device)):
        if try_:
            line = TryLine(first_try=await settled(app, caller, try_) if counts else try_, counts=counts)
            (of_match.get(line.first_try.match_id) or bundles[_FIRST, try_.key]).lines.append(line)
        else:
            left_out["unreadable"] += 1
    return bundles


def _pad_lines(app: Application, device: str) -> Iterator[PadLine | None]:
    """None for each that is damaged."""
    for code in pads_kept_by(app.database, device):
        try:
            _, document, updated = read_pad(app.database, code)
            parse_pad(code, device, document)
            yield PadLine(code=code, updated=updated, document=document)
        except ValueError:
            yield None


async def _texts(app: Application, caller: Caller, bundle: _Bundle, left_out: Counter[str]) -> list[bytes]:
    texts = []
    try:
        if bundle.game and (match := await _match_line(app, caller.device, bundle.game, left_out)):
            texts.append(line_bytes(match))
    except ValueError:
        left_out["unreadable"] += 1
    for line in bundle.lines:
        try:
            texts.append(line_bytes(line))
        except ValueError:
            left_out["unreadable"] += 1
    return texts


async def _match_line(app: Application, device: str, game: StoredGame, left_out: Counter[str]) -> MatchLine | None:
    """None if none of it may be saved. It raises ValueError if the match is damaged."""
    record, state = read_record(app.database, game.id), None
    if game.summary and game.summary.winners:
        json.loads(record)
    else:
        match, table = await last_of(replay_match(app.database, game.id)), None
        if code := table_of_match(app.database, game.id):
            with suppress(NotFoundError, StorageError):
                table = read_table(app.database, code)
        if table and table.devices <= {device}:
            record = base64.b64encode(record_text(match, one_line=True).encode()).decode()
            state = state_text(replace(table, creator=device, unseated=())).replace(f'"{device}"', '"this"')
        else:
            if match.round.winner is None:
                left_out["in_play" if table else "unreadable"] += 1
            if (finished := shareable(match)) is None:
                return None
            record = record_text(finished, one_line=True)
    reviews: Reviews = ()
    with suppress(ValueError):  # They can be worked out again.
        reviews = _REVIEWS.validate_python(reviews_of(app.database, game.id))
    played = tuple(seats_played(app.database, device, game.id))
    return MatchLine(
        id=game.id, seat=game.seat, updated=game.updated, record=record, table=state, played=played, reviews=reviews
    )
