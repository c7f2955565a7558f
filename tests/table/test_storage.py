import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from comet_cards.records import reading
from comet_cards.table import hall
from comet_cards.table.database import FILE_NAME, Database
from comet_cards.table.errors import LimitError, NotFoundError, StorageError
from comet_cards.table.limits import IDLE_SECONDS, LOBBY_SECONDS, MAX_WATCHERS, Allowance
from tests.table.room import CODE, Room, dealt

SAMPLE = Path(__file__).parent / "samples" / "tables-v1.sqlite3"


def test_what_is_stored_is_the_table_after_every_change(room):
    room.seat(["a", "b", None, None], dealt("", "", "", "", sequences=2, stock=11, runs=True, rounds=2))
    a, b = room.clients("ab")
    b.send("plan", seat=1, pile=1)
    while a.table.phase != "match_over":
        for client in (a, b):
            if client.table.waiting == "person" and client.table.round.hand.moves:
                client.play(client.table.round.hand.moves[-1])
        a.send("deal")
        room.clock.advance(2.4)
        assert room.store.load(CODE) == a.live.table


def test_a_stored_match_opens_however_long_it_has_grown(room, monkeypatch):
    monkeypatch.setattr(reading, "MAX_RECORD_BYTES", 10)
    room.seat("ab", dealt("", ""))
    assert room.store.load(CODE).phase == "playing"


def test_a_move_is_stored_before_anyone_hears_of_it(room):
    room.seat("ab", dealt("2H", "3H"))
    a, _ = room.clients("ab")
    stored = []
    a.watcher.send = lambda message: stored.append(room.store.load(CODE).step == message.table.step)
    a.play("2H")
    room.clock.advance(0.8)
    assert stored == [True, True]


def test_a_double_tap_or_a_second_tab_applies_one_move(room):
    room.seat("ab", dealt("KH KS", ""))
    a, second_tab = room.clients("aa")
    step = a.table.step
    assert a.play("KH") is None
    for client, move in ((a, "KH"), (second_tab, "KS")):
        assert client.send("play", move=move, step=step) == "play has moved on"
    assert room.moves == "KH"


def test_a_full_disk_loses_nothing_and_play_goes_on_when_there_is_room(room):
    room.seat("ab", dealt("2H 4H", "3H"))
    a, _ = room.clients("ab")
    room.database.query("CREATE TABLE ballast (weight)")
    room.database.query(
        "CREATE TRIGGER heavy AFTER INSERT ON moves BEGIN INSERT INTO ballast VALUES (zeroblob(9999)); END"
    )

    def limit_pages(pages):
        room.database.query(f"PRAGMA max_page_count = {pages}")

    limit_pages(1)
    assert "disk is full" in a.play("2H")
    assert room.moves == ""
    limit_pages(10_000)
    a.play("2H")
    limit_pages(1)
    room.clock.advance(30)
    assert (room.moves, "disk is full" in a.table.trouble) == ("2H", True)
    limit_pages(10_000)
    room.clock.advance(5)
    assert (room.moves.startswith("2H 3H"), a.table.trouble) == (True, None)
    assert room.store.load(CODE) == a.live.table


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET state = '{' WHERE code = 'B'",
        "UPDATE tables SET state = replace(state, '\"players\":2', '\"players\":3') WHERE code = 'B'",
        "UPDATE matches SET record = substr(record, 1, 200), summary = 'x' WHERE code = 'B'",
        "DELETE FROM matches WHERE code = 'B'",
        "INSERT INTO moves VALUES ('b', 0, 'KS')",
        "INSERT INTO moves VALUES ('b', 5, 'AC')",
    ],
)
def test_a_damaged_table_says_so_without_naming_a_card_and_harms_no_other(room, damage):
    for code in "BC":
        room.seat("ab", dealt("2H", "KS"), code=code)
    with room.database.transaction() as connection:
        connection.execute(damage)
    with pytest.raises(StorageError, match=r"is damaged: [a-z ]+$"):
        room.hall.find("B")
    assert room.clients("a", "c")[0].play("2H") is None
    assert "c" in [listed.id for listed in room.store.matches_of("a")]


def test_the_version_1_sample_opens_whole(tmp_path):
    shutil.copy(SAMPLE, tmp_path / FILE_NAME)
    room = Room(tmp_path)
    a, b = room.clients("ab")
    assert (a.table.match.round_number, a.table.match.totals, room.moves) == (2, [125, 0, 0, 0], "2C")
    assert (b.table.plan.pile, a.table.pace, a.table.hints) == (1, "slow", True)
    assert room.hall.find("LOBBYB").table.seats[0].name == "Zoë"
    assert room.store.matches_of("a")[0].summary.totals == tuple(a.table.match.totals)
    room.finish_round(a, b)
    room.database.close()


def test_a_database_that_cannot_be_used_is_refused_and_left_alone(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.execute("PRAGMA user_version = 99")
    with pytest.raises(StorageError, match="schema version 99, from a newer Comet"):
        Database(tmp_path)
    (tmp_path / FILE_NAME).write_text("not a database, but someone's text" * 50)
    with pytest.raises(StorageError, match=r"cannot open .*not a database"):
        Database(tmp_path)
    assert (tmp_path / FILE_NAME).read_text().startswith("not a database")


def test_two_servers_cannot_share_a_database(room):
    with pytest.raises(StorageError, match="another Comet server is using"):
        Database(room.folder)


def test_idle_tables_leave_memory_and_lobbies_expire_but_matches_do_not(room):
    lobby, occupied, match = room.create(["A", None]), room.create(["A", None]), room.create(["A", "bot:easy"])
    room.clients("a", occupied)
    with room.database.transaction() as connection:
        connection.execute("UPDATE tables SET updated = updated - ?", (LOBBY_SECONDS + 1,))
    room.clock.advance(2 * IDLE_SECONDS)
    assert list(room.hall.open_tables) == [occupied]
    assert room.hall.find(f" {match[:3].lower()}-{match[3:]}").table.phase == "playing"
    with pytest.raises(NotFoundError):
        room.hall.find(lobby)


def test_a_full_server_or_table_refuses_more_but_never_a_player_for_spectators(room, monkeypatch):
    monkeypatch.setattr(hall, "MAX_OPEN_TABLES", 1)
    room.create(["A", None])
    code = room.create(["A", None])
    room.clients(map(str, range(MAX_WATCHERS)), code)
    with pytest.raises(LimitError, match="the server is full"):
        room.create(["A", None])
    with pytest.raises(LimitError, match="crowded"):
        room.clients("t", code)
    assert room.clients("a", code)[0].table.seats[0].mine


def test_an_allowance_refills_with_time(room):
    allowance = Allowance(2, 3, room.clock.time)
    assert [allowance.spend() for _ in range(4)] == [True, True, True, False]
    room.clock.advance(0.5)
    assert [allowance.spend() for _ in range(2)] == [True, False]
