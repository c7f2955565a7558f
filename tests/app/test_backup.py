import json
import random
import re
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from comet_cards import CometError, RecordError, Rules
from comet_cards.app.backup import saving
from comet_cards.app.backup.format import MAX_LINE_BYTES, VERSION
from comet_cards.app.backup.restoring import restore_backup
from comet_cards.app.backup.saving import BrowserKeeps, save_backup
from comet_cards.app.core.caller import Caller
from comet_cards.app.games import list_games
from comet_cards.app.guests import keep_rounds
from comet_cards.app.pads import calls as pads
from comet_cards.app.tries import TrySetup, play_deals
from comet_cards.storage.duplicate import tries_of
from comet_cards.table.seating import put_in_stand_in
from tests.app.devices import DAY, three_devices
from tests.table.room import Room, dealt

SAMPLE, LATEST = (Path(__file__).parent / "samples" / f"backup-v{number}.jsonl" for number in (1, VERSION))
A, NEW = Caller("a"), Caller("new")


@pytest.fixture
def other(tmp_path):
    with closing(Room(tmp_path / "other")) as room:
        yield room


def saved(room, caller=A):
    return room.run(save_backup(room.app, caller, BrowserKeeps(browser={"comet-puzzles-1": "{}"}))).data


def restore(room, data, caller=NEW):
    restored = room.run(restore_backup(room.app, caller, data))
    return restored.matches, restored.pads, restored.problems


def header(data):
    return json.loads(data.splitlines()[0])


def games(room, caller):
    return room.run(list_games(room.app, caller))


def fill(room):
    """A finished match, a solo one in mid-round, a family's in its second round, and a pad."""
    room.seat(["a", None], dealt("", "", rounds=1), code="OVERRR")
    room.finish_round(*room.clients("a", "OVERRR"))
    room.seat("ab", dealt("", "", rounds=3), code="FAMILY")
    room.finish_round(*(family := room.clients("ab", "FAMILY")))
    family[0].send("deal")
    room.clock.advance(1)
    room.seat(["a", None], dealt("KH KS", ""), code="SOLOOO")
    (solo,) = room.clients("a", "SOLOOO")
    solo.play("KH")
    solo.leave()
    pad = pads.create_pad(room.app, A, pads.PadSetup(rules=Rules(players=2), names=["Zoë", "Ann"], starter=0))
    return pads.put_round(room.app, A, pad.code, 1, 0, pads.RoundEntered(winner=0, hands=["", "KH 9D"]))


def test_everything_moves_to_another_host_and_restoring_twice_adds_nothing(room, other):
    fill(room)
    data = saved(room)
    assert (restore(other, data), restore(other, data), restore(room, data, A)) == ((3, 1, []), (0, 0, []), (0, 0, []))
    moved = games(other, NEW)
    assert [(game.summary, game.seat) for game in moved] == [(game.summary, game.seat) for game in games(room, A)]
    assert other.stored(moved[0].code).match == room.stored("SOLOOO").match
    assert other.clients(["new"], moved[0].code)[0].play("KS") is None
    assert [pad.totals for pad in other.run(pads.list_pads(other.app, NEW))] == [[31, 0]]


def test_a_first_try_at_a_daily_deal_goes_on_where_it_is_restored(room, other):
    def play(room, caller):
        return room.run(play_deals(room.app, caller, "2026-12-25", date(2026, 12, 25), TrySetup(name="Zoë"))).code

    begun = room.find(play(room, A)).table
    assert [other.run(restore_backup(other.app, NEW, saved(room))).tries for _ in range(2)] == [1, 0]
    moved = other.find(play(other, NEW)).table
    assert (moved.match, moved.first_try, len(games(other, NEW))) == (begun.match, True, 1)


def test_a_backup_holds_no_round_in_play_with_another_device_and_no_devices_name(room):
    fill(room)
    (line,) = (json.loads(text) for text in saved(room).splitlines() if b'"id":"family"' in text)
    assert (len(json.loads(line["record"])["rounds"]), line["table"]) == (1, None)
    assert rb"\"a\"" not in saved(room)
    assert b"KH" not in next(text for text in saved(room).splitlines() if b'"id":"solooo"' in text)
    assert (header(saved(room))["left_out"]["in_play"], room.jobs.done) == (1, [])


