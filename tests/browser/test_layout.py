"""One sweep of the layout checks in `layout.js`, and of axe, over screens, text sizes and languages."""

import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from comet_cards import locales
from tests.browser.browsing import ASKED, LEGAL, PHONE, assert_accessible, button, hand, new_table, take_turn
from tests.browser.tour import tour

CHECKS = Path(__file__).with_name("layout.js").read_text(encoding="utf-8")
LONGEST_LANGUAGE, OTHER_LANGUAGES = "de", ["fr", "es", "en"]
UPRIGHT, SMALLEST, SIDEWAYS, DESKTOP = (360, 640), (320, 568), (640, 360), (1280, 800)
# A view is a screen and a text size, in percent.
PHONE_VIEWS = [(UPRIGHT, 200), (UPRIGHT, 100)]
PAGE_VIEWS = [(DESKTOP, 200), *PHONE_VIEWS]
TABLE_VIEWS = [
    *((screen, 100) for screen in [SMALLEST, (768, 1024), (1000, 700), (1024, 768), (1280, 650), (1920, 1080)]),
    *((screen, text) for screen in [SIDEWAYS, (390, 844), DESKTOP] for text in (100, 200)),
    (UPRIGHT, 130),
    (UPRIGHT, 160),
    *PHONE_VIEWS,
]
BESIDE_A_LEDGER = {"hint", "end of the match", "review of a round"}
FAMILY = ["Grandma Rose", "Grandpa Joe", "Christopher", "Christina", "W" * 32]
HOUSE_RULES = {"sequences": 2, "stock": 11, "runs": True, "comet_points": 36, "first_lead": "cut"}


class Sweep:
    """Resizes and rescales one page, and keeps each fault with the views in which it was seen."""

    def __init__(self, page):
        self.page, self.faults = page, {}

    def look(self, place, views, roomy=False):
        """A `roomy` table needs no scrolling at the usual text size."""
        for (width, height), text in views:
            if self.page.viewport_size != (size := {"width": width, "height": height}):
                self.page.set_viewport_size(size)
            self.page.evaluate("text => document.documentElement.style.fontSize = `${text}%`", text)
            fits = roomy and text == 100 and (width, height) != SMALLEST
            for fault in self.page.evaluate(CHECKS, {"roomy": fits}):
                self.faults.setdefault(f"{place}: {fault}", []).append(f"{width}x{height} at {text}%")

    def speak(self, language):
        self.page.evaluate("async tag => (await import('./js/lib/language.js')).changeLanguage(tag)", language)
        self.page.wait_for_function("!document.querySelector('.banner[data-key=offline]')")

    def in_each_language(self, place, roomy=False):
        """Every view in the longest language, and the phone's in the others, of which English is the last."""
        for language in [LONGEST_LANGUAGE, *OTHER_LANGUAGES]:
            self.speak(language)
            self.look(f"{place} in {language}", TABLE_VIEWS if language == LONGEST_LANGUAGE else PHONE_VIEWS, roomy)
        self.look(place, [(UPRIGHT, 200)])
        assert_accessible(self.page)


@pytest.fixture
def sweep(visit, server):
    sweep = Sweep(visit(PHONE, locale=LONGEST_LANGUAGE))
    sweep.page.goto(server.url)
    return sweep


def assert_faultless(sweep):
    assert not sweep.faults, "\n".join(f"{fault} ({', '.join(views)})" for fault, views in sweep.faults.items())


def test_every_page_and_dialog(sweep, server):
    page = sweep.page
    for stop in tour(page, server.url, locales.catalogue(LONGEST_LANGUAGE)):
        sweep.look(stop, PAGE_VIEWS if stop in BESIDE_A_LEDGER else PHONE_VIEWS)
    for language in OTHER_LANGUAGES:
        sweep.speak(language)
        for address in ("pad", "", "setup"):
            page.evaluate(
                "address => { document.querySelector('h1')?.remove(); location.hash = address }", f"#/{address}"
            )
            page.wait_for_selector("h1")
            sweep.look(f"{address or 'home'} in {language}", PHONE_VIEWS)
    assert page.get_by_label("Name in seat 1").bounding_box()["width"] > 200
    assert_faultless(sweep)


