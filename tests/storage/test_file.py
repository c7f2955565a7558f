"""The one file that holds every match: its versions, its damage, its copies, and its going missing."""

import os
import runpy
import shutil
import sqlite3
import threading
from contextlib import closing
from importlib import resources
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

from comet_cards.app.core.caller import Caller
from comet_cards.app.games import list_games
from comet_cards.app.losses import list_losses
from comet_cards.app.results import results
from comet_cards.errors import StorageError
from comet_cards.storage import copies, database, file, schema
from comet_cards.storage.file import FILE_NAME, DatabaseFile
from comet_cards.storage.schema import SCHEMA_VERSION
from tests.table.room import CODE, Room, dealt

SAMPLES = Path(__file__).parent / "samples"
PAGE = 4096


def version(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def zero_the_page_with(path, text):
    data = bytearray(path.read_bytes())
    start = data.index(text) // PAGE * PAGE
    data[start : start + PAGE] = bytes(PAGE)
    path.write_bytes(data)


def test_every_version_has_a_sample():
    assert {version(sample) for sample in SAMPLES.glob("tables-v*.sqlite3")} == set(range(1, SCHEMA_VERSION + 1))


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_sample_opens_whole_and_plays_on(tmp_path, number):
    shutil.copy(SAMPLES / f"tables-v{number}.sqlite3", tmp_path / FILE_NAME)
    with closing(Room(tmp_path)) as room:
        a, b = room.clients("ab")
        assert (a.table.match.round_number, a.table.match.totals, room.moves) == (2, [125, 0, 0, 0], "2C")
        assert (b.table.plan.pile, a.table.pace, a.table.hints) == (1, "slow", True)
        assert room.find("LOBBYB").table.seats[0].name == "Zoë"
        (game,) = room.run(list_games(room.app, Caller("a")))
        assert (game.summary.totals, game.summary.house_rules[:2]) == ((125, 0, 0, 0), ("first to 500", "two piles"))
        assert "first to" not in room.database.query("SELECT summary FROM matches")[0][0]
        room.finish_round(a, b)
        assert room.stored() == a.live.table
    kept = [version(copy) for copy in tmp_path.glob("backups/*")]
    assert kept == ([number] if number < SCHEMA_VERSION else [])


def test_the_newest_sample_has_the_schema_of_today_and_keeps_what_that_added(tmp_path):
    """A released migration never changes."""
    shutil.copy(SAMPLES / "tables-v3.sqlite3", tmp_path / FILE_NAME)
    with closing(Room(tmp_path)) as room, closing(Room(tmp_path / "new")) as new:
        sql = "SELECT replace(sql, ' ', '') FROM sqlite_master ORDER BY name"
        assert room.database.query(sql) == new.database.query(sql)
        assert [bool(game.summary.winners) for game in room.games("c")] == [True, True]
        assert list_losses(room.app, Caller("c")) == ["2 score pads are missing."]
        assert room.run(results(room.app, Caller("a"))).unaided[0].rounds.played == 1


def test_a_released_file_loses_nothing_with_its_first_page(tmp_path):
    caller, found = Caller("this-browser"), []
    for lost in (0, PAGE):
        (folder := tmp_path / str(lost)).mkdir()
        (folder / FILE_NAME).write_bytes(bytes(lost) + (SAMPLES / "tables-v2-site.sqlite3").read_bytes()[lost:])
        with closing(Room(folder)) as room:
            games = room.run(list_games(room.app, caller))
            found.append((games, room.run(results(room.app, caller)), room.stored(games[0].code)))
            assert not any("missing" in loss for loss in list_losses(room.app, caller))
    assert found[0] == found[1]


def test_a_file_that_was_cut_short_keeps_what_is_left(tmp_path):
    (tmp_path / FILE_NAME).write_bytes((SAMPLES / "tables-v2.sqlite3").read_bytes()[: -PAGE - 100])
    with closing(Room(tmp_path)) as room:
        assert (room.moves, room.database.query("PRAGMA integrity_check")) == ("2C", [("ok",)])


def test_a_stray_file_beside_the_migrations_is_ignored(tmp_path, monkeypatch):
    migrations = shutil.copytree(resources.files("comet_cards.storage") / "migrations", tmp_path / "migrations")
    for name in (".DS_Store", "._1_tables.sql", "9_next.sql~"):
        (migrations / name).touch()
    monkeypatch.setattr(resources, "files", lambda _: tmp_path)
    assert runpy.run_path(schema.__file__)["SCHEMA_VERSION"] == SCHEMA_VERSION


def test_a_damaged_file_of_version_1_is_still_upgraded(tmp_path):
    shutil.copy(SAMPLES / "tables-v1.sqlite3", tmp_path / FILE_NAME)
    zero_the_page_with(tmp_path / FILE_NAME, b"comet-match")
    with closing(Room(tmp_path)) as room:
        assert room.find("LOBBYB").table.seats[0].name == "Zoë"
        assert (room.games(), version(room.database.path)) == ([], SCHEMA_VERSION)


def test_a_database_that_cannot_be_used_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(StorageError, match="schema version 99, from a newer Comet"):
        DatabaseFile(tmp_path)
    (tmp_path / FILE_NAME).write_text("not a database, but someone's text" * 50)
    with pytest.raises(StorageError, match=r"cannot open .*damaged. There is no backup"):
        DatabaseFile(tmp_path)
    assert (tmp_path / FILE_NAME).read_text().startswith("not a database")


def test_two_servers_cannot_share_a_database(room):
    with pytest.raises(StorageError, match="another Comet server is using"):
        DatabaseFile(room.folder)


def test_an_emptied_file_is_no_new_database_and_the_way_back_works(room):
    room.seat("ab", dealt("", ""))
    room.database.make_copy()
    room.close()
    os.truncate(room.database.path, 0)
    (copy,) = room.database.copies.folder.iterdir()
    with pytest.raises(StorageError, match=f"is empty. To go back .* copy backups/{copy.name} there"):
        room.open()
    shutil.copy(copy, room.database.path)
    room.open()
    assert room.find().table.phase == "playing"


@pytest.mark.parametrize("loss", ["file deleted", "file moved", "log deleted", "folder moved", "folder deleted"])
def test_nothing_is_acknowledged_that_a_restart_would_not_find(tmp_path, loss, caplog):
    folder = tmp_path / "data"
    with closing(Room(folder)) as room:
        room.seat("ab", dealt("KH KS", ""))
        a, _ = room.clients("ab")
        a.play("KH")
        {
            "file deleted": room.database.path.unlink,
            "file moved": lambda: room.database.path.rename(tmp_path / "elsewhere"),
            "log deleted": (folder / f"{FILE_NAME}-wal").unlink,
            "folder moved": lambda: folder.rename(tmp_path / "elsewhere"),
            "folder deleted": lambda: shutil.rmtree(folder),
        }[loss]()
        assert "has been moved, emptied or deleted" in a.play("KS")
        with pytest.raises(StorageError, match="has been moved"):
            room.create(["A", None])
        room.database.rescue()
    (rescued,) = tmp_path.rglob("*-rescued-*.sqlite3")
    assert str(rescued) in caplog.text
    (tmp_path / "new").mkdir()
    shutil.copy(rescued, tmp_path / "new" / FILE_NAME)
    with closing(Room(tmp_path / "new")) as room:
        assert room.moves == "KH"


def test_play_goes_on_when_a_moved_folder_is_put_back(tmp_path):
    with closing(Room(tmp_path / "data")) as room:
        room.seat("ab", dealt("KH", ""))
        a, _ = room.clients("ab")
        room.folder.rename(tmp_path / "away")
        assert a.play("KH")
        (tmp_path / "away").rename(room.folder)
        assert (a.play("KH"), room.stored()) == (None, a.live.table)


def test_a_log_without_its_file_is_not_thrown_away(tmp_path):
    (tmp_path / f"{FILE_NAME}-wal").write_bytes(b"the latest moves")
    with pytest.raises(StorageError, match="is missing, but its log is there"):
        DatabaseFile(tmp_path)


def test_a_few_dated_copies_are_kept_and_those_before_an_upgrade_for_good(room):
    room.database.copies.folder.mkdir()
    for name in [*(f"2020-01-0{day}" for day in range(1, 9)), "2019-01-01-version-1"]:
        (room.database.copies.folder / f"tables-{name}.sqlite3").touch()
    room.database.make_copy()
    room.database.make_copy()
    names = sorted(path.stem for path in room.database.copies.folder.iterdir())
    assert (len(names), names[:2]) == (copies.DAILY_COPIES + 1, ["tables-2019-01-01-version-1", "tables-2020-01-05"])


@pytest.mark.parametrize("name", [r"\\nas\games\tables.sqlite3", r"C:\Zoë #1 100%41?\tables.sqlite3"])
def test_the_file_is_read_for_its_copy_at_any_windows_path(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    shutil.copy(SAMPLES / "tables-v2.sqlite3", name)  # Here, that is the name of one file.
    assert copies._count_matches(PureWindowsPath(name)) == 1


def test_flushing_and_copying_checkpoint_nothing(room, monkeypatch):
    room.seat("ab", dealt("", ""))
    before, synced = room.database.path.read_bytes(), []
    for module in (file, copies):
        monkeypatch.setattr(module, "sync", lambda path: synced.append(path.name))
    for chore in (room.database.flush, room.database.make_copy):
        thread = threading.Thread(target=chore)
        thread.start()
        thread.join()
    assert (synced, room.database.path.read_bytes() == before) == ([f"{FILE_NAME}-wal", "draft.tmp"], True)
    assert room.database.query("PRAGMA checkpoint_fullfsync") == [(1,)]
    assert CODE.encode() in next(room.database.copies.folder.iterdir()).read_bytes()


def test_starting_on_a_full_disk_says_so_and_the_next_start_works(tmp_path, monkeypatch):
    def fail(*_):
        error = sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorcode = sqlite3.SQLITE_IOERR_SHMSIZE
        raise error

    with monkeypatch.context() as full:
        full.setattr(database, "version_of", fail)
        full.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
        with pytest.raises(StorageError, match="the disk is full"):
            DatabaseFile(tmp_path)
    DatabaseFile(tmp_path).close()


@pytest.mark.parametrize("replaced", [False, True], ids=["deleted", "replaced by an older one"])
def test_a_database_that_starts_again_never_overwrites_the_copy_of_what_was_lost(room, tmp_path, replaced):
    room.database.make_copy()
    older = next(room.database.copies.folder.iterdir()).read_bytes()
    room.seat("ab", dealt("", ""))
    room.database.make_copy()
    room.close()
    room.database.path.write_bytes(older) if replaced else room.database.path.unlink()
    room.open()
    room.database.make_copy()
    room.database.make_copy()
    assert sorted(CODE.encode() in path.read_bytes() for path in room.database.copies.folder.iterdir()) == [False, True]
