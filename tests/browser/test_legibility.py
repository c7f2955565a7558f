"""The board can be read under a browser's own colours."""

import io

import pytest
from PIL import Image, ImageStat

from tests.browser.browsing import new_table, take_turn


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