def test_a_game_played_on_elsewhere_comes_back_in_place_of_the_older_copy(room, other):
    fill(room)
    first = saved(room)
    restore(other, first)
    other.epoch -= 1000
    other.clients(["new"], games(other, NEW)[0].code)[0].play("KS")
    assert (restore(room, saved(other, NEW), A), restore(room, first, A)) == ((1, 0, []), (0, 0, []))
    assert (len(games(room, A)), len(room.find("SOLOOO").table.match.round.moves)) == (3, 2)


def test_another_device_on_the_same_server_gets_copies_and_nobodys_seat(room):
    pad = fill(room)
    before, data = games(room, A), saved(room)
    assert (restore(room, data), restore(room, data), restore(room, saved(room, NEW), A)) == (
        (3, 1, []),
        *[(0, 0, [])] * 2,
    )
    assert games(room, A) == before
    assert not {game.code for game in games(room, NEW)} & {game.code for game in before}
    assert not pads.read_pad(room.app, NEW, pad.code).mine


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_version_1_opens_whole_however_an_editor_saved_it(room, saved_as):
    data = SAMPLE.read_text(encoding="utf-8").replace("\n", "\r\n\r\n").encode(saved_as)
    restored = room.run(restore_backup(room.app, NEW, data))
    assert (restored.matches, restored.pads, restored.problems) == (3, 1, [])
    assert restored.browser == {"comet-puzzles-1": "{}"}
    assert room.run(pads.list_pads(room.app, NEW))[0].names == ["Zoë", "Ann"]


def test_the_tries_of_version_1_keep_their_kind():
    """The daily deal is as an earlier release restored it, with no table's code."""
    rows = (SAMPLE.parent / "tries-v2.sql").read_text(encoding="utf-8").replace("TVKGDR", "")
    lines = [f'{{"kind":"try","first_try":{text}}}' for text in re.findall(r"'(\{.*\})'", rows)]
    with three_devices() as (a, *_):
        restored = a.restore(SAMPLE.read_bytes() + "\n".join(lines).encode())
        assert (restored.tries, restored.problems, a.calendar().streak) == (2, [], 1)
        kinds = {(try_.key == str(DAY), try_.from_own_match) for try_ in tries_of(a.app.database, "a")}
        assert kinds == {(True, False), (False, True)}


def test_the_latest_version_opens_whole():
    with three_devices() as (a, *_):
        restored = a.restore(LATEST.read_bytes())
        assert (restored.matches, restored.pads, restored.tries, restored.problems) == (3, 1, 2, [])
        assert (list(a.pads().values()), a.calendar().streak) == ([[7]], 1)
        counts = [
            a.app.database.query(f"SELECT count(*) FROM {table}") for table in ("played", "reviews", "parted_tries")
        ]
        assert counts == [[(11,)], [(1,)], [(1,)]]


def test_a_damaged_line_or_a_cut_costs_only_itself(room, other):
    data = SAMPLE.read_bytes()
    matches, _, problems = restore(room, data.replace(b" KH", b" KS", 1))
    assert (matches, problems[0].startswith("line 3 was left out: ")) == (2, True)
    matches, kept, (problem,) = restore(other, data[: data.index("ë".encode()) + 1])
    assert (matches, kept, "cut short" in problem) == (3, 0, True)


def test_a_bad_byte_costs_one_line_and_changes_no_name(room):
    matches, kept, problems = restore(room, SAMPLE.read_bytes().replace(b"P0", b"P\xe9", 1))
    assert (matches, kept, problems) == (2, 1, ["line 2 was left out: it is damaged"])
    assert room.run(pads.list_pads(room.app, NEW))[0].names == ["Zoë", "Ann"]


def test_a_zeroed_block_costs_only_the_lines_that_it_touches():
    with three_devices() as (a, *_):
        for _ in range(12):
            a.play(a.new_match(), cards=1)
        data = a.save()
    for start in range(0, len(data), 4096):
        zeroed = (data[:start] + bytes(4096) + data[start + 4096 :])[: len(data)]
        whole = sum(text in zeroed for text in data.splitlines()[1:])
        with three_devices() as (b, *_):
            restored = b.restore(zeroed)
        assert (restored.matches, bool(restored.problems)) == (whole, True)
        assert 6 < whole < 12
        assert len(set(restored.problems)) == len(restored.problems)
        assert ("more may be missing" in restored.problems[-1]) == (start == 0)


