import json
from dataclasses import replace
from pathlib import Path

import pytest

from comet_cards import RecordError, Rules
from comet_cards.app.core.caller import Caller
from comet_cards.app.core.limits import WRONG_CODES_PER_MINUTE
from comet_cards.app.pads import calls
from comet_cards.app.pads.disputes import disputes
from comet_cards.app.pads.document import pad_text, parse_pad
from comet_cards.app.pads.pad import Pad
from comet_cards.app.pads.snapshots import pad_snapshot, round_sum
from comet_cards.errors import LimitError, RefusedError, StaleError, StorageError
from comet_cards.records.sheets.reading import read_sheet
from comet_cards.records.sheets.sheet import Sheet
from tests.helpers import ROOT

SAMPLE, SAMPLE_2, SAMPLE_3 = (
    (Path(__file__).parent / "samples" / f"pad-v{n}.json").read_text(encoding="utf-8") for n in (1, 2, 3)
)
SHEET = Sheet(Rules(players=3, target=100), ("North", "East", "South"), first_starter=2)


KEEPER, FOLLOWER = Caller("keeper"), Caller("follower")


def new_pad(sheet):
    return Pad("BCDFGH", "keeper", sheet, sheet.first_starter)


def stored(text):
    return parse_pad("BCDFGH", "keeper", text)


def test_each_version_opens_and_loses_nothing():
    pad = stored(SAMPLE)
    assert pad.sheet == read_sheet((ROOT / "tests/records/sheets/samples/sheet-v1.csv").read_bytes()).sheet
    assert (pad.starter, pad.revision) == (3, 7)
    assert stored(SAMPLE_2) == replace(pad, change_id="k3x9", successor="JKLMNP")
    assert stored(SAMPLE_3) == replace(stored(SAMPLE_2), origin="MGRTHH")
    assert json.loads(pad_text(stored(SAMPLE_3))) == json.loads(SAMPLE_3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"version": 4}', "format version 4, from a newer Comet"),
        (SAMPLE[:100], "damaged"),
        (SAMPLE.replace("3C 4C", "KH"), "damaged"),
        ("[]", "damaged"),
    ],
    ids=["newer", "cut short", "impossible", "not a pad"],
)
def test_a_newer_or_damaged_pad_is_refused(text, message):
    with pytest.raises(StorageError, match=message):
        stored(text)


def test_only_the_keeper_changes_a_pad_and_only_its_latest_revision(room):
    pad = calls.create_pad(room.app, KEEPER, calls.PadSetup(rules=SHEET.rules, names=SHEET.names))
    entered = calls.RoundEntered(winner=0, hands=["", "5", "6"])
    with pytest.raises(RefusedError, match="only the device that started"):
        calls.put_round(room.app, FOLLOWER, pad.code, pad.revision, 0, entered)
    calls.put_round(room.app, KEEPER, pad.code.lower(), pad.revision, 0, entered)
    with pytest.raises(StaleError):
        calls.put_round(room.app, KEEPER, pad.code, pad.revision, 1, entered)
    listed = [[each.code for each in room.run(calls.list_pads(room.app, caller))] for caller in (KEEPER, FOLLOWER)]
    assert listed == [[pad.code], []]


def test_following_a_deleted_pad_is_no_guessing_and_guessing_locks_no_keeper_out(room):
    setup = calls.PadSetup(rules=SHEET.rules, names=SHEET.names)
    deleted, kept = (calls.create_pad(room.app, KEEPER, setup) for _ in range(2))
    calls.delete_pad(room.app, KEEPER, deleted.code, deleted.revision)
    assert all(calls.pad_news(room.app, FOLLOWER, deleted.code, 1).gone for _ in range(100))
    for guess in range(WRONG_CODES_PER_MINUTE):
        calls.pad_news(room.app, FOLLOWER, str(guess), 1)
    with pytest.raises(LimitError):
        calls.read_pad(room.app, FOLLOWER, kept.code)
    assert calls.read_pad(room.app, KEEPER, kept.code).mine


def test_play_again_leads_followers_to_the_new_pad_for_as_long_as_it_is_there(room):
    old = calls.create_pad(room.app, KEEPER, calls.PadSetup(rules=SHEET.rules, names=SHEET.names))
    with pytest.raises(RefusedError):
        calls.play_again(room.app, FOLLOWER, old.code, old.revision)
    calls.play_again(room.app, KEEPER, old.code, old.revision)
    with pytest.raises(StaleError):
        calls.play_again(room.app, KEEPER, old.code, old.revision)
    new = calls.read_pad(room.app, FOLLOWER, calls.pad_news(room.app, FOLLOWER, old.code, old.revision).pad.successor)
    assert (new.names, new.rules) == (old.names, old.rules)
    assert room.run(calls.list_pads(room.app, KEEPER))[0].code == new.code
    calls.delete_pad(room.app, KEEPER, new.code, new.revision)
    assert calls.read_pad(room.app, FOLLOWER, old.code).successor is None


