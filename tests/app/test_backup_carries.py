"""Whatever is stored fails here until a backup carries it, or it is listed with the reason why not."""

import json
import re
from dataclasses import MISSING, fields

import pytest

from comet_cards.storage.duplicate import Try
from comet_cards.table.state import Seat
from tests.app.devices import store_everything, three_devices
from tests.helpers import ROOT

LEFT_BEHIND = {
    "moves": "A backup has them in the match's record.",
    "pars": "They are shared by all devices, and are worked out again.",
    "losses": "They are news of one database's repair.",
}
HOSTS_OWN = {"device", "keeper", "code", "host", "removed"}
"""Columns and fields that each host fills in for itself. A match in the bin is not saved."""
COUNTED_FROM_0 = {"round", "seat"}
OF_THE_MOMENT = {"comet", "move", "idle", "moments", "declined"}
"""What a seat forgets when its table is restored."""
LEFT_IN_THE_BROWSER = {
    "duplicate/today.js": "It keeps a copy of what the database says.",
    "lib/once.js": "Another device has another screen, which is explained afresh.",
    "pad/entry.js": "It keeps a round that is half entered.",
    "pad/dialogs.js": "It only forgets that round.",
    "table/as-left.js": "It is a picture of a table that the database has.",
    "table/last-lobby.js": "A backup holds no lobby.",
    "relay/kept.js": "A browser's private key and its invitations must not leave it.",
}
"""The files that write to the browser's storage, but that the backup's panel does not read."""


def carried(value):
    if isinstance(value, str) and value.startswith(("{", "[")):
        value = json.loads(value)
    if isinstance(value, list):
        return [carried(item) for item in value]
    if isinstance(value, dict):
        return {name: carried(item) for name, item in value.items() if name not in HOSTS_OWN | {"origin"}}
    return value


def rows(device, table):
    found = device.app.database.connection.execute(f"SELECT * FROM {table}")
    names = [column[0] for column in found.description]
    return [dict(zip(names, row, strict=True)) for row in found]


@pytest.fixture(scope="module")
def moved():
    """A device that has one of everything, and one on another host that has restored its backup."""
    with three_devices() as (a, b, _):
        store_everything(a)
        b.restore(a.save())
        yield a, b


def test_every_table_and_column_is_carried(moved):
    tables = {name for (name,) in moved[0].app.database.query("SELECT name FROM sqlite_master WHERE type = 'table'")}
    assert tables >= LEFT_BEHIND.keys()
    for table in tables - LEFT_BEHIND.keys():
        before, after = (rows(device, table) for device in moved)
        assert before, f"`store_everything` stores nothing in {table}"
        unused = {name for name in before[0].keys() - HOSTS_OWN if not any(row[name] for row in before)}
        assert not unused - COUNTED_FROM_0, f"`store_everything` gives no value to these columns of {table}"
        if table == "tables":  # That of a finished match is not needed again.
            before = [row for row in before if row["match_id"] == moved[0].games(over=False)[0].id]
        assert sorted(map(str, map(carried, after))) == sorted(map(str, map(carried, before))), table


def test_every_field_of_a_try_and_a_seat_is_carried(moved):
    """The test above compares them, so it is enough that each has a value other than its default."""
    stored = {
        Try: [json.loads(row["try"]) for row in rows(moved[1], "tries")],
        Seat: [seat for row in rows(moved[1], "tables") for seat in json.loads(row["state"])["seats"]],
    }
    for kind, found in stored.items():
        for field in fields(kind):
            if field.default is not MISSING and field.name not in OF_THE_MOMENT:
                assert any(each[field.name] not in (field.default, []) for each in found), field.name


def test_all_that_a_browser_keeps_is_carried():
    folder = ROOT / "src" / "comet_cards" / "pages" / "js"
    sources = {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in folder.rglob("*.js")}
    keepers = {name for name, text in sources.items() if re.search(r"import \{[^}]*\bstore\b", text)}
    (panel,) = (text for name, text in sources.items() if name.endswith("/backup.js"))
    assert {name for name in keepers if f'/{name}"' not in panel} == LEFT_IN_THE_BROWSER.keys()
    assert [name for name, text in sources.items() if "localStorage" in text] == ["lib/storage.js"]
