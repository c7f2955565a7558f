"""Reading a player's file in a background job."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.game.text import t
from comet_cards.records.kinds import Kind, pointing_elsewhere

T = TypeVar("T")

_ADVICE: dict[Kind, str] = {
    "match": t("it is the record of one match: go to Your games, and choose “Open a record”"),
    "backup": t("it is a backup: go to Your games, and choose “Restore from a file”"),
    "sheet": t("it is a score sheet: go to the Score pad, and choose “Import a sheet”"),
}


async def read_file(app: Application, caller: Caller, kind: Kind, read: Callable[[bytes], T], data: bytes) -> T:
    """What `read` makes of the file. One of another kind is refused with the place that opens it."""
    return await app.run(caller, "files", partial(_read_as, kind, read, data))


def _read_as(kind: Kind, read: Callable[[bytes], T], data: bytes) -> T:
    with pointing_elsewhere(lambda: data, {other: text for other, text in _ADVICE.items() if other != kind}):
        return read(data)
