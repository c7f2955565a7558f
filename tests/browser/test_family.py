"""Several people, each in a real browser."""

import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.broker import Broker, await_port, free_port
from tests.browser.browsing import ASKED, ENDING, PHONE, PLAIN_HOST, assert_accessible, button, hand, new_table
from tests.browser.family import CUT_OFF, AtServer, OnPhone, play_on, sit_down
from tests.browser.served import Served
from tests.browser.static import StaticSite
from tests.helpers import ROOT

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
    access_log access.log;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {{
        listen 127.0.0.1:{port};
        {location}
    }}
}}
"""


@pytest.fixture(params=["server", "phone"])
def family(request, visit, tmp_path):
    """Each host in turn."""
    if request.param == "server":
        with Served(tmp_path) as served:
            yield AtServer(served, visit)
        return
    built = request.getfixturevalue("built_site")
    with Broker(tmp_path) as broker, StaticSite(built, tmp_path / "www", relays=[broker.url], heartbeat=3) as site:
        yield OnPhone(site, visit)


class Network:
    """Cuts a page's sockets, and keeps new ones from opening, as a phone that leaves the Wi-Fi."""

    def __init__(self, page):
        self.page = page
        page.add_init_script(
            """window.sockets = [];
            window.WebSocket = class extends WebSocket {
                constructor(...how) { super(...how); sockets.push(this); if (window.isCut) this.close(); }
            };"""
        )

    def cut(self):
        self.page.evaluate("window.isCut = true; sockets.forEach(socket => socket.close())")

    def mend(self):
        self.page.evaluate("window.isCut = false")


def test_three_browsers_finish_a_match_through_every_mishap(family):
    host, second, third = family.creator(), family.guest(PHONE), family.guest(PHONE)
    network = Network(third)
    new_table(host, family.url, ["<b>Zoë</b>", None, None], {"rounds": 2})
    link = family.link(host)
    sit_down(second, link, "李 👩‍🚀")
    host.evaluate("location.hash = '#/'")
    host.get_by_role("link", name="Back to the family table").click()
    family.find(third, link)
    sit_down(third, third.url, "李 👩‍🚀")
    assert_accessible(third)
    button(second, "Start").click()
    expect(second.locator(".seats .name")).to_have_text(["李 👩‍🚀 2", "<b>Zoë</b>"])
    assert second.locator("b").count() == 0

    play_on([host, second, third], leads=1)
    second.reload()
    expect(second.locator(".dock .name")).to_have_text("You")

    network.cut()
    expect(third.get_by_text(CUT_OFF)).to_be_visible()
    expect(host.locator(".plate.away .name")).to_have_text("李 👩‍🚀 2")
    network.mend()
    expect(host.locator(".plate.away")).to_have_count(0)
    play_on([host, second, third], leads=1)

    host.evaluate("location.hash = '#/settle'")
    button(second, "Players and invitations").click()
    second.get_by_role("dialog").get_by_role("button", name="Let a bot stand in").click()
    expect(second.get_by_role("dialog")).to_contain_text("a bot stands in")
    assert_accessible(second)
    button(second, "Close").click()
    play_on([second, third])

    family.restart(host, [second, third])
    for page in (second, third):
        expect(page.get_by_text(CUT_OFF)).to_be_hidden()
    for page in (second, third):
        button(page, "Next round").click()
    second.wait_for_selector(ENDING, state="detached")
    play_on([second, third])
    for page in (second, third):
        expect(page.get_by_text("Match over")).to_be_visible()
    totals = [page.locator(".ending .standings strong").all_inner_texts() for page in (second, third)]
    assert totals[0] == totals[1] != ["0"] * 3
    button(second, "Play again").click()
    expect(third).to_have_title("The others are ready · Comet")
    expect(third.get_by_text("Match over")).to_be_visible()
    button(third, "Play again").click()
    expect(second.locator(".lobby .seat-list li")).to_have_count(3)


