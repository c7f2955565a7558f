"""The daily deal and challenges, played at real tables."""

import json
from dataclasses import replace
from datetime import date, timedelta

import pytest

from comet_cards import CometError, Rules, make_bot
from comet_cards.api.dispatch import Request, answer
from comet_cards.app import challenges, comparisons, daily, games, tries
from comet_cards.app.core.caller import Caller
from comet_cards.duplicate import daily as method
from comet_cards.duplicate.par import par_round, points_of
from comet_cards.storage.duplicate import add_try, tries_of
from tests.helpers import ROOT
from tests.table.room import Client, Room

DAY = date(2027, 1, 1)
NEXT = DAY + timedelta(1)


@pytest.fixture(autouse=True)
def quick_par(monkeypatch):
    monkeypatch.setattr("comet_cards.duplicate.par.make_bot", lambda _, seed: make_bot("medium", seed))


def start(room, code=DAY, today=DAY, device="a", name="North"):
    table = room.run(tries.play_deals(room.app, Caller(device), str(code), today, tries.TrySetup(name=name)))
    return Client(room, device, table.code)


def finish(client, choose=lambda view: view.legal_moves[0], rounds=None):
    """Play on to the end of the match, or of so many rounds."""
    while client.table.phase != "match_over":
        match = client.live.table.match
        if client.table.phase == "round_over":
            if len(match.rounds) == rounds:
                break
            assert client.send("deal") is None
        elif client.table.waiting == "person":
            assert client.play(str(choose(match.view(match.round.turn)))) is None
            client.room.clock.advance(0)  # The passes that follow take no time, and are shown together.
        else:
            client.room.clock.advance(0.1)
    return client.live.table.match


def shown(room, code=DAY, today=DAY, device="a"):
    return room.run(comparisons.deals_to_play(room.app, Caller(device), str(code), today))


def calendar(room, today, device="a"):
    return room.run(daily.calendar(room.app, Caller(device), today))


def at_table(client, device="a"):
    return client.room.run(comparisons.table_comparison(client.room.app, Caller(device), client.code))


def link(client, round_=None, seat=0, device="a"):
    sent = challenges.RoundsToSend(name="North", seat=seat, round=round_)
    return client.room.run(
        challenges.challenge_with_match(client.room.app, Caller(device), client.table.match.id, sent)
    ).code


def test_a_daily_table_has_the_days_cards_and_opponents_through_a_restart(room):
    finish(start(room), method.opponents_move, rounds=2)
    room.restart()
    match = finish(start(room), method.opponents_move)
    assert match.rounds == tuple(method.play_out(method.daily_deal(DAY, i), method.opponents_move) for i in range(5))
    assert len(room.games()) == 1


def test_the_first_try_has_no_help_and_is_the_one_that_counts(room):
    first = start(room)
    assert start(room).code == first.code
    assert first.send("hint")
    assert first.play(first.table.round.hand.moves[0]) is None
    assert first.send("undo")
    points = finish(first).totals[0]
    assert first.send("again")

    practice = start(room)
    assert practice.table.may_hint
    again = finish(practice, method.opponents_move)
    assert (again.assisted, again.totals[0] != points) == (True, True)
    assert sum(round_.own.points for round_ in at_table(practice).rounds) == again.totals[0]
    assert calendar(room, DAY).days[str(DAY)].points == points


def test_par_is_shown_only_for_finished_rounds_and_says_where_play_parted(room):
    client = start(room)
    assert (at_table(client).rounds, shown(room).comparison) == ([], None)
    own, par = finish(client, rounds=1).round, par_round(DAY, 0)
    (compared,) = at_table(client).rounds
    assert (compared.own.points, compared.other.points) == (points_of(0, own), points_of(0, par))
    made = compared.parting.after_moves
    assert own.moves[:made] == par.moves[:made]
    assert own.moves[made] != par.moves[made]
    assert compared.parting.hand == [str(card) for card in own.rewind(made).hands[0]]
    with pytest.raises(CometError, match="no table has that code"):
        at_table(client, device="b")


