"""What only a table on a phone meets. The tests share one host, since its Python is slow to start."""

import base64
import gzip
import os
import re
import time
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from comet_cards import __version__
from scripts.static_site.build import write_index
from tests.browser.broker import CONNECT, ID_BYTES
from tests.browser.browsing import assert_accessible, button, call, hand, new_table, take_turn
from tests.browser.family import CUT_OFF, invite, sit_down
from tests.browser.stage import Stage, away, hands, moves, step, updates

NAMES = ("Annabel", "Bartholomew", "Charlotte")
PAD = {"rules": {"players": 2, "rounds": 1, "target": None}, "names": ["North", "East"], "starter": 0}
HELLO_BYTES = ID_BYTES + 337

# A guest who never reaches the page's own limits: `count` sockets, and on each the commands as fast as they can go.
INTRUDE = """async ([count, commands]) => {
    const {openSocket} = await import("./js/lib/api.js");
    await Promise.all(Array.from({length: count}, () => new Promise(done => {
        let left = commands;
        const socket = openSocket(location.hash.slice(4), {closed: done, message() {
            left.forEach(socket.send);
            left = [];
            done();
        }});
    })));
}"""


@pytest.fixture(scope="module")
def shared_stage(playwright, built_site, tmp_path_factory):
    with Stage(playwright, built_site, tmp_path_factory.mktemp("stage")) as stage:
        new_table(stage.host, stage.site.url, ["Me", "bot:easy"], starter=0)
        take_turn(stage.host)
        stage.sent_before_inviting = [*stage.wires[0].sent, *stage.wires[1].sent]
        yield stage


@pytest.fixture
def stage(shared_stage):
    yield shared_stage
    shared_stage.clear()
    errors, shared_stage.errors = shared_stage.errors, []
    assert errors == []


def start(pages):
    button(pages[0], "Start").click()
    for page in pages:
        page.wait_for_selector(".held")


def ask_at_once(*guests):
    """Have each ping the host now, as it would within four seconds."""
    for page in guests:
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def expect_one_table(pages):
    """Pause, and see that all have the same moves, that none was taken back, and that each saw one hand."""
    button(pages[0], "Pause").click()
    for page in pages:
        expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    assert [moves(page) for page in pages] == [moves(pages[0])] * len(pages) != [[]] * len(pages)
    assert [hands(page) for page in pages] == [{seat} for seat in range(len(pages))]


def new_pad(host):
    code = call(host, "pads", PAD)["code"]
    host.evaluate("code => location.hash = `#/pad/${code}`", code)
    button(host, "Share").click()
    link = host.get_by_label("Link", exact=True).input_value()
    button(host, "Close").click()
    return code, link


def test_a_guest_is_seated_under_500_kb_and_neither_relay_nor_web_host_learns_anything(stage):
    assert stage.sent_before_inviting == []
    host, guest, fetched = stage.host, stage.guest(), []
    host.goto(f"{stage.site.url}#/")
    host.get_by_role("button", name="Play with family").click()
    host.get_by_label("Your name").fill(NAMES[0])
    button(host, "Sit down").click()
    expect(host.get_by_text("holds every hand")).to_be_visible()
    guest.on("request", lambda request: fetched.append(request.url.removeprefix(stage.site.url) or "index.html"))
    sit_down(guest, link := invite(host), NAMES[1])
    files = [stage.site.files / name for name in fetched if not name.startswith("data:")]
    assert 150_000 < sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) < 500_000
    assert not any(name.startswith("python/") for name in fetched)
    assert guest.locator('link[rel=modulepreload][href="js/board/hand-layout.js"]').count() == 1
    assert_accessible(guest)

    guest.get_by_role("button", name="Start").click()
    guest.wait_for_selector(".held")
    invitation = link.rpartition("/")[2]
    secret = base64.urlsafe_b64decode(invitation[:112])[1:19]
    texts = [*NAMES[:2], host.url[-6:], invitation[2:24], '"type"', ",".join(f'"{card}"' for card in hand(guest)[:2])]
    known = [secret, base64.urlsafe_b64encode(secret), *(text.encode() for text in texts)]
    heard = b"".join(body for wire in stage.wires for _, body in wire.sent) + "".join(stage.site.fetched).encode()
    assert [each for each in known if each in heard] == []
    assert not any(len(gzip.compress(payload)) < len(payload) for wire in stage.wires for _, payload in wire.messages)
    assert {body[-14:] for kind, body in stage.wires[0].sent if kind == CONNECT} == {b"\0\6family\0\4open"}


