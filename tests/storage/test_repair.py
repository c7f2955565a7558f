"""A damaged file is made afresh from all that can be read, and each device is told what it lost."""

import random
import re
import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta

import pytest

from comet_cards import Rules
from comet_cards.app.backup.saving import BrowserKeeps, save_backup
from comet_cards.app.core.caller import Caller
from comet_cards.app.daily import calendar
from comet_cards.app.games import list_games
from comet_cards.app.losses import dismiss_losses, list_losses
from comet_cards.app.pads import calls as pads
from comet_cards.app.results import results
from comet_cards.app.tries import TrySetup, play_deals
from comet_cards.storage.btrees import PAGE, Pages
from comet_cards.storage.database import Database
from comet_cards.storage.file import FILE_NAME
from comet_cards.storage.reviews import RoundCost, save_cost
from comet_cards.storage.salvage import replace_lost_header
from comet_cards.table.state import Seat, Table
from tests.helpers import played_match
from tests.table.room import Room, dealt

A, DAY = Caller("a", is_local=True), date(2027, 1, 1)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """A file in which the tables that matter most fill several pages, and matches spill over theirs."""
    with closing(Room(tmp_path_factory.mktemp("whole"))) as room:
        short, long = (played_match(Rules(players=2, rounds=rounds), seed=1) for rounds in (1, 32))
        for number in range(24):
            match = long if number == 10 else short
            seats = tuple(Seat(name, device) for name, device in zip(match.names, "ab", strict=True))
            id_ = f"{number:024}"
            room.save(Table(code=f"T{number}", creator="a", rules=match.rules, seats=seats, match_id=id_, match=match))
            save_cost(room.database, id_, 0, 0, RoundCost(1, 0.5, [0] * 5, {}))
            pads.create_pad(room.app, A, pads.PadSetup(rules=Rules(players=2), names=["Zoë", "Ann"]))
            day = DAY + timedelta(number)
            room.run(play_deals(room.app, A, str(day), day, TrySetup(name="Zoë" * 6)))
        room.seat("ab", dealt("KH KS", ""))
        room.clients("ab")[0].play("KH")
    return room.database.path


