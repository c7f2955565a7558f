"""The second half of a double press does nothing, and a deliberate player is not slowed."""

import time

import pytest
from playwright.sync_api import expect

from comet_cards import Rules
from comet_cards.records.writing import record_text
from tests.browser.browsing import ASKED, DESKTOP, ENDING, PHONE, button, hand, new_table, skip_round
from tests.browser.test_pad import new_pad
from tests.helpers import played_match

WAYS = pytest.mark.parametrize("way", ["mouse", "touch", "key"])
SLOW_DOUBLE = 0.425


class Finger:
    """Presses that carry their own times, so that a busy machine cannot stretch the gap between them."""

    def __init__(self, page, way):
        self.page, self.way, self.send = page, way, page.context.new_cdp_session(page).send
        page.evaluate("void (document.onclick = () => void window.clicks++)")

    def press(self, control):
        """A press that has nothing to do with any before it."""
        self.page.keyboard.press("Shift")
        self.page.evaluate("Object.assign(window, { hurried: true, clicks: 0 })")
        self.aim(control)
        self.time = time.time()
        self.again(0)

    def aim(self, control):
        if self.way == "key":
            control.focus()
        else:
            control.hover(position={"x": 16, "y": 20})
            box = control.bounding_box()
            self.spot = {"x": box["x"] + 16, "y": box["y"] + 20}

    def again(self, after, **key):
        self.time += after
        if self.way == "mouse":
            method, kinds = "Mouse", ("mousePressed", "mouseReleased")
            fields = [{**self.spot, "button": "left", "clickCount": 1}] * 2
        elif self.way == "touch":
            method, kinds = "Touch", ("touchStart", "touchEnd")
            fields = [{"touchPoints": [self.spot]}, {"touchPoints": []}]
        else:
            method, kinds = "Key", ("keyDown", "keyUp")
            fields = [{"key": "Enter", "text": "\r", "windowsVirtualKeyCode": 13, **key}] * 2
        for kind, more in zip(kinds, fields, strict=True):
            self.send(f"Input.dispatch{method}Event", {"type": kind, "timestamp": self.time, **more})

    def counted(self):
        """How many of the presses reached the page."""
        return self.page.evaluate("new Promise(requestAnimationFrame).then(() => (window.hurried = false, clicks))")


def device(way):
    return PHONE if way == "touch" else DESKTOP


def held(page, card):
    return page.locator(f'.held[data-card="{card}"]')


@WAYS
def test_a_king_leads_only_itself_and_undo_goes_back_once(visit, server, way):
    page = visit(device(way))
    new_table(page, server.url, ["Me", "bot:easy"], starter=0)
    page.wait_for_selector(ASKED)
    finger, dealt = Finger(page, way), hand(page)
    first, second = [card for card in dealt if card[0] == "K"][:2]
    for king in (first, second):
        finger.press(held(page, king))
        if way == "touch":
            finger.again(0.15)  # The first tap only picks a lead up, and the second is not held back.
        held(page, king).wait_for(state="detached")
        page.wait_for_selector(ASKED)
        finger.again(SLOW_DOUBLE)
        assert finger.counted() == (2 if way == "touch" else 1)
    assert len(hand(page)) == len(dealt) - 2

    finger.press(button(page, "Undo"))
    held(page, second).wait_for()
    finger.again(SLOW_DOUBLE)
    assert finger.counted() == 1
    assert first not in hand(page)
    page.evaluate("window.hurried = true")
    finger.again(0.1)
    held(page, first).wait_for()


@pytest.mark.parametrize(("way", "rounds", "label"), [("key", 2, "Next round"), ("mouse", 1, "Play again")])
def test_a_new_deal_takes_no_press_meant_for_the_result(visit, server, way, rounds, label):
    page = visit(PHONE | {"has_touch": False})
    new_table(page, server.url, ["Me", *["bot:easy"] * 4], {"rounds": rounds}, autoplay=True)
    skip_round(page)
    expect(button(page, label)).to_be_enabled()
    finger = Finger(page, way)
    finger.press(button(page, label))
    page.wait_for_selector(ENDING, state="detached")
    finger.again(SLOW_DOUBLE)
    assert finger.counted() == 1


def test_a_lead_on_a_shared_device_does_not_call_the_comet(visit, server):
    page = visit()
    new_table(page, server.url, ["North", "East"], starter=0, pace="tap")
    button(page, "Start without looking").click()
    button(page, "Show North’s cards").click()
    finger = Finger(page, "mouse")
    finger.press(page.locator(".held").nth(13))
    button(page, "Comet!").wait_for()
    finger.again(SLOW_DOUBLE)
    assert finger.counted() == 1


def test_try_again_does_not_ask_for_the_hint_and_a_held_key_presses_once(visit, server):
    page = visit()
    page.goto(f"{server.url}#/puzzles/1")
    for way in ("mouse", "key"):
        held(page, "AH").press("Enter")
        button(page, "Try again").wait_for(timeout=120_000)
        finger = Finger(page, way)
        finger.press(button(page, "Try again"))
        button(page, "Hint").wait_for()
        finger.again(SLOW_DOUBLE)
        if way == "key":
            finger.again(5, autoRepeat=True)
        assert finger.counted() == 1


def test_skip_presses_nothing_that_takes_its_place(visit, server):
    page = visit()
    page.clock.install()
    page.goto(f"{server.url}#/puzzles/1")
    held(page, "AH").wait_for()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)
    held(page, "AH").press("Enter")
    button(page, "Skip").wait_for(timeout=120_000)
    finger = Finger(page, "key")
    finger.press(button(page, "Skip"))
    button(page, "Skip").wait_for(state="detached")
    finger.again(SLOW_DOUBLE)
    page.clock.resume()
    assert finger.counted() == 1


def test_a_slow_answer_makes_one_table(visit, server):
    page, waiting = visit(), []
    page.goto(f"{server.url}#/review")
    record = record_text(played_match(Rules(players=3, rounds=1), seed=2)).encode()
    page.locator("[type=file]").set_input_files({"name": "a.json", "mimeType": "application/json", "buffer": record})
    finger = Finger(page, "mouse")
    page.get_by_role("link", name="Replay", exact=True).click()
    page.route("**/practi*", lambda route: waiting.append(route))
    finger.press(button(page, "Go on from here"))
    finger.again(2)
    expect(button(page, "Go on from here")).to_have_attribute("aria-busy", "true")
    assert (finger.counted(), len(waiting)) == (2, 1)


def test_neighbouring_cards_on_the_pad_may_be_tapped_as_fast_as_anyone_can(visit, server):
    page = visit(PHONE)
    new_pad(page, server.url)
    finger = Finger(page, "touch")
    finger.press(page.locator(".pick-player button").first)
    page.locator(".picker").wait_for()
    finger.again(SLOW_DOUBLE)
    assert finger.counted() == 1

    finger.press(button(page, "2 of clubs"))
    finger.spot["x"] -= 24
    finger.again(0.1)
    expect(page.locator('.pick[aria-pressed="true"]')).to_have_count(2)
