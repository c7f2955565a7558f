"""A restore goes by content: a copy that continues another replaces it, and copies that have parted are both kept."""

import itertools
import json
import random
from datetime import timedelta

import pytest

from comet_cards.app import challenges, comparisons, games
from comet_cards.app.backup.course import course_of
from comet_cards.app.backup.restoring import Parted
from comet_cards.app.core.jobs import last_of
from comet_cards.app.pads import calls as pads
from comet_cards.app.results import results
from comet_cards.storage.duplicate import every_try
from comet_cards.storage.tables import read_record, replay_match
from tests.app.devices import DAY, three_devices

NOTHING = (0, 0, 0, Parted(0, 0, 0), [])


@pytest.fixture
def devices():
    with three_devices() as three:
        yield three


def outcome(restored):
    return restored.matches, restored.pads, restored.tries, restored.parted, restored.problems


def copy(source, target):
    return outcome(target.restore(source.save()))


def matches(device):
    return [device.run(last_of(replay_match(device.app.database, game.id))) for game in device.games()]


def finished(device):
    """How many rounds of each match are finished."""
    return sorted(len(game.summary.round_winners) for game in device.games())


def test_a_round_finished_here_and_a_card_played_there_are_both_kept(devices):
    a, b, _ = devices
    code = a.new_match()
    a.play(code, cards=1)
    copy(a, b)
    a.play(code, rounds=1)
    b.play(b.games()[0].code, cards=8)
    from_a, from_b = a.save(), b.save()
    for device, file in ((a, from_b), (b, from_a)):
        assert outcome(device.restore(file)) == (1, 0, 0, Parted(1, 0, 0), [])
        assert finished(device) == [0, 1]
    assert copy(a, b) == copy(b, a) == NOTHING


@pytest.mark.parametrize(("rounds_there", "counted"), [(0, (1, 3)), (1, (2, 4))])
def test_the_rounds_that_parted_copies_share_count_once_in_the_results(devices, rounds_there, counted):
    a, b, _ = devices
    code = a.new_match()
    a.play(code, rounds=2)
    copy(a, b)
    a.play(code, rounds=1)
    b.play(b.games()[0].code, rounds=rounds_there, cards=8 * (not rounds_there))
    assert copy(b, a)[3] == Parted(1, 0, 0)
    (standing,) = a.call(results).unaided
    assert (standing.matches.played, standing.rounds.played) == counted


def test_a_round_that_was_only_dealt_gives_way_to_one_that_was_played(devices):
    a, b, _ = devices
    code = a.open_daily()
    b.open_daily()
    a.play(code, cards=2)
    assert (copy(b, a), copy(a, b)[:2], finished(b)) == (NOTHING, (1, 0), [0])
    assert matches(a) == matches(b)


def test_a_match_at_whose_table_someone_sits_is_not_replaced(devices):
    a, b, _ = devices
    code = a.new_match()
    copy(a, b)
    b.play(b.games()[0].code, rounds=1)
    a.app.tables.forget = lambda _: False
    assert (copy(b, a)[3], finished(a), copy(b, a)) == (Parted(1, 0, 0), [0, 1], NOTHING)
    assert code in {game.code for game in a.games()}


def test_a_match_comes_back_from_the_bin_and_a_damaged_one_is_mended(devices):
    a, *_ = devices
    a.play(a.new_match(), rounds=1, cards=2)
    file, (game,), before = a.save(), a.games(), matches(a)
    games.remove_game(a.app, a.caller, game.id)
    assert (a.restore(file).matches, a.games()) == (1, [game])
    for damage in ("matches SET record = 'x'", "matches SET summary = 'x'", "tables SET state = 'x'"):
        with a.app.database.transaction() as connection:
            connection.execute(f"UPDATE {damage}")
        assert (a.restore(file).matches, a.games(), matches(a)) == (1, [game], before)


def test_a_pad_goes_to_another_device_and_back_with_its_corrections(devices):
    a, b, c = devices
    code = a.new_pad()
    a.score(code, 13)
    old = a.save()
    copy(a, b)
    (there,) = b.pads()
    b.score(there, 31, index=0)
    b.score(there, 5)
    copy(b, c)
    shown = a.pad(code).revision
    assert (copy(c, a), a.pads()) == ((0, 1, 0, Parted(0, 0, 0), []), {code: [31, 5]})
    assert a.pad(code).revision > shown
    pads.remove_round(a.app, a.caller, code, a.pad(code).revision, 1)
    assert outcome(a.restore(old)) == copy(b, a) == NOTHING
    b.score(there, 7, index=0)
    assert (copy(b, a)[3], sorted(a.pads().values())) == (Parted(0, 1, 0), [[7, 5], [31]])


def test_a_restored_pad_still_leads_to_its_next_match(devices):
    a, b, _ = devices
    code = pads.create_pad(a.app, a.caller, pads.PadSetup(rules={"players": 2, "target": 5}, names=["Zoë", "Ann"])).code
    a.score(code, 7)
    pads.play_again(a.app, a.caller, code, a.pad(code).revision)
    copy(a, b)
    following, finished = sorted(b.pads(), key=b.pads().get)
    assert (b.pad(finished).successor, copy(a, b)) == (following, NOTHING)