def test_the_largest_hand(sweep, server, visit):
    page = sweep.page
    code = new_table(page, server.url, ["Me", "bot:easy"], starter=0)
    page.wait_for_selector(ASKED)
    assert len(hand(page)) == 26
    sweep.in_each_language("26 cards", roomy=True)
    button(page, "Hint").tap()
    page.wait_for_selector(".tag", timeout=200_000)
    page.locator(LEGAL).nth(9).tap(position={"x": 9, "y": 9})
    sweep.look("a tag and a raised card", [(SIDEWAYS, 100), (DESKTOP, 100), *PHONE_VIEWS])
    usual = page.locator(".held").first.bounding_box()["width"]
    button(page, "Settings").tap()
    page.get_by_role("switch", name="Large cards").tap()
    page.keyboard.press("Escape")
    sweep.look("large cards", [(DESKTOP, 100), *PHONE_VIEWS])
    assert page.locator(".held").first.bounding_box()["width"] > 1.25 * usual
    page.evaluate("async () => (await import('./js/lib/prefs.js')).remember({largeCards: false})")
    visit().goto(f"{server.url}#/t/{code}")
    page.wait_for_selector(".banner")
    sweep.look("a banner", [(SMALLEST, 100), *PHONE_VIEWS])
    assert_faultless(sweep)


def test_a_suit_that_fits_a_row_is_not_parted(sweep):
    deck = [f"{rank}{suit}" for suit in "CDSH" for rank in [*"AJQK", *range(2, 11)]]
    chance = random.Random(1)
    hands = [chance.sample(deck, size) for size in range(1, 27) for _ in range(10)]
    rows = sweep.page.evaluate(
        """async hands => {
            const [{layOut}, {arranged}] =
                await Promise.all([import("./js/board/hand-layout.js"), import("./js/cards/names.js")]);
            return hands.map(arranged).map(cards => layOut(cards, [], {width: 348, height: 262, card: 62, tag: 15})
                .styles.map((style, at) => [cards[at], style["--y"]]));
        }""",
        hands,
    )
    for cards, placed in zip(hands, rows, strict=True):
        assert sorted(card for card, _ in placed) == sorted(cards)
        for suit in "CDSH":
            tops = [top for card, top in placed if card.endswith(suit) and card != "9D"]
            assert len(tops) > 7 or len(set(tops)) <= 1, placed


def test_five_seats_with_every_house_rule(sweep, server):
    page = sweep.page
    new_table(page, server.url, ["Me", *["bot:easy"] * 4], HOUSE_RULES, starter=0, pace="tap")
    take_turn(page)
    while page.locator(".seats .bubble").count() < 3:
        turns = page.locator(".log li").count()
        page.locator(f"[data-key=go][aria-disabled=false], {ASKED} ~ .hand {LEGAL}").first.press("Enter")
        expect(page.locator(".log li")).not_to_have_count(turns)
    sweep.in_each_language("five seats")
    assert_faultless(sweep)


def test_long_names_on_a_shared_device(sweep, server):
    new_table(sweep.page, server.url, FAMILY, starter=0)
    expect(sweep.page.locator(".plate .name")).to_have_text(FAMILY)
    sweep.look("the cover", PAGE_VIEWS)
    button(sweep.page, locales.catalogue(LONGEST_LANGUAGE).gettext("Start without looking")).tap()
    sweep.page.locator(".cover .primary").tap()
    sweep.page.wait_for_selector(ASKED)
    sweep.look("long names", TABLE_VIEWS)
    assert_accessible(sweep.page)
    assert_faultless(sweep)