def test_a_spectator_sees_no_hand_then_takes_over_a_bot_and_a_seat_moves(family):
    player, late, new_phone = family.creator(), family.guest(), family.guest(PHONE)
    new_table(player, family.url, ["Me", "bot:easy", "bot:easy"], starter=0)
    late.goto(link := family.link(player))
    expect(player.get_by_role("alert")).to_contain_text("Someone is watching")
    expect(late.locator(".seats .plate")).to_have_count(3)
    assert hand(late) == []
    assert_accessible(late)
    button(late, "Take a seat").click()
    button(late, "Take over").first.click()
    late.get_by_label("Your name").fill("Late")
    button(late, "Ask the table").click()
    expect(player.get_by_text("Late asks to take over from Vega.")).to_be_visible()
    expect(player.locator(".banner [translate=no]")).to_have_text(["Late", "Vega"])
    assert_accessible(player)
    button(player, "Agree").click()
    expect(late.locator(".held")).to_have_count(17)

    cards = hand(player)
    new_phone.goto(link)
    button(new_phone, "Take a seat").click()
    button(player, "Players and invitations").click()
    button(new_phone, "This is me").first.click()
    player.get_by_role("dialog").get_by_role("button", name="Agree").click()
    expect(player.locator(".held")).to_have_count(0)
    new_phone.wait_for_selector(ASKED)
    assert hand(new_phone) == cards
    button(late, "Pause").click()
    expect(new_phone.get_by_role("heading", name="Paused")).to_be_visible()
    assert_accessible(new_phone)


def test_a_player_who_is_not_looking_is_called_nudged_stood_in_for_and_waited_for_in_the_review(family):
    absent, other = family.creator(PHONE), family.guest(PHONE)
    absent.add_init_script(
        """localStorage.setItem("comet-preferences-1", '{"sound": true, "vibration": true}');
        window.heard = [];
        navigator.vibrate = () => heard.push("buzz");
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) {
            if (this.context.state === "running") heard.push(this.frequency.value);
            start.call(this, at);
        };"""
    )
    new_table(absent, family.url, ["Grandmother Rose", None, "bot:easy"], starter=0)
    absent.get_by_role(
        "heading", name="At the table", level=2
    ).click()  # A browser makes no sound before the first tap.
    usual_icon = absent.locator("link[rel=icon]").get_attribute("href")
    sit_down(other, family.link(absent), "Other")
    button(other, "Start").click()
    expect(absent).to_have_title("Your lead · Comet")
    assert absent.locator("link[rel=icon]").get_attribute("href") != usual_icon
    assert (absent.evaluate("heard"), other.title()) == ([880, "buzz"], "Comet")

    button(other, "Nudge").click()
    expect(absent.get_by_role("status")).to_have_text("The table is waiting for Grandmother Rose.")
    assert absent.evaluate("heard") == [880, "buzz"] * 2
    expect(button(other, "Let a bot stand in")).to_be_visible()
    banner, seats = (other.locator(part).bounding_box() for part in (".banner", ".seats"))
    assert banner["y"] + banner["height"] <= seats["y"]
    button(other, "Let a bot stand in").click()
    expect(absent).to_have_title("Comet")
    play_on([other])
    button(absent, "I am back").click()

    expect(button(absent, "Next round")).to_be_enabled()
    absent.get_by_role("link", name="Review").click()
    button(other, "Next round").click()
    expect(absent).to_have_title("The others are ready · Comet")
    assert other.get_by_text("Waiting for Grandmother Rose.").bounding_box()["height"] < 30
    absent.get_by_role("link", name="Back to the table").click()
    button(absent, "Next round").click()
    expect(other.get_by_role("heading", name="Round 2")).to_be_visible()


def test_inviting_phones_opens_the_server_without_a_restart(visit, tmp_path):
    host, phone = visit(), visit(PHONE)
    with Served(tmp_path) as served:
        elsewhere = ("127.0.0.2", served.port)  # Reached only by a server that listens on more than 127.0.0.1.
        host.goto(served.url)
        host.get_by_role("button", name="Play with family").click()
        expect(button(host, "Invite phones")).to_be_visible()
        assert_accessible(host)
        with socket.socket() as probe:
            assert probe.connect_ex(elsewhere) != 0
        button(host, "Invite phones").click()
        expect(button(host, "Invite phones")).to_be_hidden()
        sit_down(phone, host.url.replace("127.0.0.1", "127.0.0.2"), "Phone")
        expect(host.locator(".seat-list")).to_contain_text("Phone")
        assert_accessible(host)
        button(phone, "House rules").click()
        phone.get_by_role("switch", name="Runs").check()
        expect(host.get_by_text("runs go down in one turn")).to_be_visible()
        host.get_by_role("button", name="Start").click()
        phone.wait_for_selector(".held")

        served.kill()
        served.start()
        button(host, "Invite phones").click()
        expect(host.locator(".plate.away")).to_have_count(0)
        expect(button(host, "Invite phones")).to_be_hidden()
        assert_accessible(host)


