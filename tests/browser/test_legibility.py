"""The board can be read on small screens, with long names, and under a browser's own colours."""

import io

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

from tests.browser.browsing import ASKED, PHONE, new_table, take_turn

FAMILY = ["Grandma Rose", "Grandpa Joe", "Christopher", "Christina", "W" * 32]
SIZES = [(360, 640), (320, 568), (640, 360), (1000, 700)]
CUT_NAMES = """names => names.filter(name => {
    const text = document.createRange(), plate = name.closest(".plate").getBoundingClientRect();
    text.selectNodeContents(name);
    const { left, right } = text.getBoundingClientRect(), words = name.textContent.split(" ");
    const broken = words[0].length < 12 && new Set([...text.getClientRects()].map(line => line.y)).size > words.length;
    return broken || left < Math.max(0, plate.left) || right > Math.min(innerWidth, plate.right);
}).map(name => name.textContent)"""


def test_every_name_is_shown_whole(visit, server):
    page = visit(PHONE)
    new_table(page, server.url, FAMILY)
    expect(page.locator(".plate .name")).to_have_text(FAMILY)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        assert page.locator(".plate .name").evaluate_all(CUT_NAMES) == []

    page.set_viewport_size(PHONE["viewport"])
    page.goto(f"{server.url}#/setup")
    assert page.get_by_label("Name in seat 1").bounding_box()["width"] > 200


def test_the_largest_hand_fits_the_smallest_phone(visit, server):
    page = visit(PHONE | {"viewport": {"width": 320, "height": 568}})
    new_table(page, server.url, ["Me", "bot:easy"], starter=0)
    page.wait_for_selector(ASKED)
    expect(page.locator(".held").nth(25)).to_be_in_viewport(ratio=0.99)


@pytest.mark.painted
def test_the_browsers_own_colours_leave_the_cards_alone(visit, server):
    page = visit()
    page.add_init_script("""localStorage["comet-preferences-1"] = '{"theme": "light"}'""")
    new_table(page, server.url, ["Me", "bot:easy"], starter=0, pace="tap")
    take_turn(page)

    def colour(selector):
        return ImageStat.Stat(Image.open(io.BytesIO(page.locator(selector).screenshot()))).mean

    grid, card = "aside .played", ".laid .card"
    usual = {part: pytest.approx(colour(part), abs=6) for part in (grid, card)}
    page.emulate_media(forced_colors="active")
    assert usual[grid] == colour(grid)
    page.emulate_media(forced_colors="none")
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert usual[card] == colour(card)  # On a light system, Chromium lets no page decline.
    page.emulate_media(color_scheme="dark")
    assert usual[grid] == colour(grid)