def rows_of(connection):
    names = [name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {name: set(connection.execute(f"SELECT * FROM {name}")) for name in names}


def roots(path):
    with closing(sqlite3.connect(path)) as connection:
        return dict(connection.execute("SELECT name, rootpage FROM sqlite_master WHERE rootpage"), sqlite_master=1)


def zeroed(source, page, folder):
    data = bytearray(source.read_bytes())
    data[(page - 1) * PAGE : page * PAGE] = bytes(PAGE)
    folder.mkdir(exist_ok=True)
    (folder / FILE_NAME).write_bytes(data)
    return folder / FILE_NAME


def page_with(path, text):
    return path.read_bytes().index(text) // PAGE + 1


def repaired(path):
    """Its rows, once it has been opened as the static site opens it."""
    replace_lost_header(path)
    with closing(sqlite3.connect(path)) as connection:
        Database(connection)
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return rows_of(connection)


@pytest.mark.slow
def test_a_zeroed_page_of_any_table_or_index_stops_nothing(whole, tmp_path):
    for name, page in roots(whole).items():
        with closing(Room(zeroed(whole, page, tmp_path / name).parent)) as room:
            assert len(room.run(list_games(room.app, A))) == 49, name
            assert len(room.run(calendar(room.app, A, DAY)).days) == 24, name
            assert len(room.run(pads.list_pads(room.app, A))) == 24, name
            assert room.run(results(room.app, A)).unaided[0].matches.played == 24, name
            assert room.run(save_backup(room.app, A, BrowserKeeps())).data.count(b"\n") > 90, name
            assert room.clients("a", room.create(["A", "bot:easy"]))[0].table.phase == "playing"
            room.database.make_copy()
            assert sorted(path.name[:6] for path in room.database.copies.folder.iterdir()) == ["damage", "tables"], name


@pytest.mark.slow
def test_a_zeroed_page_loses_only_the_rows_on_it_and_each_is_owned_up_to(whole, tmp_path):
    before, said = repaired(whole), set()
    for page in range(1, whole.stat().st_size // PAGE + 1):
        after = repaired(zeroed(whole, page, tmp_path))
        told = {kind: count for device, kind, count in after["losses"] if device == "a"}
        lost = {name: len(before[name]) - len(after[name]) for name in before}
        assert (lost["matches"] <= 8, lost["members"] <= 2 * lost["matches"]) == (True, True), page
        assert [told.get(kind, 0) for kind in ("matches", "pads", "tries")] == [
            lost[kind] for kind in ("matches", "pads", "tries")
        ], page
        assert ("moves" in told or "matches" in told) or not lost["moves"], page
        assert after["pads"] <= before["pads"]
        said |= told.keys()
    assert said == {"matches", "tables", "moves", "pads", "tries"}


def test_each_device_is_told_its_own_losses_until_it_has_read_them(whole, tmp_path):
    with closing(Room(zeroed(whole, page_with(whole, b'T20{"format"'), tmp_path).parent)) as room:
        room.restart()
        a, b = ([f"{had - len(room.games(device))} games are missing."] for device, had in (("a", 49), ("b", 25)))
        assert [list_losses(room.app, Caller(device)) for device in "abc"] == [a, b, []]
        dismiss_losses(room.app, A)
        assert [list_losses(room.app, Caller(device)) for device in "ab"] == [[], b]


@pytest.mark.parametrize("found_by", ["a query", "a move", "the automatic copy"])
def test_damage_under_a_running_server_is_repaired_and_an_open_table_loses_nothing(whole, tmp_path, found_by):
    shutil.copy(whole, tmp_path)
    with closing(Room(tmp_path)) as room:
        a, _ = room.clients("ab")
        room.database.make_copy()
        room.database.query("PRAGMA wal_checkpoint(TRUNCATE)")
        zeroed(room.database.path, roots(whole)["moves"], tmp_path)
        room.database.query("PRAGMA shrink_memory")
        if found_by == "a query":
            assert room.database.query("SELECT * FROM moves") == []
        elif found_by == "a move":
            assert "has been repaired" in a.play("KS")
        else:
            room.database.make_copy(when_damaged=room.database.repair)
        assert (a.play("KS"), room.moves, room.stored()) == (None, "KH KS", a.live.table)
        room.database.make_copy()
        names = [re.sub(r"[\d-]+", " ", path.stem).strip() for path in room.database.copies.folder.iterdir()]
        assert sorted(names) == ["damaged", "tables", "tables kept"]


def test_a_byte_that_is_no_text_spoils_only_its_own_row(whole, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(whole.read_bytes().replace(b'{"names"', b'{"na\xffes"', 1))
    with closing(Room(tmp_path)) as room:
        assert sum(game.summary is not None for game in room.games()) == 48


def test_a_byte_that_is_no_text_in_the_schema_loses_nothing(whole, tmp_path):
    (tmp_path / FILE_NAME).write_bytes(whole.read_bytes().replace(b"CREATE TABLE pads (", b"CREATE TABLE pads \xff"))
    with closing(Room(tmp_path)) as room:
        assert (len(room.games()), len(room.run(pads.list_pads(room.app, A)))) == (49, 24)
        assert len(list(room.database.copies.folder.glob("damaged-*"))) == 1


@pytest.mark.parametrize("length", [16, 100, PAGE])
def test_a_header_overwritten_with_any_bytes_loses_nothing(whole, tmp_path, length):
    (path := tmp_path / FILE_NAME).write_bytes(random.Random(1).randbytes(length) + whole.read_bytes()[length:])
    warned = {(device, "moves", 1) for device in "ab"}  # With no root to start from, no table is known to be whole.
    assert repaired(path) == repaired(whole) | {"losses": warned}


def test_any_bytes_in_a_page_give_records_or_are_passed_over(whole):
    rng, sample, wholes = random.Random(1), whole.read_bytes(), set()
    for _ in range(1000):
        data, page = bytearray(sample), rng.randrange(len(sample) // PAGE)
        for _ in range(rng.randint(1, 5)):
            data[page * PAGE + rng.randrange(rng.choice([16, PAGE]))] = rng.randrange(256)
        wholes.add(Pages(bytes(data)).tree(page + 1)[1])
    assert wholes == {True, False}
