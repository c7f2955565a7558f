"""The phone's application with guests, on a clock that can sleep."""

import asyncio
import json

import pytest

from comet_cards.api.routes import ROUTES
from comet_cards.api.socket import HEARTBEAT_SECONDS, MAX_BACKLOG, MAX_MESSAGE_BYTES, MESSAGE_BURST
from comet_cards.offline import host
from comet_cards.offline.clock import WakingClock
from comet_cards.table.live import GATHERING_SECONDS
from tests.table.room import FakeClock

PAD = {"rules": {"players": 2, "rounds": 1, "target": None}, "names": ["Ann", "Bob"], "starter": 0}


class Phone:
    def __init__(self, path, loop):
        self.path, self.loop, self.clock, self.slept = str(path), loop, FakeClock(), 0

    def start(self):
        async def make():
            return host.Host(self.path, None, seed=lambda: 1)

        self.clock.timers.clear()
        self.host = self.loop.run_until_complete(make())

    def do(self, act=lambda: None):
        async def run():
            done = act()
            for _ in range(10):
                await asyncio.sleep(0)
            return done

        return self.loop.run_until_complete(run())

    def wait(self, seconds):
        self.do(lambda: self.clock.advance(seconds))

    def call(self, url, body=None, page=None):
        method, sent = ("GET", b"") if body is None else ("POST", json.dumps(body).encode())
        reply = self.loop.run_until_complete(self.host.call(method, url, "en", sent, page, "guest"))
        return json.loads(reply.body) if reply.status == 200 else reply.status

    def table(self, *names):
        setup = {"rules": {"players": len(names)}, "seats": [{"name": name} for name in names], "starter": 0}
        return self.call("tables", setup)["code"]


class Seat:
    def __init__(self, phone, code, device=None, url="tables/-/socket", kind="t"):
        self.phone, self.heard, self.closed = phone, [], None
        where = (url, self._hear, f"{kind}/{code}", device) if device else (f"tables/{code}/socket", self._hear)
        self.socket = phone.do(lambda: phone.host.connect(*where))

    def _hear(self, told):
        if isinstance(told, str):
            self.heard.append(json.loads(told))
        else:
            self.closed = self.closed or told

    @property
    def tables(self):
        return [message["table"] for message in self.heard if message["type"] == "update"]

    @property
    def step(self):
        return self.tables[-1]["step"]

    @property
    def away(self):
        return {seat["name"] for table in self.tables for seat in table["seats"] if seat["away"]}

    def send(self, kind, **fields):
        self.phone.do(lambda: self.socket.put(json.dumps({"type": kind, **fields})))

    def close(self):
        self.phone.do(self.socket.put)


@pytest.fixture
def phone(tmp_path, monkeypatch):
    with asyncio.Runner() as runner:
        phone = Phone(tmp_path / "comet.sqlite3", runner.get_loop())
        monkeypatch.setattr(
            host, "WakingClock", lambda _: WakingClock(phone.clock, lambda: phone.clock.now + phone.slept)
        )
        phone.start()
        yield phone


def lobby(phone):
    code = phone.table("Ann", None)
    ann, bob = Seat(phone, code), Seat(phone, code, "bob")
    bob.send("sit", name="Bob")
    return code, ann, bob


def during_a_beat(phone):
    code, ann, bob = lobby(phone)
    ann.send("start", step=ann.step)
    ann.send("play", step=ann.step, move=ann.tables[-1]["round"]["hand"]["moves"][0])
    assert ann.tables[-1]["waiting"] == "beat"
    return code, ann, bob


def test_a_guest_reaches_its_own_table_or_pad_and_nothing_else(phone):
    table, other = phone.table("Ann", None), phone.table("Ann", None)
    pad = phone.call("pads", PAD)["code"]
    reached = set()
    for route in ROUTES:
        method, path = route.split()
        for code in ("-", table, other, pad, "%2D", f"-/../{other}"):
            url = "/".join(code if part.startswith("{") else part for part in path.split("/"))
            for page in (f"t/{table}", f"pad/{pad}"):
                reply = phone.loop.run_until_complete(phone.host.call(method, url, "en", b"{}", page, "guest"))
                if reply.status != 404:
                    reached.add((page, route, code.replace("%2D", "-")))
    assert reached == {
        (f"t/{table}", "GET tables/{code}/rounds", "-"),
        *((f"pad/{pad}", f"GET pads/{{code}}{part}", "-") for part in ("", "/news", "/sheet")),
    }
    assert phone.call(f"pads/-?code={phone.call('pads', PAD)['code']}", page=f"pad/{pad}")["code"] == pad
    assert Seat(phone, table, "guest", f"tables/-/socket?code={other}").tables[0]["code"] == table


