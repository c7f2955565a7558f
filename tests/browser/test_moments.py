"""The first minute, and a win."""

import pytest
from playwright.sync_api import expect

from tests.browser.browsing import (
    ASKED,
    ENDING,
    PHONE,
    assert_accessible,
    button,
    call,
    new_table,
    play_round,
    skip_round,
    take_turn,
)

NOTE_STARS = """window.skies = [];
new MutationObserver(changes => changes.flatMap(change => [...change.addedNodes]).forEach(node => {
    if (node.className !== "sparks") return;
    node.getAnimations({subtree: true}).forEach(animation => animation.pause());
    skies.push(document.querySelector(".ending") ? "win" : "comet");
})).observe(document.body, {childList: true})"""


def is_asked_if_new(page, url):
    page.goto("about:blank")
    page.goto(url)
    expect(button(page, "Play now")).to_be_visible()
    return page.get_by_role("heading", name="New to Comet?").is_visible()


def test_only_a_first_visitor_is_asked_whether_they_are_new(server, visit):
    page = visit(PHONE)
    assert is_asked_if_new(page, server.url)
    expect(page.get_by_role("link", name="Yes, teach me")).to_have_attribute("href", "#/learn")
    button(page, "No").tap()
    expect(page.locator(".newcomer")).to_have_count(0)
    assert not is_asked_if_new(page, server.url)

    page.evaluate("localStorage.clear()")
    page.goto(f"{server.url}#/daily")
    page.reload()
    page.get_by_role("link", name="Home").tap()
    expect(button(page, "Play now")).to_be_visible()
    assert not page.locator(".newcomer").count(), "came by a link"

    page.evaluate("localStorage.clear(), localStorage['comet-preferences-1'] = '{\"sound\": true}'")
    assert not is_asked_if_new(page, server.url), "chose a setting in a release"

    page.evaluate("localStorage.clear()")
    assert is_asked_if_new(page, server.url)
    call(page, "tables", {"rules": {"players": 2}, "seats": [{"name": "North"}, {"bot": "easy"}]})
    assert not is_asked_if_new(page, server.url), "played a release, and chose nothing"


def test_each_tip_comes_once(server, visit):
    page = visit(PHONE)
    new_table(page, server.url, ["North", "bot:easy"], starter=0, autoplay=True)
    expect(page.locator(".tip")).to_contain_text("Tap it again to lead it.")
    assert_accessible(page)
    tips = []
    while page.wait_for_selector(f"{ASKED}, {ENDING}").evaluate("element => element.matches('.dock')"):
        tips += page.locator(".tip").all_inner_texts()
        take_turn(page)
    assert [("Tap" in tip, "Undo" in tip, "grid" in tip).index(True) for tip in tips] == [0, 1, 2]
    new_table(page, server.url, ["North", "bot:easy"], starter=0)
    page.reload()
    page.wait_for_selector(ASKED)
    assert not page.locator(".tip").count()


@pytest.mark.parametrize(("motion", "skies"), [("no-preference", ["comet", "win"]), ("reduce", [])])
def test_a_win_is_celebrated_once_and_its_stars_take_no_press(server, visit, motion, skies):
    page = visit(PHONE, reduced_motion=motion)
    new_table(page, server.url, ["North", *["bot:easy"] * 3], starter=0, autoplay=True)
    page.evaluate(NOTE_STARS)
    play_round(page)
    expect(page.locator(".result-head.won h2")).to_have_text("You win the round!")
    expect(page.locator(".hands-left")).to_be_hidden()
    page.get_by_text("Cards left").tap()
    expect(page.locator(".hands-left")).to_be_visible()
    expect(page.locator(".sparks")).to_have_count(len(skies))
    assert page.evaluate("skies") == skies
    assert_accessible(page)


def test_a_round_without_a_choice_offers_no_challenge(server, visit):
    page = visit()
    new_table(page, server.url, ["North", *["bot:easy"] * 4], starter=3, autoplay=True)
    skip_round(page)
    expect(page.locator(ENDING)).to_contain_text("There was never a choice to make.")
    assert not button(page, "Challenge a friend").count()
    assert not page.locator(".result-head.won").count()


def test_only_a_finished_try_above_par_is_a_victory(server, visit):
    page = visit()
    page.goto(server.url)
    lines = page.evaluate(
        """async pars => {
            const {victory} = await import("./js/duplicate/comparison.js");
            const rounds = par => [{own: {points: 9}, other: par && {points: par}}];
            return pars.map(par => victory({challenger: null, rounds: rounds(par)})?.textContent);
        }""",
        [8, 9, 10, None],
    )
    assert lines == ["You beat par!", None, None, None]