def test_par_waits_for_the_engine_and_then_stays_as_it_was(room, monkeypatch):
    finish(start(room))
    monkeypatch.setattr(room.jobs, "is_ready", lambda: False)
    assert [round_.other for round_ in shown(room).comparison.rounds] == [None] * 5
    room.restart()
    before = shown(room).comparison
    room.restart()
    assert (shown(room).comparison, room.jobs.done) == (before, [])
    assert calendar(room, DAY).days[str(DAY)].par == sum(round_.other.points for round_ in before.rounds)


def test_a_deal_begun_before_midnight_counts_for_its_own_day(room):
    finish(start(room), rounds=1)
    assert (calendar(room, NEXT).streak, shown(room, NEXT, NEXT).progress) == (0, "new")
    finish(start(room, DAY, NEXT))
    finish(start(room, NEXT, NEXT))
    assert calendar(room, NEXT).streak == 2
    assert (calendar(room, DAY).streak, shown(room, NEXT, today=DAY).progress) == (2, "finished")


def test_a_missed_day_can_be_played_but_mends_no_streak_and_the_day_after_tomorrow_cannot(room):
    finish(start(room, DAY, NEXT))
    found = calendar(room, NEXT)
    assert (found.days[str(DAY)].progress, found.days[str(DAY)].on_time, found.streak) == ("finished", False, 0)
    with pytest.raises(CometError, match="not out yet"):
        start(room, NEXT + timedelta(1), DAY)


def test_a_result_shared_from_further_east_opens_and_its_deal_counts_for_its_own_day(room):
    assert shown(room, NEXT, today=DAY).progress == "new"
    finish(start(room, NEXT, today=DAY))
    assert calendar(room, NEXT).streak == 1


def test_losing_a_match_keeps_its_result_and_gives_no_second_first_try(room):
    finish(client := start(room))
    at_table(client)
    start(room, NEXT, NEXT)
    with room.database.transaction() as connection:
        connection.execute("DELETE FROM matches")
    assert (shown(room).progress, shown(room).comparison.match_id) == ("finished", None)
    assert shown(room, NEXT, NEXT).progress == "lost"
    assert finish(start(room, NEXT, NEXT)).assisted
    assert calendar(room, NEXT).days[str(NEXT)].points is None


def test_only_those_who_have_finished_see_each_others_results(room):
    north = finish(start(room)).totals[0]
    shown(room)
    east = start(room, device="b", name="East")
    assert shown(room, device="b").standings == []
    assert len(shown(room).standings) == 1
    points = finish(east, method.opponents_move).totals[0]
    expected = sorted([(points, "East", True), (north, "North", False)], reverse=True)
    assert [(row.points, row.name, row.mine) for row in shown(room, device="b").standings] == expected


def test_a_challenge_gives_the_same_match_on_another_host_to_whoever_plays_it_alike(room, tmp_path):
    sender = Client(room, "a", room.create(["bot:easy", "North", "bot:random"], rules={"target": 60, "stock": 12}))
    with pytest.raises(CometError, match="no round of that match is finished"):
        link(sender, seat=1)
    sent = finish(sender)
    code = link(sender, seat=1)
    assert shown(room, code).progress == "finished"

    (tmp_path / "other").mkdir()
    other = Room(tmp_path / "other")
    other.thinker.choose = make_bot("random", 9).choose
    assert (shown(other, code).challenger, shown(other, code).comparison) == ("North", None)
    played = finish(start(other, code, name="East"))
    assert [round_.history for round_ in played.rounds] == [round_.history for round_ in sent.rounds]
    assert [player.bot for player in played.players] == ["easy", None, "random"]
    assert all(round_.own == round_.other for round_ in shown(other, code).comparison.rounds)
    other.close()


def test_a_challenge_of_one_round_can_be_played_differently_and_sent_back(room):
    sender = Client(room, "a", room.create(["North", "bot:easy", "bot:easy", "bot:easy"], starter=3))
    sent = finish(sender, rounds=2).round
    code = link(sender, round_=2)
    played = finish(start(room, code, device="b", name="East"), lambda view: view.legal_moves[-1])
    assert (played.rules, played.round.dealt) == (Rules(rounds=1), sent.dealt)
    assert shown(room, code, device="b").comparison.rounds[0].parting.after_moves == 0

    sender = challenges.Challenger(name=" Zoë ")
    reply = room.run(challenges.challenge_with_try(room.app, Caller("b"), code, sender)).code
    back = shown(room, reply)
    assert (back.challenger, back.comparison.rounds[0].other.points) == ("Zoë", played.totals[0])
    assert {row.name for row in back.standings} == {"North", "Zoë"}
    own = [shown(room, each, device=device).own_challenge for device in "ab" for each in (code, reply)]
    assert own == [True, False, False, True]


