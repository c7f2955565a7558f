"""A match that another phone runs: handing its finished rounds to each player's own phone, and carrying it on there."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from comet_cards.app.backup.format import Header, MatchLine, line_bytes
from comet_cards.app.backup.matches import restore_match
from comet_cards.app.backup.reading import read_backup
from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.core.jobs import last_of
from comet_cards.app.matches import finished_rounds
from comet_cards.app.tables import NewTable, find_table
from comet_cards.errors import NotFoundError, RefusedError
from comet_cards.game import Match
from comet_cards.game.text import t
from comet_cards.records.writing import record_text
from comet_cards.storage.backup import copies_of, is_only_member
from comet_cards.storage.duplicate import table_of_match
from comet_cards.storage.games import games_of, seat_in
from comet_cards.storage.played import seats_played
from comet_cards.storage.tables import replay_match
from comet_cards.table.messages import TableHabits
from comet_cards.table.state import Seat, Table

_MATCHES = 2
"""A player who slept through the end of a match finds the next one begun."""


@dataclass(frozen=True, slots=True)
class FinishedRounds:
    backup: str
    """In the format of a backup, with no table and no seed."""


@dataclass(frozen=True, slots=True)
class KeptRounds:
    ids: dict[str, str]
    """Each match's id here, by its id at the table."""


class CarryingOn(TableHabits):
    shared: bool = False
    """Whether everyone plays on this device. Otherwise the others' seats wait for them to say "This is me"."""


async def give_rounds(app: Application, caller: Caller, code: str) -> FinishedRounds:
    """The finished rounds of the table's match, and of the caller's last one there."""
    table = (await find_table(app, caller, code)).table
    own = [game.id for game in games_of(app.database, caller.device, limit=_MATCHES) if game.code == table.code]
    lines = []
    for match_id in dict.fromkeys(filter(None, [table.match_id, *own])):
        with suppress(NotFoundError):
            record = record_text(await finished_rounds(app, match_id), one_line=True)
            seat = seat_in(app.database, caller.device, match_id)
            played = tuple(seats_played(app.database, caller.device, match_id))
            lines.append(MatchLine(id=match_id, seat=seat, updated=app.now(), record=record, table=None, played=played))
    header = Header(lines=len(lines), browser={})
    return FinishedRounds(b"".join([line_bytes(header), *map(line_bytes, reversed(lines))]).decode())


async def keep_rounds(app: Application, caller: Caller, backup: bytes) -> KeptRounds:
    """Add what `give_rounds` gave to the caller's games. Anything else in it is passed over."""
    app.limits.count_creation(caller)
    matches = (await app.run(caller, "files", partial(read_backup, backup, "utf-8"))).matches
    async with app.turn_of(caller, "restore"):
        keep = partial(restore_match, app, caller.device, put_back=False)
        return KeptRounds({match.line.id: (await keep(match)).id for match in matches if match.table is None})


async def carry_on(app: Application, caller: Caller, match_id: str, setup: CarryingOn) -> NewTable:
    """Set a table up for a match of which this device has only the finished rounds. It is ready for the next deal."""
    if match_id not in copies_of(app.database, caller.device, [match_id]):
        raise NotFoundError(t("no round of that match is finished yet"))
    async with app.turn_of(caller, "restore"):
        if code := table_of_match(app.database, match_id):
            return NewTable(code)
        match = await last_of(replay_match(app.database, match_id))
        if match.winners or not is_only_member(app.database, caller.device, match_id):
            raise RefusedError(t("that match cannot be carried on"))
        app.limits.count_creation(caller)
        own = _own_seats(app, caller, match_id, match)
        seats = tuple(
            _seat(match, number, caller.device if setup.shared or number in own else f"absent {number}", setup)
            for number in range(match.rules.players)
        )
        table = Table(code=app.tables.new_code(), creator=caller.device, rules=match.rules, seats=seats)
        return NewTable(app.tables.add(replace(table, pace=setup.pace, match_id=match_id, match=match)).table.code)


def _own_seats(app: Application, caller: Caller, match_id: str, match: Match) -> set[int]:
    """Those in which the caller's people still sat at the end."""
    played = seats_played(app.database, caller.device, match_id)
    return {seat for index, seat in played if match.owners_in(index)[seat] == match.owners[seat]}


def _seat(match: Match, number: int, device: str, habits: TableHabits) -> Seat:
    """A seat as the record has it, so a stand-in stays until its player is back."""
    owner, bot = match.owners[number], match.mover(number, len(match.rounds), 0).bot
    return Seat(owner.name, None if owner.bot else device, bot, autoplay=habits.autoplay)
