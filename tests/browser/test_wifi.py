"""Inviting a phone that really is at another address, by the QR code on the computer's screen."""

import io
import subprocess
import sys
from contextlib import closing

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import Error, expect

from tests.browser.browsing import DELIBERATE, DESKTOP, PHONE, button
from tests.browser.wifi import COMPUTER, home_network

LOCAL, ON_WIFI = "http://localhost:8051/", f"http://{COMPUTER}:8051/"


@pytest.fixture(scope="module")
def home(browser, tmp_path_factory):
    """The two machines' browsers, and the computer itself."""
    folder = tmp_path_factory.mktemp("browsers")
    with (
        home_network() as (computer, phone),
        closing(computer.browser(browser.browser_type, folder)) as on_computer,
        closing(phone.browser(browser.browser_type, folder)) as on_phone,
    ):
        yield computer, on_computer, on_phone


@pytest.fixture
def screens(home, tmp_path):
    """A page on the computer, where Comet has been started in the usual way, and one on the phone."""
    computer, *browsers = home
    serve = computer.command(sys.executable, "-m", "comet_cards", "serve", "--data-dir", tmp_path)
    pages = [browser.new_page(**device) for browser, device in zip(browsers, (DESKTOP, PHONE), strict=True)]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert LOCAL in server.stdout.readline()
            for page in pages:
                page.add_init_script(DELIBERATE)
            yield pages
        finally:
            for page in pages:
                page.close()
            server.terminate()


def invite_and_scan(host, phone):
    with closing(phone.context.browser.new_page()) as early, pytest.raises(Error, match="CONNECTION_REFUSED"):
        early.goto(ON_WIFI)
    button(host, "Invite phones").click()
    host.get_by_role("img", name="QR code").evaluate("image => image.decode()")
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(host.screenshot())))
    assert code.text == host.url.replace(LOCAL, ON_WIFI)
    phone.goto(code.text)


def expect_kept_awake(phone):
    """Over plain HTTP, only a video that is playing can do that."""
    assert phone.evaluate("[isSecureContext, navigator.wakeLock]") == [False, None]
    expect(phone.locator("video")).to_have_js_property("videoWidth", 2)
    expect(phone.locator("video")).to_have_js_property("paused", False)
    expect(phone.locator("video")).to_be_in_viewport()


def test_a_phone_scans_a_tables_code_and_is_dealt_in(screens):
    host, phone = screens
    host.goto(LOCAL)
    host.get_by_role("button", name="Play with family").click()
    invite_and_scan(host, phone)
    phone.get_by_label("Your name").fill("Phone")
    button(phone, "Sit down").click()
    expect(host.locator(".seat-list")).to_contain_text("Phone")
    phone.get_by_role("button", name="Start").click()
    phone.wait_for_selector(".held")
    expect(host.locator(".seats .plate")).to_have_count(4)
    expect_kept_awake(phone)
    phone.get_by_role("link", name="Home").click()
    expect(phone.locator("video")).to_have_count(0)


def test_a_phone_scans_a_pads_code_and_follows_the_score(screens):
    host, phone = screens
    host.goto(f"{LOCAL}#/pad")
    host.get_by_role("radio", name="2", exact=True).check()
    for seat, name in enumerate(["North", "East"], start=1):
        host.get_by_label(f"Name of player {seat}").fill(name)
    button(host, "Start the pad").click()
    button(host, "Share").click()
    invite_and_scan(host, phone)
    expect(phone.locator(".standings strong")).to_have_text(["0", "0"])
    for name in ("Close", "North", "king of hearts", "Save round"):
        button(host, name).click()
    expect(phone.locator(".standings strong")).to_have_text(["13", "0"])
    expect_kept_awake(phone)