@pytest.mark.parametrize("next_has_begun", [False, True])
def test_a_pad_that_is_reopened_calls_its_followers_back_unless_the_next_match_has_begun(room, next_has_begun):
    def change(call, code, *details):
        return call(room.app, KEEPER, code, calls.read_pad(room.app, KEEPER, code).revision, *details)

    def won_by(points):
        return calls.RoundEntered(winner=0, hands=["", "50", str(points - 50)])

    old = calls.create_pad(room.app, KEEPER, calls.PadSetup(rules=SHEET.rules, names=SHEET.names)).code
    change(calls.put_round, old, 0, won_by(110))
    new = change(calls.play_again, old).successor
    if next_has_begun:
        change(calls.put_round, new, 0, won_by(60))
    followed = calls.read_pad(room.app, FOLLOWER, new)
    assert change(calls.put_round, old, 0, won_by(105)).successor == new
    assert change(calls.put_round, old, 0, won_by(95)).successor is None
    news = calls.pad_news(room.app, FOLLOWER, new, followed.revision).pad
    listed = [pad.code for pad in room.run(calls.list_pads(room.app, KEEPER))]
    assert (news and news.successor, listed) == ((None, [old, new]) if next_has_begun else (old, [old]))
    assert change(calls.put_round, new, 0, won_by(70)).successor is None


@pytest.mark.parametrize("first_lead", ["rotate", "cut"])
@pytest.mark.parametrize("played", [0, 2])
def test_an_exported_pad_is_imported_with_the_same_starter(room, first_lead, played):
    setup = calls.PadSetup(rules=Rules(players=3, first_lead=first_lead), names=SHEET.names)
    pad = calls.create_pad(room.app, KEEPER, setup)
    for index in range(played):
        entered = calls.RoundEntered(winner=0, hands=["", "5", "6"])
        pad = calls.put_round(room.app, KEEPER, pad.code, pad.revision, index, entered)
    for seat in (0, 1, 2) * 2:
        pad = calls.choose_starter(room.app, KEEPER, pad.code, pad.revision, calls.StarterChosen(starter=seat))
        exported = calls.export_pad(room.app, KEEPER, pad.code).data
        imported = room.run(calls.import_pad(room.app, FOLLOWER, exported))
        assert (calls.read_pad(room.app, FOLLOWER, imported.code).starter, imported.warnings) == (seat, ())
        assert calls.export_pad(room.app, FOLLOWER, imported.code).data == exported


def test_an_import_cuts_only_for_a_sheet_that_names_no_next_starter_and_says_so(room):
    sheet = (ROOT / "tests/records/sheets/samples/sheet-v2.csv").read_bytes()
    assert calls.read_pad(room.app, KEEPER, room.run(calls.import_pad(room.app, KEEPER, sheet)).code).starter == 2
    released = sheet.replace(b"version=2", b"version=1").replace(b",next_starter=3", b"")
    assert "has cut for it" in room.run(calls.import_pad(room.app, KEEPER, released)).warnings[0]


def test_the_deal_and_the_start_move_left():
    def jobs(pad):
        return pad_snapshot(pad, None).dealer, pad.starter

    pad = new_pad(SHEET)
    after = pad.with_round(0, ((), 5, 6))
    assert (jobs(pad), jobs(after), jobs(after.without_round(0))) == ((1, 2), (2, 0), (1, 2))
    assert jobs(after.started_by(1).with_round(1, ((), 5, 6))) == (1, 2)


def test_every_start_may_be_cut_for_and_a_correction_cuts_nothing():
    pad = new_pad(replace(SHEET, rules=Rules(players=3, first_lead="cut")))
    assert pad.starter == 2
    assert {pad.with_round(0, ((), 5, 6)).starter for _ in range(100)} == {0, 1, 2}
    pad = pad.with_round(0, ((), 5, 6))
    assert {stored(pad_text(pad)).with_round(0, ((), 7, 7)).starter for _ in range(20)} == {pad.starter}


def test_a_correction_that_ends_the_match_sooner_keeps_the_later_rounds():
    pad = new_pad(SHEET).with_round(0, ((), 5, 6)).with_round(1, (7, (), 8))
    ended = stored(pad_text(pad.with_round(0, ((), 50, 60))))
    assert (ended.sheet.totals, ended.sheet.winners) == ((110, 0, 0), (0,))
    with pytest.raises(RefusedError, match="the match is over"):
        ended.with_round(2, ((), 1, 1))
    assert ended.with_round(0, ((), 5, 6)).sheet == pad.sheet
    assert ended.under(Rules(players=3), SHEET.names).sheet.totals == (110, 15, 0)


def test_new_rules_must_allow_the_rounds_so_far():
    pad = new_pad(replace(SHEET, rules=Rules(players=3, comet_points=36))).with_round(0, ((), 210, 1))
    with pytest.raises(RecordError, match="round 1: East's hand cannot count 210"):
        pad.under(SHEET.rules, SHEET.names)


@pytest.mark.parametrize(
    ("hands", "refusal"),
    [
        (["", "8D", ""], "East's hand: the 8♦ is not in the pack"),
        (["", "KH", "KH"], "the K♥ cannot be entered twice"),
        (["", "0", "5"], "East's hand: it counts at least 1"),
        (["", "5"], "3 players need 3 hands"),
    ],
)
def test_the_sum_of_a_round_says_what_is_wrong(hands, refusal):
    assert round_sum(SHEET, 0, hands).refusal.startswith(refusal)


def test_the_sum_of_half_a_round_bars_its_cards_and_the_eight_of_diamonds():
    so_far = round_sum(SHEET, 0, ["2C", "KH 9D", ""])
    assert (so_far.result.points, so_far.refusal, set(so_far.barred)) == (31, None, {"8D", "KH", "9D"})


def test_disputes_are_settled_under_the_house_rules():
    def drawing(rules):
        return next(each.answer for each in disputes(rules) if "draw" in each.question)

    assert (drawing(Rules()), drawing(Rules(stock=11))) == ("No.", "Yes, one.")
    assert "it counts 36" in disputes(Rules(comet_points=36))[0].reason
