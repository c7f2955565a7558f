"""Devices that play, keep score, save and restore, with no clients or beats to wait for."""

import asyncio
import random
import sqlite3
from contextlib import contextmanager
from dataclasses import replace
from datetime import date, timedelta

from comet_cards import Rules
from comet_cards.app import challenges, comparisons, daily, games, tables, tries
from comet_cards.app.backup.restoring import restore_backup
from comet_cards.app.backup.saving import BrowserKeeps, save_backup
from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.app.pads import calls as pads
from comet_cards.duplicate.daily import opponents_move
from comet_cards.storage.database import Database
from comet_cards.storage.reviews import RoundCost, save_cost
from comet_cards.table import playing
from comet_cards.table.messages import TableSetup
from tests.table.room import FakeClock, InlineJobs

DAY = date(2027, 1, 1)


def new_host(seed):
    """An application in memory, whose time of day jumps about."""
    rng, database = random.Random(seed), Database(sqlite3.connect(":memory:"))
    return Application(
        FakeClock(), InlineJobs(), database, now=lambda: rng.uniform(1e9, 2e9), seed=lambda: rng.getrandbits(32)
    )


@contextmanager
def three_devices():
    """The first has a host to itself, and the other two share one."""
    loop, own, shared = asyncio.new_event_loop(), new_host(1), new_host(2)
    try:
        yield Device(loop, "a", own), Device(loop, "b", shared), Device(loop, "c", shared)
    finally:
        for each in (loop, own.database.connection, shared.database.connection):
            each.close()


class Device:
    def __init__(self, loop, name, app):
        self.run, self.app, self.caller = loop.run_until_complete, app, Caller(name, is_local=True)
        self.rng = random.Random(name)

    def call(self, function, *arguments):
        return self.run(function(self.app, self.caller, *arguments))

    def save(self, start=None):
        return self.call(save_backup, BrowserKeeps(start=start)).data

    def restore(self, data):
        return self.call(restore_backup, data)

    def games(self, over=None):
        return self.call(games.list_games, over)

    def calendar(self, today=DAY):
        return self.call(daily.calendar, today)

    def new_match(self):
        setup = TableSetup(rules={"players": 2, "rounds": 3}, seats=[{"name": "Zoë"}, {"bot": "easy"}])
        code = tables.create_table(self.app, self.caller, setup).code
        self.change(code, lambda table: table if table.match else playing.start(table, self.rng.getrandbits(32)))
        return code

    def open_daily(self, day=DAY, today=None):
        return self.call(tries.play_deals, str(day), today or day, tries.TrySetup(name="Zoë")).code

    def change(self, code, change):
        assert self.app.tables.forget(code)
        before = self.run(self.app.tables.load(code))
        self.app.tables.services.save(after := change(before), before)
        return after

    def play(self, code, *, rounds=0, cards=0):
        """Finish so many rounds, and then go on until the person has made so many moves."""

        def moved(table, wanted):
            while table.phase == "playing" and wanted:
                seat = table.match.round.turn
                view, is_person = table.match.view(seat), table.seats[seat].device is not None
                wanted -= is_person
                table = playing.play(table, self.rng.choice(view.legal_moves) if is_person else opponents_move(view))
            return table

        for wanted in [-1] * rounds + [cards] * bool(cards):
            self.change(code, lambda table: playing.deal(table) if table.phase == "round_over" else table)
            self.change(code, lambda table, wanted=wanted: moved(table, wanted))

    def new_pad(self):
        setup = pads.PadSetup(rules=Rules(players=2, target=None, rounds=99), names=["Zoë", "Ann"], starter=0)
        return pads.create_pad(self.app, self.caller, setup).code

    def score(self, code, points, index=None):
        """Add a round to a pad, or correct one."""
        pad, entered = self.pad(code), pads.RoundEntered(winner=0, hands=["", str(points)])
        pads.put_round(self.app, self.caller, code, pad.revision, len(pad.rounds) if index is None else index, entered)

    def pad(self, code):
        return pads.read_pad(self.app, self.caller, code)

    def pads(self):
        """The points of each round, by the pad's code."""
        return {pad.code: [each.points for each in self.pad(pad.code).rounds] for pad in self.call(pads.list_pads)}


def store_everything(device):
    """Give a device one of each thing that is stored, with a value in every field."""
    code = device.new_match()
    device.play(code, rounds=1, cards=1)
    device.change(
        code, lambda table: replace(table, hints=True, epoch=9).with_seat(0, pile=1, autoplay=True, covered=True)
    )
    match_id = device.games()[0].id
    save_cost(device.app.database, match_id, 0, 0, RoundCost(3, 1.5, [1, 2, 3, 4, 5], {"make-a-stopper": 1.5}))
    device.call(challenges.challenge_with_match, match_id, challenges.RoundsToSend(name="Zoë", seat=0, round=1))
    device.score(device.new_pad(), 7)
    device.play(device.open_daily(), rounds=5)
    device.app.jobs.is_ready = lambda: False  # So that no par is worked out.
    with three_devices() as (_, friend, late):
        friend.play(friend.open_daily(), rounds=5)
        link = friend.call(challenges.challenge_with_try, str(DAY), challenges.Challenger(name="Ann")).code
        device.call(comparisons.deals_to_play, link, DAY)
        late.play(late.open_daily(today=DAY + timedelta(1)), rounds=5)
        device.restore(late.save())