def test_many_damaged_lines_are_counted_and_cost_no_other(room):
    first, *others = SAMPLE.read_bytes().splitlines(keepends=True)
    matches, kept, problems = restore(room, b"".join([first, b"x" * MAX_LINE_BYTES, b"{}\n" * 300, *others]))
    assert (matches, kept, problems[0]) == (3, 1, "line 2 was left out: it is longer than the limit of 3 MB")
    assert problems[5:] == ["295 more lines are damaged or missing"]


def test_a_save_says_what_was_too_damaged_to_save(room, other):
    fill(room)
    room.run(play_deals(room.app, A, str(DAY), DAY, TrySetup(name="Zoë")))
    with room.database.transaction() as connection:
        connection.execute("UPDATE matches SET record = substr(record, 2) WHERE id IN ('overrr', 'solooo')")
        connection.execute("UPDATE pads SET sheet = '{}'")
        connection.execute("UPDATE tries SET try = '{}'")
        connection.execute("INSERT INTO losses VALUES ('a', 'matches', 10), ('a', 'tables', 1)")
    data = saved(room)
    assert (header(data)["left_out"]["unreadable"], restore(other, data)) == (14, (2, 0, []))


def test_what_is_too_much_for_one_file_goes_on_in_another(monkeypatch):
    monkeypatch.setattr(saving, "MAX_BACKUP_BYTES", MAX_LINE_BYTES + 5000)
    with three_devices() as (a, b, _):
        for _ in range(4):
            a.play(a.new_match(), cards=1)
            a.score(a.new_pad(), 7)
        a.play(a.open_daily(), cards=1)
        files = [a.save()]
        while rest := header(files[-1])["left_out"]["rest"]:
            files.append(a.save(rest))
        assert len(files) > 1
        assert all(len(file.partition(b"\n")[2]) <= 5000 for file in files)
        told = [b.restore(file).problems for file in files]
        assert told == [["this backup goes on in another file, so restore that one too"]] * (len(files) - 1) + [[]]
        assert [(game.summary, game.day) for game in b.games()] == [(game.summary, game.day) for game in a.games()]
        assert (len(b.pads()), b.calendar()) == (4, a.calendar())


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a backup"),
        (b'{"format": "comet-match", "version": 1}', "the record of one match"),
        (b'{"format": "comet-backup", "version": 3}', "version 3, from a newer Comet"),
        (b'{"format": "comet-backup", "version": 1, "lines": 0, "browser": {}}\n' + b"{}\n" * 200, "too damaged"),
    ],
    ids=["empty", "a record", "newer", "rubbish"],
)
def test_another_file_is_refused(room, data, cause):
    with pytest.raises(RecordError, match=cause):
        restore(room, data)


@pytest.mark.parametrize(("path", "call"), [(SAMPLE, restore_backup), (LATEST, restore_backup), (LATEST, keep_rounds)])
def test_any_damage_is_refused_or_restores_games_and_pads_that_open(room, path, call):
    rng, sample, opened = random.Random(1), path.read_bytes(), 0
    for number in range(50):
        data, caller = bytearray(sample), Caller(f"device {number}", is_local=True)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.choice([0, 1, 1, 9])] = rng.choice(
                [b"", b"0", b"9", b"-", b'"', b"null", b"\xff", b"\n"]
            )
        try:
            room.run(call(room.app, caller, bytes(data)))
        except CometError:
            continue
        for game in games(room, caller):
            if game.code:
                (client,) = room.clients([caller.device], game.code)
                room.clock.advance(0)
                assert client.table.match
            opened += 1
        for pad in room.run(pads.list_pads(room.app, caller)):
            assert pads.read_pad(room.app, caller, pad.code).code == pad.code
    assert opened > 20


def test_a_stand_in_gives_a_restored_seat_back_and_the_record_says_so(room, other):
    room.seat("aa", dealt("", ""))
    room.save(put_in_stand_in(room.stored(), 1))
    restore(other, saved(room))
    (client,) = other.clients(["new"], games(other, NEW)[0].code)
    assert [note.kind for note in client.live.table.match.notes] == ["stand_in", "takeover"]


def test_a_pad_that_nests_without_end_is_left_out(room):
    line = {"kind": "pad", "code": "BCDFGH", "updated": 0, "document": "[" * 50_000}
    header = {"format": "comet-backup", "version": 1, "lines": 1, "browser": {}}
    (problem,) = restore(room, f"{json.dumps(header)}\n{json.dumps(line)}\n".encode())[2]
    assert "damaged" in problem