def test_no_move_is_lost_when_messages_are_dropped_delayed_repeated_reordered_or_altered(stage):
    pages, held, late = stage.lobby(*NAMES), {}, []
    start(pages)

    def tamper(topic, payload):
        """In each conversation, one guest's first message is dropped, and the other's is overtaken.

        All else comes altered, and then twice.
        """
        conversation = topic, payload[:ID_BYTES]
        if not topic.endswith("/host") and conversation not in held:
            held[conversation] = [payload] if held and topic != next(iter(held))[0] else []
            return []
        overtaken = [held[conversation].pop()] if held.get(conversation) else []
        late.extend(overtaken)
        return [payload[:-1] + bytes([payload[-1] ^ 1]), payload, payload, *overtaken]

    for wire in stage.wires:
        wire.tamper, wire.delay = tamper, 0.03
    take_turn(stage.host)
    ask_at_once(*pages[1:])
    for page in pages[1:]:
        page.wait_for_function("() => told.some(message => message.fresh_log && message.log.length)")
    expect_one_table(pages)
    assert (len({topic for topic, _ in held}), bool(late), away(stage.host)) == (2, True, set())

    button(pages[1], "Play on").click()
    stage.host.wait_for_function("() => !told.at(-1).table.paused")
    expect_one_table(pages)
    before = updates(stage.host)
    for wire in stage.wires:
        wire.publish(wire.messages)
    pages[1].evaluate(INTRUDE, [1, []])
    assert updates(stage.host) == before


def test_one_of_two_brokers_may_fail_and_if_both_do_they_are_named(stage):
    first, second = stage.wires
    first.tamper, second.delay = lambda topic, payload: [payload] * topic.endswith("/host"), 0.05
    host, guest = pages = stage.lobby(*NAMES[:2], pace="slow")  # The quicker broker loses every reply.
    start(pages)
    first.tamper, second.delay = None, 0
    second.broker.kill()
    expect(guest.get_by_text(CUT_OFF)).to_be_visible()
    take_turn(host)
    guest.wait_for_function("() => told.at(-1).log.length")

    first.broker.kill()
    for page in pages:
        for wire in stage.wires:
            expect(page.get_by_role("alert")).to_contain_text(
                re.compile(f"{urlsplit(wire.url).netloc}.*cannot be reached")
            )
    for broker in stage.brokers:
        broker.start()
    for page in pages:
        expect(page.get_by_text(CUT_OFF)).to_be_hidden()
    expect_one_table(pages)
    assert away(host) == set()


def test_a_holder_of_the_link_cannot_move_for_another_and_a_flood_does_not_stop_play(stage):
    host, _ = pages = stage.lobby(*NAMES[:2])
    start(pages)
    (intruder := stage.guest()).goto(stage.link)
    intruder.wait_for_selector(".felt")
    before, move = step(host), updates(host)[-1]["table"]["round"]["hand"]["moves"][0]
    orders = [{"type": "play", "step": before, "move": move}, {"type": "look", "seat": 0}, {"type": "plan", "seat": 1}]
    intruder.evaluate(INTRUDE, [1, orders])
    intruder.wait_for_function("() => told.filter(message => message.type === 'refused').length === 3")
    assert step(host) == before

    wire = stage.wires[0]
    topic, hello = next(message for message in wire.messages if len(message[1]) == HELLO_BYTES)
    copies = {os.urandom(ID_BYTES) for _ in range(1000)}
    intruder.evaluate(INTRUDE, [3, [{"type": "dismiss"}] * 200])
    began = time.monotonic()
    wire.publish([(topic, each + hello[ID_BYTES:]) for each in copies] + [(topic, hello[:ID_BYTES] + bytes(100_000))])
    take_turn(host)
    expect_one_table(pages)
    answered = sum(payload[:ID_BYTES] in copies for _, payload in wire.messages)
    assert 0 < answered <= 40 * (time.monotonic() - began + 2)
    assert hands(intruder) == set()


