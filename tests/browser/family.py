"""The two hosts of a family table, and what the people at one do."""

import re
import time

from playwright.sync_api import expect

from tests.browser.browsing import ASKED, DESKTOP, ENDING, button, take_turn

NO_PYTHON = "window.Worker = class { postMessage() {} terminate() {} }"
CUT_OFF = re.compile("Reconnecting|’s phone|the phone that sent|cannot be reached")


class AtServer:
    def __init__(self, served, visit):
        self.served, self.url, self.creator, self.guest = served, served.url, visit, visit

    def link(self, creator):
        return creator.url

    def find(self, guest, link):
        guest.goto(self.url)
        guest.get_by_label("Type its code").fill(f"{link[-6:-3].lower()} {link[-3:]}")
        button(guest, "Join").click()

    def restart(self, creator, guests):
        self.served.kill()
        _expect_cut_off(guests)
        self.served.start()


class OnPhone:
    """The creator's browser is the host. A guest's never gets its Python, and so shows that it needs none."""

    def __init__(self, site, visit):
        self.url, self.creator = site.url, visit

    def guest(self, device=DESKTOP):
        page = self.creator(device)
        page.add_init_script(NO_PYTHON)
        return page

    def link(self, creator):
        return invite(creator)

    def find(self, guest, link):
        guest.goto(self.url)
        guest.get_by_label("Paste its link").fill(f"Come and play: {link}?from=chat")
        button(guest, "Join").click()

    def restart(self, creator, guests):
        creator.reload(wait_until="commit")
        for page in guests:  # They would notice by themselves, but only after some seconds.
            page.evaluate("dispatchEvent(new Event('online'))")
        _expect_cut_off(guests)


def _expect_cut_off(pages):
    for page in pages:
        expect(page.get_by_text(CUT_OFF)).to_be_visible()


def invite(host):
    """The link to the table that a phone shows."""
    link = host.get_by_label("Link", exact=True)
    if host.wait_for_selector(".lobby, .felt").evaluate("element => element.matches('.lobby')"):
        return link.input_value()
    button(host, "Players and invitations").click()
    button(host, "Invite phones").click()
    address = link.input_value()
    button(host, "Close").click()
    return address


def sit_down(page, link, name):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    button(page, "Sit down").click()
    expect(page.get_by_text("this device", exact=True)).to_be_visible()


def play_on(pages, leads=99):
    """Everyone leads when asked, until the round is over or so many leads have been made."""
    deadline = time.monotonic() + 90
    while leads and not pages[0].locator(ENDING).count():
        assert time.monotonic() < deadline
        for page in pages:
            if leads and page.locator(ASKED).count():
                take_turn(page)
                leads -= 1
        pages[0].wait_for_timeout(30)
