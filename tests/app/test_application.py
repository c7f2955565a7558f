"""The application by itself: with no transport, and under long or failing jobs."""

import asyncio
import subprocess
import sys
from dataclasses import replace
from functools import partial

import pytest
from cachetools import LRUCache

from comet_cards import Rules
from comet_cards.app import matches
from comet_cards.app.core import application, jobs, thinking
from comet_cards.app.core.caller import Caller
from comet_cards.app.core.limits import MAX_JOBS_OF_ONE_CALLER
from comet_cards.errors import LimitError, NotFoundError
from comet_cards.records.writing import record_text
from comet_cards.table.state import Seat, Table
from tests.helpers import ROOT, played_match
from tests.table.room import dealt

A, B = Caller("a"), Caller("b")

WITH_NO_TRANSPORT = """
import _thread, asyncio, json, sqlite3, sys, threading

def refuse(*_):
    raise RuntimeError("there are no threads here")

sys.modules.update(dict.fromkeys(["fastapi", "starlette", "uvicorn", "websockets"]))
threading.Thread.start = _thread.start_new_thread = refuse

from comet_cards import Rules
from comet_cards.app import reviews, tables
from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.pads import calls as pads
from comet_cards.storage.database import Database
from comet_cards.table.messages import TableSetup
from tests.table.room import FakeClock, InlineJobs

async def main():
    clock, me, shown = FakeClock(), Caller("me"), []
    app = Application(clock, InlineJobs(), Database(sqlite3.connect(":memory:")), seed=lambda: 1)
    setup = TableSetup(rules=Rules(players=3, rounds=2), seats=[{"name": "Me"}, {"bot": "easy"}, {"bot": "expert"}])
    seat = await tables.connect(app, me, tables.create_table(app, me, setup).code, shown.append)
    while (table := shown[-1].table).phase != "match_over":
        if table.phase == "round_over":
            seat.receive(json.dumps({"type": "deal", "step": table.step}))
        elif table.waiting == "person":
            seat.receive(json.dumps({"type": "play", "step": table.step, "move": table.round.hand.moves[0]}))
        await asyncio.sleep(0)
        clock.advance(0.4)
    review = await reviews.review(app, me, table.match.id, number=2, seat=0)
    pad = pads.create_pad(app, me, pads.PadSetup(rules=Rules(players=2), names=["Me", "You"]))
    pad = pads.put_round(app, me, pad.code, pad.revision, 0, pads.RoundEntered(winner=0, hands=["", "KH 9D"]))
    print(table.match.round_number, bool(review.swings), pad.totals)

asyncio.run(main())
"""


@pytest.mark.slow
def test_it_plays_a_match_reviews_it_and_keeps_a_pad_with_no_web_framework_and_no_threads():
    result = subprocess.run([sys.executable, "-c", WITH_NO_TRANSPORT], cwd=ROOT, capture_output=True, text=True)
    assert (result.stderr, result.stdout) == ("", "2 True (31, 0)\n")


def test_a_bot_that_crashes_has_one_move_made_for_it_and_the_record_says_so(room, monkeypatch, caplog):
    room.app.tables.services = room.real_services
    room.seat([None, "a"], dealt("", ""))
    table = room.stored()
    players = (replace(table.match.players[0], bot="expert"), table.match.players[1])
    room.save(replace(table.with_seat(0, bot="expert"), match=replace(table.match, players=players)))
    monkeypatch.setattr(room.jobs, "run", lambda *_: room.loop.create_task(crash()))

    async def crash():
        raise ZeroDivisionError

    room.clients("a")
    room.run(asyncio.sleep(0.01))
    room.clock.advance(1.6)
    assert [room.stored().match.mover(0, 0, made).bot for made in (0, 1)] == ["medium", "expert"]
    assert "The expert bot failed" in caplog.text


def test_a_hint_that_raises_is_answered(room, monkeypatch):
    room.app.tables.services = room.real_services
    monkeypatch.setattr(thinking, "hint", int)
    room.seat(["a", None], dealt("", ""))
    (a,) = room.clients("a")

    async def ask():
        a.send("hint")
        await asyncio.sleep(0.01)

    room.run(ask())
    assert (a.heard[-1][1].text, room.jobs.done) == ("the hint could not be worked out", ["hints"])


def test_one_caller_has_one_place_in_a_queue_and_cannot_fill_it_for_others(room, monkeypatch):
    started = []

    def run(_, work):
        started.append((work(), room.loop.create_future()))
        return started[-1][1]

    async def crowd():
        greedy = [asyncio.create_task(room.app.run(A, "reviews", lambda: "a")) for _ in range(MAX_JOBS_OF_ONE_CALLER)]
        await asyncio.sleep(0)
        with pytest.raises(LimitError, match="busy"):
            await room.app.run(A, "reviews", lambda: "a")
        other = asyncio.create_task(room.app.run(B, "reviews", lambda: "b"))
        await asyncio.sleep(0)
        assert [who for who, _ in started] == ["a", "b"]
        for task in (*greedy, other):
            task.cancel()
        await asyncio.wait([*greedy, other])

    monkeypatch.setattr(room.jobs, "run", run)
    room.run(crowd())
    monkeypatch.undo()
    assert room.run(room.app.run(A, "reviews", partial(int, "7"))) == 7


def test_a_result_is_remembered_until_it_is_the_least_recently_used(room, monkeypatch):
    monkeypatch.setattr(application, "MAX_REMEMBERED_JOBS", 2)
    room.restart()
    worked_out = []
    for key in "1213121":
        before = len(room.jobs.done)
        assert room.run(room.app.run(A, "reviews", partial(int, key), key=key)) == int(key)
        worked_out += [key] * (len(room.jobs.done) - before)
    assert worked_out == ["1", "2", "3", "2"]


def test_a_match_that_is_longer_than_the_whole_cache_is_still_kept(room):
    match = played_match(Rules(rounds=1), seed=1)
    room.app.matches["long"] = replace(match, rounds=match.rounds * (room.app.matches.maxsize + 1))
    assert list(room.app.matches) == ["long"]


def test_the_oldest_opened_record_is_forgotten_when_there_are_too_many_rounds(room):
    room.app.matches = LRUCache(5, lambda match: len(match.rounds))
    record = record_text(played_match(Rules(rounds=2), seed=1)).encode()
    first, second, _ = (room.run(matches.open_record(room.app, A, record)).id for _ in range(3))
    assert len(room.run(matches.finished_rounds(room.app, second)).rounds) == 2
    with pytest.raises(NotFoundError, match="open its file again"):
        room.run(matches.finished_rounds(room.app, first))


def test_a_long_match_is_replayed_once_and_lets_others_in_between_its_rounds(room, monkeypatch):
    match = played_match(Rules(players=2, rounds=20), seed=1)
    seats = tuple(Seat(name, device) for name, device in zip(match.names, "ab", strict=True))
    room.save(Table(code="LONG", creator="a", rules=match.rules, seats=seats, match_id="long", match=match))
    monkeypatch.setattr(jobs, "_SLICE_SECONDS", -1)

    async def turns_for_others(call):
        task, turns = asyncio.create_task(call), 0
        while not task.done():
            turns += 1
            await asyncio.sleep(0)
        return turns

    loads = (*(partial(matches.finished_rounds, room.app, "long"),) * 2, partial(room.app.tables.find, "LONG"))
    assert [room.run(turns_for_others(load())) >= 20 for load in loads] == [True, False, True]