def test_the_list_of_games_tells_first_tries_from_other_matches(room):
    sender = Client(room, "a", room.create(["North", "bot:easy"]))
    finish(sender, rounds=1)
    code = link(sender, round_=1)
    start(room, code, device="b")
    start(room, device="b")
    listed = [{(game.deals, game.day) for game in room.run(games.list_games(room.app, Caller(each)))} for each in "ab"]
    assert listed == [{(None, None)}, {(code, None), (str(DAY), str(DAY))}]


def test_a_link_to_a_daily_deal_counts_as_that_days_try_even_a_day_early(room):
    points = finish(start(room, NEXT, NEXT)).totals[0]
    code = room.run(
        challenges.challenge_with_try(room.app, Caller("a"), str(NEXT), challenges.Challenger(name="N"))
    ).code
    with pytest.raises(CometError, match="not out yet"):
        shown(room, code, today=DAY - timedelta(1), device="b")
    finish(start(room, code, today=DAY, device="b"))
    assert sum(round_.other.points for round_ in shown(room, code, device="b").comparison.rounds) == points
    assert calendar(room, NEXT, device="b").streak == 1


def test_a_try_from_a_backup_is_checked_and_replaces_none(room):
    finish(start(room))
    before = shown(room).comparison
    (kept,) = tries_of(room.database, "a")
    other_day = replace(kept, key=str(NEXT), code=str(NEXT))
    for bad in (replace(kept, key="x"), replace(kept, name="\x1b"), other_day):
        with pytest.raises(CometError):
            tries.check_try(bad)
    tries.check_try(kept)
    with room.database.transaction() as connection:
        add_try(connection, "b", kept)
        add_try(connection, "b", replace(kept, result=None, match_id="gone"))
    assert (shown(room, device="b").comparison, calendar(room, DAY, device="b").streak) == (before, 1)


@pytest.mark.parametrize(
    ("path", "today", "cause"),
    [
        ("deals/1-abc", "2027-01-01", "damaged or cut short"),
        ("deals/0000-01-01", "2027-01-01", "not a date"),
        ("deals/9999-12-31", "0001-01-01", "not out yet"),
        ("daily", "soon", "'today'"),
    ],
)
def test_a_bad_request_is_refused_with_the_cause(room, path, today, cause):
    reply = room.run(answer(room.app, Request(Caller("a"), "GET", path, {"today": today})))
    assert reply.status in (400, 403)
    assert cause in json.loads(reply.body)["error"]


def test_tries_and_pars_stored_by_schema_version_2_open_whole(room):
    room.database.connection.executescript((ROOT / "tests" / "app" / "samples" / "tries-v2.sql").read_text())
    found, rounds = calendar(room, DAY), shown(room).comparison.rounds
    assert (found.days, found.streak) == ({str(DAY): daily.DaySnapshot("finished", True, 279, 421)}, 1)
    assert (sum(each.own.points for each in rounds), sum(each.other.points for each in rounds)) == (279, 421)
    assert [shown(room, try_.code).progress for try_ in tries_of(room.database, "a")] == ["finished"] * 2
    assert room.jobs.done == []


def test_a_result_is_shown_while_the_database_cannot_be_written(room):
    points = finish(start(room)).totals[0]
    room.database.connection.execute("PRAGMA query_only = ON")
    assert (calendar(room, DAY).days[str(DAY)].points, shown(room).standings[0].points) == (points, points)
    assert tries_of(room.database, "a")[0].result is None


def test_a_damaged_match_hides_no_other_day(room):
    damaged = start(room)
    finish(damaged)
    finish(start(room, NEXT, NEXT))
    with room.database.transaction() as connection:
        connection.execute("UPDATE matches SET record = '{}' WHERE code = ?", [damaged.code])
    room.restart()
    assert [day.progress for _, day in sorted(calendar(room, NEXT).days.items())] == ["lost", "finished"]
    assert shown(room).progress == "lost"