def test_a_try_whose_match_is_damaged_is_not_said_to_be_restored(devices):
    a, b, _ = devices
    a.play(a.open_daily(), rounds=1)
    restored = b.restore(a.save().replace(b'"record"', bytes(8)))
    assert (restored.matches, restored.tries, len(restored.problems)) == (0, 0, 1)


def test_two_pads_that_began_alike_stay_two(devices):
    a, b, _ = devices
    for points in ([], [9], [9, 4]):
        code = a.new_pad()
        for each in points:
            a.score(code, each)
    assert (copy(a, b)[1], sorted(b.pads().values())) == (3, [[], [9], [9, 4]])


def test_a_daily_deal_that_was_only_opened_gives_way_and_the_streak_is_whole(devices):
    a, b, _ = devices
    days = [DAY + timedelta(later) for later in range(3)]
    for day in days:
        a.play(a.open_daily(day), rounds=5)
    b.open_daily(days[1])
    assert copy(a, b) == (3, 0, 3, Parted(0, 0, 0), [])
    assert (b.calendar(days[2]), b.calendar(days[2]).streak) == (a.calendar(days[2]), 3)
    assert sorted(game.day for game in b.games()) == list(map(str, days))


def test_of_two_finished_tries_the_one_on_time_counts_and_both_are_shown(devices):
    a, b, _ = devices
    a.play(a.open_daily(), rounds=5)
    b.play(b.open_daily(today=DAY + timedelta(9)), rounds=5)
    points = [device.calendar().days[str(DAY)].points for device in (a, b)]
    assert copy(a, b) == copy(b, a) == (1, 0, 1, Parted(1, 0, 1), [])
    for device in (a, b):
        device.app.jobs.is_ready = lambda: False
        standings = device.call(comparisons.deals_to_play, str(DAY), DAY).standings
        assert sorted(standing.points for standing in standings) == sorted(points)
        assert (device.calendar().days[str(DAY)].points, device.calendar().streak) == (points[0], 1)
        assert [game.day for game in device.games()] == [str(DAY)] * 2


def test_of_two_unfinished_tries_the_one_that_is_finished_counts(devices):
    a, b, _ = devices
    a.play(a.open_daily(), rounds=1)
    b.play(own := b.open_daily(), rounds=1)
    copy(a, b)
    b.play(next(game.code for game in b.games() if game.code != own), rounds=4)
    assert (b.calendar().streak, copy(a, b)) == (1, NOTHING)


def test_a_match_that_sent_a_challenge_is_restored_as_an_ordinary_one(devices):
    a, b, _ = devices
    a.play(a.new_match(), rounds=1)
    a.call(challenges.challenge_with_match, a.games()[0].id, challenges.RoundsToSend(name="Zoë", seat=0, round=1))
    assert (copy(a, b)[:3], [(game.deals, game.day) for game in b.games()]) == ((1, 0, 1), [(None, None)])


def achievements(device):
    """Every finished round, pad round and finished try. No two pad rounds have the same points."""
    device.calendar()
    records = (json.loads(read_record(device.app.database, game.id)) for game in device.games())
    rounds = {(*each["hands"], each["moves"]) for record in records for each in record["rounds"] if "winner" in each}
    results = {try_.result for try_, _ in every_try(device.app.database, device.caller.device) if try_.result}
    return rounds | results | {points for pad in device.pads().values() for points in pad}


def play_something(device, rng, points, corrected):
    unfinished, kept = device.games(over=False), device.pads()
    action = rng.choice(["match", "daily", "pad"] + ["play"] * 6 * bool(unfinished) + ["score"] * 4 * bool(kept))
    if action == "match":
        device.new_match()
    elif action == "daily":
        device.play(device.open_daily(DAY + timedelta(rng.randrange(2))), rounds=rng.choice([0, 1, 5]))
    elif action == "pad":
        device.new_pad()
    elif action == "play":
        device.play(rng.choice(unfinished).code, rounds=rng.choice([0, 0, 1, 4]), cards=rng.randrange(3))
    else:
        code = rng.choice(list(kept))
        index = rng.randrange(len(kept[code])) if kept[code] and rng.random() < 0.3 else None
        corrected.update([] if index is None else [kept[code][index]])
        device.score(code, next(points), index)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_three_devices_do_nothing_is_lost_and_a_second_restore_adds_nothing(devices, seed):
    rng, files, points, corrected = random.Random(seed), [], itertools.count(1), set()

    def restore(device, file, held):
        before = achievements(device)
        assert device.restore(file).problems == []
        assert achievements(device) >= (before | held) - corrected
        stored = list(device.app.database.connection.iterdump())
        assert outcome(device.restore(file)) == NOTHING
        assert list(device.app.database.connection.iterdump()) == stored

    for _ in range(12):
        device = rng.choice(devices)
        if files:
            restore(device, *rng.choice([files[-1], rng.choice(files)]))
        for _ in range(rng.randrange(4)):
            play_something(device, rng, points, corrected)
        held = achievements(device)
        files.append((device.save(), held))

    for source, target in itertools.pairwise(devices + devices[:2]):
        copy(source, target)
    everything = set().union(*(held for _, held in files)) - corrected
    assert all(achievements(device) >= everything for device in devices)
    assert len({(*finished(device), len(device.pads())) for device in devices}) == 1
    courses = [course_of(match) for match in matches(devices[0])]
    assert not any(
        one.text.startswith(other.text) for one, other in itertools.permutations(courses, 2) if other.finished_rounds
    )
