import json
import random
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from comet_cards import CometError, RecordError, Rules
from comet_cards.app.backup.restoring import restore_backup
from comet_cards.app.backup.saving import BrowserKeeps, save_backup
from comet_cards.app.caller import Caller
from comet_cards.app.games import list_games
from comet_cards.app.pads import calls as pads
from comet_cards.app.tries import TrySetup, play_deals
from comet_cards.table.seating import put_in_stand_in
from tests.table.room import Room, dealt

SAMPLE = Path(__file__).parent / "samples" / "backup-v1.jsonl"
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
    assert b"KH" not in saved(room).splitlines()[1]


def test_a_game_played_on_elsewhere_comes_back_in_place_of_the_older_copy(room, other):
    fill(room)
    first = saved(room)
    restore(other, first)
    other.epoch += 1000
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


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16"])
def test_version_1_opens_whole_however_an_editor_saved_it(room, saved_as):
    data = SAMPLE.read_text(encoding="utf-8").replace("\n", "\r\n\r\n").encode(saved_as)
    restored = room.run(restore_backup(room.app, NEW, data))
    assert (restored.matches, restored.pads, restored.problems) == (3, 1, [])
    assert restored.browser == {"comet-puzzles-1": "{}"}
    assert room.run(pads.list_pads(room.app, NEW))[0].names == ["Zoë", "Ann"]


def test_a_damaged_line_or_a_cut_costs_only_itself(room, other):
    data = SAMPLE.read_bytes()
    matches, _, problems = restore(room, data.replace(b" KH", b" KS", 1))
    assert (matches, problems[0].startswith("line 3 was left out: ")) == (2, True)
    matches, kept, (problem,) = restore(other, data[: data.index("ë".encode()) + 1])
    assert (matches, kept, "cut short" in problem) == (3, 0, True)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a backup"),
        (b'{"format": "comet-match", "version": 1}', "not a backup"),
        (b'{"format": "comet-backup", "version": 2}', "version 2, from a newer Comet"),
        (b'{"format": "comet-backup", "version": 1, "lines": 0, "browser": {}}\n' + b"{}\n" * 200, "too damaged"),
    ],
    ids=["empty", "a record", "newer", "rubbish"],
)
def test_another_file_is_refused(room, data, cause):
    with pytest.raises(RecordError, match=cause):
        restore(room, data)


def test_any_damage_is_refused_or_restores_games_that_open(room):
    rng, sample, opened = random.Random(1), SAMPLE.read_bytes(), 0
    for number in range(150):
        data, caller = bytearray(sample), Caller(f"device {number}", is_local=True)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(data))
            data[at : at + rng.choice([0, 1, 1, 9])] = rng.choice(
                [b"", b"0", b"9", b"-", b'"', b"null", b"\xff", b"\n"]
            )
        try:
            restore(room, bytes(data), caller)
        except CometError:
            continue
        for game in games(room, caller):
            opened += bool(game.code and room.clients([caller.device], game.code)[0].table.match)
    assert opened > 20


def test_a_stand_in_gives_a_restored_seat_back_and_the_record_says_so(room, other):
    room.seat("aa", dealt("", ""))
    room.save(put_in_stand_in(room.stored(), 1))
    restore(other, saved(room))
    (client,) = other.clients(["new"], games(other, NEW)[0].code)
    assert [note.kind for note in client.live.table.match.notes] == ["stand_in", "takeover"]


def test_a_pad_that_nests_without_end_is_left_out(room):
    line = {"kind": "pad", "code": "BCDFGH", "updated": 0, "document": "[" * 100_000}
    header = {"format": "comet-backup", "version": 1, "lines": 1, "browser": {}}
    (problem,) = restore(room, f"{json.dumps(header)}\n{json.dumps(line)}\n".encode())[2]
    assert "damaged" in problem
