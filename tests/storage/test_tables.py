import gc
import weakref

import pytest

from comet_cards import Rules, SetupError
from comet_cards.app.core import registry
from comet_cards.app.core.limits import IDLE_SECONDS, LOBBY_SECONDS, TokenBucket
from comet_cards.errors import LimitError, NotFoundError, StorageError
from comet_cards.records import reading
from comet_cards.table.limits import MAX_ROUNDS, MAX_TARGET, MAX_WATCHERS
from tests.table.room import CODE, dealt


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
        assert room.stored(CODE) == a.live.table


def test_a_stored_match_opens_however_long_it_has_grown(room, monkeypatch):
    monkeypatch.setattr(reading, "MAX_RECORD_BYTES", 10)
    room.seat("ab", dealt("", ""))
    assert room.stored(CODE).phase == "playing"


def test_a_move_is_stored_before_anyone_hears_of_it(room):
    room.seat("ab", dealt("2H", "3H"))
    a, _ = room.clients("ab")
    stored = []
    a.watcher.send = lambda message: stored.append(room.stored(CODE).step == message.table.step)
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
    assert room.stored(CODE) == a.live.table


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET state = '{' WHERE code = 'B'",
        "UPDATE tables SET state = replace(state, '\"players\":2', '\"players\":3') WHERE code = 'B'",
        "UPDATE matches SET record = substr(record, 1, 200), summary = 'x' WHERE code = 'B'",
        "DELETE FROM matches WHERE code = 'B'",
        "INSERT INTO moves VALUES ('b', 0, 'KS', 0)",
        "INSERT INTO moves VALUES ('b', 5, 'AC', 0)",
    ],
)
def test_a_damaged_table_says_so_without_naming_a_card_and_harms_no_other(room, damage):
    for code in "BC":
        room.seat("ab", dealt("2H", "KS"), code=code)
    with room.database.transaction() as connection:
        connection.execute(damage)
    with pytest.raises(StorageError, match=r"is damaged: [a-z ]+$"):
        room.find("B")
    assert room.clients("a", "c")[0].play("2H") is None
    assert "c" in [listed.id for listed in room.games("a")]


def test_idle_tables_leave_memory_and_lobbies_expire_but_matches_do_not(room):
    lobby, occupied, match = room.create(["A", None]), room.create(["A", None]), room.create(["A", "bot:easy"])
    room.clients("a", occupied)
    with room.database.transaction() as connection:
        connection.execute("UPDATE tables SET updated = updated - ?", (LOBBY_SECONDS + 1,))
    room.clock.advance(2 * IDLE_SECONDS)
    assert list(room.app.tables.open_tables) == [occupied]
    assert room.clients("a", f" {match[:3].lower()}-{match[3:]}")[0].table.phase == "playing"
    with pytest.raises(NotFoundError):
        room.find(lobby)


def test_a_full_server_or_table_refuses_more_but_never_a_player_for_spectators(room, monkeypatch):
    monkeypatch.setattr(registry, "MAX_OPEN_TABLES", 1)
    room.create(["A", None])
    code = room.create(["A", None])
    room.clients(map(str, range(MAX_WATCHERS)), code)
    with pytest.raises(LimitError, match="the server is full"):
        room.create(["A", None])
    with pytest.raises(LimitError, match="crowded"):
        room.clients("t", code)
    assert room.clients("a", code)[0].table.seats[0].mine


def test_a_table_that_leaves_memory_is_freed_without_a_garbage_collection(room):
    (a,) = room.clients("a", room.create(["A", "bot:easy"], starter=0))
    a.send("hint")
    a.leave()
    live = weakref.ref(a.live)
    gc.disable()
    try:
        del a.live, a.connection
        room.clock.advance(2 * IDLE_SECONDS)
        assert live() is None
    finally:
        gc.enable()


def test_a_new_match_has_a_limit_on_its_length_and_a_stored_one_has_none(room):
    with pytest.raises(SetupError, match="1,000 rounds at most"):
        room.create(["A", None], rules={"rounds": MAX_ROUNDS + 1})
    (a,) = room.clients("a", room.create(["A", None], rules={"target": MAX_TARGET}))
    assert "10,000 points at most" in a.send("set_rules", rules={"target": 10**23}, hints=False)
    room.seat("ab", dealt("", "", target=10**6))
    assert room.find().table.rules == Rules(players=2, target=10**6)


def test_an_allowance_refills_with_time(room):
    allowance = TokenBucket(2, 3, room.clock.time)
    assert [allowance.spend() for _ in range(4)] == [True, True, True, False]
    room.clock.advance(0.5)
    assert [allowance.spend() for _ in range(2)] == [True, False]


def test_a_lobby_to_which_a_family_went_back_after_a_match_never_expires(room):
    room.seat("ab", dealt("", "", rounds=1))
    room.finish_round(*(family := room.clients("ab")))
    family[0].send("again")
    for client in family:
        client.leave()
    room.epoch += 2 * LOBBY_SECONDS
    room.clock.advance(3 * IDLE_SECONDS)
    assert (list(room.app.tables.open_tables), room.find().table.phase) == ([], "lobby")


def test_a_connection_may_end_after_the_application_has(room):
    (a,) = room.clients("a", room.create(["A", None]))
    room.app.close()
    a.leave()
    assert a.live.watchers == []
