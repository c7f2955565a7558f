"""The application on a fake clock, with clients that remember all that they are sent."""

import asyncio
import heapq
import itertools
import json
import pickle
from dataclasses import replace

from comet_cards import PACK, Match, Round, Rules, make_bot
from comet_cards.app import tables
from comet_cards.app.core.application import Application
from comet_cards.app.core.caller import Caller
from comet_cards.bots import LEVELS, searches
from comet_cards.game import parse_cards
from comet_cards.game.deal import dealt_sizes
from comet_cards.storage.file import DatabaseFile
from comet_cards.storage.games import games_of
from comet_cards.table import seating
from comet_cards.table.messages import TableSetup
from comet_cards.table.state import Seat, Table

CODE = "BCDFGH"


class Timer:
    def __init__(self, callback):
        self.callback = callback

    def cancel(self):
        self.callback = None


class FakeClock:
    def __init__(self):
        self.now, self.timers, self.order = 0.0, [], itertools.count()

    def time(self):
        return self.now

    def call_later(self, delay, callback):
        heapq.heappush(self.timers, (round(self.now + delay, 6), next(self.order), timer := Timer(callback)))
        return timer

    def advance(self, seconds):
        end = round(self.now + seconds, 6)
        while self.timers and self.timers[0][0] <= end:
            self.now, _, timer = heapq.heappop(self.timers)
            if timer.callback:
                timer.callback()
        self.now = end


class InlineJobs:
    """Does each job at once, through pickle as the offline host does."""

    def __init__(self):
        self.done = []

    def run(self, queue, work):
        self.done.append(queue)
        future = asyncio.get_running_loop().create_future()
        try:
            future.set_result(pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(work))())))
        except Exception as error:
            future.set_exception(error)
        return future

    def is_ready(self):
        return True


class FakeThinker:
    """Takes `seconds` over a real choice, and no time over any other turn."""

    levels = LEVELS

    def __init__(self, clock):
        self.clock, self.seconds, self.ready = clock, 0.1, True
        self.choose = make_bot("medium", 1).choose
        self.advised, self.hint = [], None

    def is_ready(self, level):
        return self.ready

    def is_slow(self, level):
        return searches(level)

    def think(self, player, view, done):
        return self.clock.call_later(self.seconds * (len(view.legal_moves) > 1), lambda: done(self.choose(view)))

    def advise(self, view, done):
        self.advised.append(view)
        return self.clock.call_later(self.seconds, lambda: done(self.hint))


class Client:
    def __init__(self, room, device, code=CODE, trusted=False):
        self.room, self.device, self.code, self.trusted, self.heard = room, device, code, trusted, []
        self.connect()

    def connect(self):
        def hear(message):
            self.heard.append((self.room.clock.now, message))

        caller = Caller(self.device, address=self.device, is_local=self.trusted)
        self.connection = self.room.run(tables.connect(self.room.app, caller, self.code, hear))
        self.live, self.watcher = self.connection.live, self.connection.watcher

    def leave(self):
        self.connection.close()

    @property
    def table(self):
        return next(message.table for _, message in reversed(self.heard) if message.type == "update")

    def send(self, kind, **fields):
        """Returns the reason if the message was refused."""
        if kind in ("play", "start", "next", "ready", "deal", "undo", "again", "hint", "nudge"):
            fields.setdefault("step", self.table.step)
        before = len(self.heard)
        self.connection.receive(json.dumps({"type": kind, **fields}))
        return next((message.text for _, message in self.heard[before:] if message.type in ("refused", "stale")), None)

    def play(self, move):
        return self.send("play", move=move)


class Room:
    def __init__(self, folder):
        self.folder = folder
        self.open()

    def open(self):
        self.clock, self.jobs, self.database = FakeClock(), InlineJobs(), DatabaseFile(self.folder)
        self.thinker, self.loop, self.epoch = FakeThinker(self.clock), asyncio.new_event_loop(), 1_800_000_000
        self.app = Application(
            self.clock, self.jobs, self.database, now=lambda: self.epoch + self.clock.now, seed=lambda: 1
        )
        self.real_services = self.app.tables.services
        self.app.tables.services = replace(self.real_services, thinker=self.thinker)

    def close(self):
        self.database.close()
        self.loop.close()

    def restart(self):
        self.close()
        self.open()

    def run(self, call):
        """Finish an asynchronous call, even while a browser test has this thread's event loop."""
        outer = asyncio._get_running_loop()
        asyncio._set_running_loop(None)
        try:
            return self.loop.run_until_complete(call)
        finally:
            asyncio._set_running_loop(outer)

    def find(self, code=CODE):
        return self.app.tables.open_tables.get(code) or self.run(self.app.tables.find(code))

    def stored(self, code=CODE):
        return self.run(self.app.tables.load(code))

    def games(self, device="a"):
        return list(games_of(self.database, device))

    def save(self, table):
        self.app.tables.services.save(table, None)

    def create(self, seats, creator="a", rules=None, **setup):
        chosen = [{"bot": seat[4:]} if seat and seat.startswith("bot:") else {"name": seat} for seat in seats]
        setup = TableSetup(rules={"players": len(seats), **(rules or {})}, seats=chosen, **setup)
        return tables.create_table(self.app, Caller(creator), setup).code

    def seat(self, devices, round_, code=CODE, **settings):
        """Store a table that is about to play `round_`. A device of None is a bot."""
        seats = tuple(Seat(f"P{number}", device, None if device else "medium") for number, device in enumerate(devices))
        players = [seating.player(seat, number, 1) for number, seat in enumerate(seats)]
        match = Match.from_deal(round_.rules, players, round_.dealt, seed=1)
        self.save(
            Table(
                code=code, creator="a", rules=round_.rules, seats=seats, match_id=code.lower(), match=match, **settings
            )
        )

    def clients(self, devices, code=CODE):
        return [Client(self, device, code) for device in devices]

    @property
    def match(self):
        return self.find().table.match

    @property
    def moves(self):
        return " ".join(map(str, self.match.round.moves))

    def finish_round(self, *clients):
        while clients[0].table.phase == "playing":
            for client in clients:
                if client.table.waiting == "person" and client.table.round.hand and client.table.round.hand.moves:
                    assert client.play(client.table.round.hand.moves[0]) is None
            self.clock.advance(0.8)


def dealt(*hands, **rules):
    """A whole deal that seat 0 starts, in which each hand holds at least the given cards."""
    rules = replace(Rules(players=len(hands)), **({"target": None} if "rounds" in rules else {}), **rules)
    held = [list(parse_cards(hand)) for hand in hands]
    rest = [card for card in PACK if not any(card in hand for hand in held)]
    for hand, size in zip(held, dealt_sizes(rules, 0), strict=True):
        hand += [rest.pop(0) for _ in range(size - len(hand))]
    return Round.from_hands(rules, held, stock=rest)