def test_holding_an_arrow_key_in_the_house_rules_keeps_the_socket_and_every_step(visit, tmp_path):
    page = visit()
    Network(page)
    with Served(tmp_path, speed=1) as served:
        new_table(page, served.url, ["Me", None])
        button(page, "House rules").click()
        page.get_by_label("Points to win").focus()
        for _ in range(150):
            page.keyboard.down("ArrowUp")
        expect(page.locator(".lobby")).to_contain_text("First to 350")
        expect(page.get_by_label("Points to win")).to_have_value("350")
        assert page.evaluate("sockets.map(socket => socket.readyState)") == [1]


def test_a_socket_that_never_opens_says_what_to_do_and_offers_the_machines_name(visit, server):
    page = visit(PHONE)
    network = Network(page)
    page.add_init_script("window.isCut = true")
    links = [{"address": "", "url": f"http://{host}/#/t/B", "qr": ""} for host in ("127.0.0.2", "kitchen.local")]
    page.route("**/invitation?page=t/*", lambda route: route.fulfill(json={"shared": True, "links": links}))
    new_table(page, server.url, ["Me", "bot:easy"])
    expect(page.get_by_role("alert")).to_contain_text("cannot open the live connection")
    expect(page.get_by_role("link", name="Try kitchen.local")).to_have_attribute("href", links[1]["url"])
    assert_accessible(page)
    network.mend()
    page.wait_for_selector(".held")


@contextmanager
def nginx(folder, port, upstream):
    """The proxy, set up with the very lines that the hosting guide gives."""
    guide = (ROOT / "docs" / "operators" / "hosting.md").read_text(encoding="utf-8")
    location = guide.partition("```nginx\n")[2].partition("```")[0].replace("8051", str(upstream))
    (folder / "nginx.conf").write_text(NGINX.format(port=port, location=location))
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            await_port(process, port)
            yield
        finally:
            process.kill()


def test_everything_works_over_plain_http_behind_nginx_under_a_sub_path(visit, tmp_path):
    port = free_port()
    public = f"http://{PLAIN_HOST}:{port}/comet/"
    host, guest = visit(), visit(PHONE)
    with Served(tmp_path, public_url=public) as served, nginx(tmp_path, port, served.port):
        host.goto(public.rstrip("/"))
        assert host.evaluate("[isSecureContext, navigator.clipboard, navigator.wakeLock]") == [False, None, None]
        host.get_by_role("button", name="Play with family").click()
        link = host.get_by_label("Link", exact=True).input_value()
        assert link == host.url
        assert link.startswith(f"{public}#/t/")
        expect(host.get_by_role("img", name="QR code")).to_be_visible()
        expect(host.locator(".code")).to_have_text(f"{link[-6:-3]} {link[-3:]}")
        button(host, "Copy").click()
        expect(host.get_by_role("status")).to_have_text("Copied.")
        assert_accessible(host)
        sit_down(host, link, "Host")
        guest.goto(link)
        button(guest, "This is me").click()
        expect(guest.get_by_role("alert")).to_have_text("Agree on your other device.")
        served.kill()
        expect(guest.get_by_text("Reconnecting")).to_be_visible()
        served.start()
        for page in (host, guest):
            expect(page.get_by_text("Reconnecting")).to_be_hidden()
        button(host, "Agree").click()
        expect(guest.get_by_text("this device", exact=True)).to_be_visible()
        sit_down(host, link, "Guest")
        guest.get_by_role("button", name="Start").click()
        play_on([host, guest], leads=1)
        (cookie,) = guest.context.cookies()
        assert (cookie["path"], cookie["httpOnly"]) == ("/comet/", True)
    assert cookie["value"] not in (tmp_path / "access.log").read_text() + link
    assert not any(cookie["value"].encode() in file.read_bytes() for file in tmp_path.glob("tables.*"))
