"""One person against bots, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from comet_cards import load_record
from comet_cards.locales import catalogue
from tests.browser.browsing import (
    ASKED,
    ENDING,
    LEGAL,
    PHONE,
    SIDEWAYS,
    assert_accessible,
    button,
    call,
    hand,
    new_table,
    play_round,
    position,
    skip_round,
    take_turn,
)
from tests.browser.served import Served


def test_one_click_deals_a_game_and_the_first_load_is_under_200_kb(visit, host):
    page = visit()
    page.goto(host.url)
    expect(button(page, "Play now")).to_be_visible()
    loaded = page.evaluate("performance.getEntries().map(entry => entry.decodedBodySize ?? 0)")
    assert 20_000 < sum(loaded) < 200_000
    assert_accessible(page)
    button(page, "Play now").evaluate("button => [button.click(), button.click()]")
    page.wait_for_selector(ASKED)
    assert len(call(page, "games")) == 1
    assert (page.locator(".plate").count(), page.locator(".log li").count()) == (3, 0)  # A new player leads.
    assert page.evaluate("performance.getEntriesByType('resource').every(entry => entry.name.startsWith(origin))")
    assert_accessible(page)
    for dialog in ("Rules", "Settings", *["Players and invitations"] * isinstance(host, Served)):
        button(page, dialog).click()
        expect(page.get_by_role("dialog")).to_be_visible()
        assert_accessible(page)
        page.keyboard.press("Escape")


def test_a_standard_match_is_played_to_its_end_listed_and_downloaded(visit, server):
    page = visit(color_scheme="dark")
    new_table(page, server.url, ["Zoë", "bot:easy", "bot:medium"], {"target": 40}, autoplay=True)
    skip_round(page)
    while not button(page, "Play again").count():
        button(page, "Next round").click()
        page.wait_for_selector(ENDING, state="detached")
        skip_round(page)
    assert_accessible(page)
    expect(page.locator(".chart polyline")).to_have_count(3)
    totals = sorted(map(int, page.locator(".ending .standings strong").all_inner_texts()))
    button(page, "Play again").click()
    page.wait_for_selector(ASKED)

    page.goto(f"{server.url}#/games")
    expect(page.get_by_role("link", name="Resume")).to_have_count(1)
    assert_accessible(page)
    with page.expect_download() as download:
        button(page, "Record").click()
    match = load_record(download.value.path())
    assert (sorted(match.totals), len(match.winners)) == (totals, 1)
    assert "seed" not in download.value.path().read_text(encoding="utf-8")


def test_a_match_under_every_variation_is_set_up_played_and_remembered(visit, host):
    page = visit(PHONE)
    page.goto(f"{host.url}#/setup")
    page.get_by_label("5", exact=True).check()
    page.get_by_label("After so many rounds").check()
    page.get_by_label("Rounds", exact=True).fill("1")
    page.get_by_label("Who starts").select_option("0")
    for switch in page.get_by_role("switch").all():
        switch.check()
    assert_accessible(page)
    button(page, "Deal").click()
    button(page, "Play forced cards for me").click()
    expect(page.get_by_role("img", name="Stock: 11 cards")).to_be_visible()
    take_turn(page)
    take_turn(page)
    assert_accessible(page)
    button(page, "Rules").click()
    for words in ("Comet 36", "Two piles", "draws the top card", "your turn again", "A new cut", "Only the latest"):
        expect(page.get_by_role("dialog")).to_contain_text(words)
    button(page, "Close").click()
    play_round(page)
    expect(page.get_by_text("Match over")).to_be_visible()
    chart, totals = (page.locator(f".ending .{part}").bounding_box() for part in ("chart", "standings"))
    assert totals["y"] + totals["height"] <= chart["y"]
    assert page.locator(".played").count() == 0
    assert page.locator(".log .log-played").count() == 1

    page.goto(f"{host.url}#/setup")
    page.reload()
    expect(page.get_by_role("switch", checked=True)).to_have_count(6)


def test_a_reload_and_a_restart_return_to_the_same_game(visit, tmp_path):
    page = visit()
    with Served(tmp_path) as served:
        new_table(page, served.url, ["Me", "bot:easy", "bot:easy"])
        for _ in range(3):
            take_turn(page)
        page.wait_for_selector(ASKED)
        before = position(page)
        page.reload()
        page.wait_for_selector(ASKED)
        assert position(page) == before
        served.kill()
        expect(page.get_by_text("Reconnecting")).to_be_visible()
        served.start()
        expect(page.get_by_text("Reconnecting")).to_be_hidden()
        assert position(page) == before
        button(page, "Skip").click()
        expect(page.get_by_text(re.compile(r"cards? went by\. Yours: "))).to_be_visible()
        page.goto(served.url)
        page.get_by_role("link", name="Continue your game").click()
        page.wait_for_selector(".held")


def test_a_round_is_played_by_keyboard_alone_and_is_announced_in_under_130_words(visit, server):
    page = visit()
    new_table(page, server.url, ["Me", "bot:easy", "bot:easy"], starter=0)
    page.wait_for_selector(ASKED)
    page.evaluate(
        """() => new MutationObserver(changes => (window.said ??= []).push(
            ...changes.flatMap(change => [...change.addedNodes].map(node => node.textContent))
        )).observe(announcer, {childList: true})"""
    )
    while not page.evaluate("document.activeElement.matches('.held')"):
        page.keyboard.press("Tab")
    expect(page.locator(":focus")).to_have_accessible_name("ace of clubs")
    play_round(page, keyboard=True)
    expect(button(page, "Next round")).to_be_focused()
    expect(button(page, "Next round")).to_be_enabled()
    said = " ".join(page.evaluate("said"))
    assert 20 < len(said.split()) < 130
    assert re.search(r"clubs, ace to \w+\.", said)
    assert not re.search("passes|[♣♦♥♠]", said)
    page.keyboard.press("Enter")
    expect(page.locator(".held:focus")).to_have_count(1)
    expect(button(page, "Play forced cards for me")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize(("stored", "autoplay"), [("{}", True), ('{"autoplay":false}', False)])
def test_after_a_round_forced_cards_play_themselves_and_say_so_unless_refused(visit, server, stored, autoplay):
    page = visit()
    page.add_init_script(f"localStorage['comet-preferences-1'] ??= '{stored}'")
    new_table(page, server.url, ["Me", "bot:easy"], starter=0, pace="fast")
    skip_round(page)
    page.evaluate("location.hash = '#/settle'")
    page.wait_for_selector(".felt", state="detached")
    page.go_back()
    button(page, "Next round").click()
    page.wait_for_selector(ASKED)
    expect(button(page, "Play forced cards for me")).to_have_attribute("aria-pressed", str(autoplay).lower())
    expect(page.get_by_text("Forced cards now play themselves")).to_have_count(int(autoplay))
    kept = page.evaluate("""JSON.parse(localStorage["comet-preferences-1"])""")
    assert (kept["finishedRound"], kept["autoplay"]) == (True, autoplay)


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_a_first_tap_shows_a_lead_and_a_second_plays_it(visit, server, device):
    page = visit(device)
    new_table(page, server.url, ["Me", "bot:easy"], starter=0)
    page.wait_for_selector(ASKED)
    first = page.locator(".held").first
    first.tap(position={"x": 20, "y": 20})
    expect(page.locator(".preview")).to_contain_text("Tap again")
    assert len(hand(page)) == 26
    assert_accessible(page)
    first.tap(position={"x": 20, "y": 20})
    expect(page.locator(".held")).to_have_count(25)


def test_pointing_shows_a_run_a_wrong_card_says_why_and_a_hint_can_be_undone(visit, host):
    page = visit()
    new_table(page, host.url, ["Me", "bot:easy", "bot:easy"], starter=0)
    page.wait_for_selector(ASKED)
    dealt = hand(page)
    page.locator(".held").first.hover(position={"x": 10, "y": 30})
    expect(page.locator(".preview")).to_contain_text("Runs to the K♣")
    button(page, "Hint").click()
    expect(page.locator(".advice")).to_contain_text("Play this one", timeout=120_000)
    expect(page.locator("#announcer p").first).to_contain_text("Play the ")
    expect(page.locator(".advice li").first).to_be_hidden()
    page.locator(".advice summary").click()
    expect(page.get_by_role("listitem").filter(has_text="% win").first).to_be_visible()
    assert_accessible(page)
    take_turn(page)
    page.wait_for_selector(ASKED)
    assert page.locator(LEGAL).count() < len(dealt) - 1
    page.locator('.held[aria-disabled="true"]').first.click(force=True, position={"x": 10, "y": 30})
    expect(page.get_by_role("status")).to_contain_text("must")
    button(page, "Undo").click()
    expect(page.locator(".held")).to_have_count(len(dealt))


def test_a_change_of_language_in_mid_round_redraws_the_table_and_the_earlier_lines_of_the_log(visit, server):
    page, english = visit(), visit()
    new_table(page, server.url, ["Me", "bot:easy"], starter=0, pace="tap")
    take_turn(page)
    english.goto(page.url)
    before = hand(page)
    button(page, "Settings").click()
    page.get_by_label("Language").select_option("fr")
    french = catalogue("fr").gettext
    expect(page.locator(".log li")).to_have_text(["Vous entamez l’A♣."])
    expect(page.locator(".prompt")).to_have_text(french("{name}’s turn").format(name="Vega"))
    expect(page.locator("main")).not_to_contain_text(re.compile("You lead|Vega’s turn|Totals"))
    expect(english.locator(".log li")).to_have_text(["Me leads the A♣."])
    assert hand(page) == before


def test_practice_is_called_practice_wins_no_match_and_is_tried_again_from_the_same_cards(visit, server):
    page = visit()
    new_table(page, server.url, ["Me", "bot:easy"], {"rounds": 1}, starter=0, autoplay=True, pace="fast")
    page.wait_for_selector(ASKED)
    dealt = hand(page)
    skip_round(page)
    practice = call(page, f"reviews/{call(page, 'games')[0]['id']}/rounds/1/seats/0/practice", {"after_moves": 0})
    page.goto(f"{server.url}#/t/{practice['code']}")
    expect(page.get_by_role("heading", level=1)).to_have_text("Practice")
    button(page, "Play forced cards for me").click()
    skip_round(page)
    expect(page.locator(ENDING)).not_to_contain_text(re.compile("match|Play again", re.IGNORECASE))
    button(page, "Try again").click()
    page.wait_for_selector(ASKED)
    assert (hand(page), page.get_by_role("heading", level=1).inner_text()) == (dealt, "Practice")


def test_the_theme_and_the_four_colour_pack_are_remembered(visit, server):
    page = visit()
    new_table(page, server.url, ["Me", "bot:easy"], starter=0, pace="tap")
    button(page, "Settings").click()
    page.get_by_label("Dark").check()
    page.get_by_role("switch", name="Four-colour pack").check()
    page.get_by_role("switch", name="Sound").check()
    page.reload()
    take_turn(page)
    colours = page.locator(".held .card:not(.comet)").evaluate_all("all => all.map(e => getComputedStyle(e).color)")
    assert (len(set(colours)), page.locator("html").get_attribute("data-theme")) == (4, "dark")
    expect(page.locator(".prompt")).to_have_text("Vega’s turn")
    assert_accessible(page)
    button(page, "Next").click()
    page.wait_for_selector(ASKED)


@pytest.mark.parametrize(("motion", "travels"), [("no-preference", True), ("reduce", False)])
def test_a_card_travels_to_the_pile_unless_motion_is_reduced(visit, server, motion, travels):
    page = visit(reduced_motion=motion)
    page.add_init_script(
        """const animate = Element.prototype.animate;
        Element.prototype.animate = function (...how) {
            window.travelled ||= this.matches(".laid .card");
            return animate.apply(this, how);
        };"""
    )
    new_table(page, server.url, ["Me", "bot:easy"], starter=0, pace="tap")
    take_turn(page)
    assert page.evaluate("Boolean(window.travelled)") == travels