def test_phones_on_different_versions_say_which_must_update(stage):
    stage.lobby(*NAMES[:2])
    try:
        for version, advice in (("0.9.0", "This phone has an older"), ("100.0.0", "The phone that sent this link has")):
            write_index(stage.site.files, stage.site.relays, version)
            (guest := stage.guest()).goto(stage.link)
            expect(guest.get_by_role("alert")).to_contain_text(advice)
            assert updates(guest) == []
    finally:
        write_index(stage.site.files, stage.site.relays, __version__)
    expect(stage.host.locator("#toast")).to_contain_text("A guest has a newer Comet")


def test_a_pad_is_followed_through_play_again(stage):
    stage.host.goto(f"{stage.site.url}#/")
    code, link = new_pad(stage.host)
    (follower := stage.guest()).goto(link)
    totals = follower.locator(".standings li")
    expect(totals).to_have_text(["North0", "East0"])
    call(stage.host, f"pads/{code}/rounds/0?revision=1", {"winner": 1, "hands": ["7", ""]})
    expect(totals).to_have_text(["East7", "North0"])
    expect(button(follower, "Play again")).to_have_count(0)
    call(stage.host, f"pads/{code}/again?revision=2", {})
    expect(totals).to_have_text(["North0", "East0"])
    assert follower.url == link


def test_everyone_returns_to_the_same_turn_when_the_host_sleeps_reloads_or_is_killed(stage):
    stage.host.goto(f"{stage.site.url}#/")
    _, pad = new_pad(stage.host)
    rename = "name => import('./js/lib/prefs.js').then(({remember}) => remember({name}))"
    stage.host.evaluate(rename, "")
    _, guest = stage.lobby(*NAMES[:2], pace="slow")
    stage.host.evaluate(rename, NAMES[0])  # After the link was sent.
    guest.evaluate("told.length = 0")
    stage.host.evaluate(INTRUDE, [1, [{"type": "pace", "pace": "steady"}, {"type": "pace", "pace": "slow"}]])
    guest.wait_for_function("() => told.length === 2")
    follower = stage.guest()

    def come_back_from(mishap, meanwhile=lambda: None):
        with mishap():
            ask_at_once(guest)
            meanwhile()
            expect(guest.get_by_text("Waiting for Annabel’s phone")).to_be_visible()
            left_at, heard = step(guest), len(updates(guest))
        expect(guest.get_by_text(CUT_OFF)).to_be_hidden()
        stage.host.wait_for_function("() => told.length")
        assert (updates(guest)[heard]["table"]["step"], away(stage.host), away(guest)) == (left_at, set(), set())

    def open_the_pad():
        follower.goto(pad)
        expect(follower.get_by_text("Comet must be open on it")).to_be_visible()

    come_back_from(stage.unloaded)
    start([stage.host, guest])
    take_turn(stage.host)
    guest.wait_for_function("() => told.at(-1).log.length")
    come_back_from(stage.frozen, open_the_pad)
    guest.wait_for_function("() => told.at(-1).log.length && !told.at(-1).fresh_log")
    come_back_from(stage.killed)
    expect_one_table([stage.host, guest])
    expect(follower.locator(".standings li")).to_have_count(2)