@pytest.mark.parametrize(("kind", "url"), [("t", "tables/{}/socket"), ("pad", "tables/-/socket"), ("t", "//[")])
def test_a_guests_socket_to_anywhere_else_is_closed(phone, kind, url):
    code = phone.table("Ann", None)
    guest = Seat(phone, code, "guest", url.format(phone.table("Ann", None)), kind)
    assert (guest.tables, guest.closed) == ([], 1000)


def test_a_pads_link_leads_to_its_latest_match_and_back_if_the_first_is_reopened(phone):
    first = phone.call("pads", PAD)["code"]
    phone.call(f"pads/{first}/rounds/0?revision=1", {"winner": 0, "hands": ["", "5"]})
    pad = phone.call(f"pads/{first}/again?revision=2", {})

    def followed():
        return phone.call("pads/-/news?revision=1", page=f"pad/{first}")["pad"]

    assert (followed()["code"], followed()["mine"]) == (pad["successor"], False)
    phone.call(f"pads/{first}/rounds/0/remove?revision={pad['revision']}", {})
    assert followed()["code"] == first


def test_sleep_makes_no_move_and_gives_up_on_nobody(phone):
    _, ann, bob = during_a_beat(phone)
    step, beat = ann.step, ann.tables[-1]["beat"]
    phone.slept += 3600
    phone.wait(beat)
    assert ann.step == step
    phone.wait(beat)
    assert ann.step != step
    phone.slept += 3600
    phone.wait(2 * HEARTBEAT_SECONDS)
    assert (bob.closed, ann.away) == (None, set())


def test_a_silent_guest_is_away_after_two_heartbeats(phone):
    _, ann, bob = lobby(phone)
    for _ in range(2):
        phone.wait(2 * HEARTBEAT_SECONDS - 1)
        bob.send("ping")
    assert not ann.away
    phone.wait(2 * HEARTBEAT_SECONDS)
    assert (bob.closed, ann.closed, ann.away) == (1006, None, {"Bob"})


@pytest.mark.parametrize("comes_back", [True, False])
def test_play_is_held_for_a_guest_whom_the_phone_has_lost(phone, comes_back):
    code, ann, bob = during_a_beat(phone)
    step = ann.step
    phone.do(phone.host.expect_guests)
    bob.close()
    phone.wait(host.RECONNECTING_SECONDS - 1)
    assert ann.step == step
    if comes_back:
        assert Seat(phone, code, "bob").step == step
    phone.wait(2)
    assert (ann.step != step, ann.away) == (True, set() if comes_back else {"Bob"})


def test_play_is_not_held_for_a_guest_who_has_come_by_another_broker(phone):
    code, ann, bob = during_a_beat(phone)
    step = ann.step
    Seat(phone, code, "bob")
    phone.do(phone.host.expect_guests)
    bob.close()
    phone.wait(1)
    assert ann.step != step


@pytest.mark.parametrize("reach", [lobby, during_a_beat])
def test_after_a_reload_the_guests_are_waited_for(phone, reach):
    code, before, _ = reach(phone)
    phone.start()
    ann = Seat(phone, code)
    phone.wait(GATHERING_SECONDS - 1)
    assert (ann.step, ann.away) == (before.step, set())
    phone.wait(1)
    assert ann.away == {"Bob"}


def test_a_flood_is_read_slowly_and_a_long_message_closes_its_socket(phone):
    code, ann, bob = lobby(phone)
    flooder = Seat(phone, code, "flooder")
    phone.do(lambda: [flooder.socket.put('{"type": "ping"}') for _ in range(2 * MAX_BACKLOG)])
    assert sum(message["type"] == "pong" for message in flooder.heard) == MESSAGE_BURST
    bob.send("sit", name="x" * MAX_MESSAGE_BYTES)
    assert (bob.closed, ann.closed) == (1006, None)
