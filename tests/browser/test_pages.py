"""The first page, setting up, and "Your games"."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.browsing import ASKED, PHONE, assert_accessible, button, call, new_table

PREFS, PUZZLES = "comet-preferences-1", "comet-puzzles-1"
ONE, TWO = "0123abcd", "4567cdef"
SOLO = {"rules": {"players": 2}, "seats": [{"name": "Me"}, {"bot": "easy"}], "starter": 0}


def keep(page, key, value):
    page.evaluate("([key, value]) => localStorage.setItem(key, value)", [key, json.dumps(value)])


def kept(page, key):
    return json.loads(page.evaluate("key => localStorage.getItem(key) ?? '{}'", key))


def test_a_refused_set_up_says_why_and_is_not_remembered(visit, server):
    page = visit()
    page.goto(f"{server.url}#/setup")
    target = page.get_by_label("Points to win")
    target.fill("9" * 23)
    assert target.evaluate("box => box.validationMessage") == "Type a whole number from 1 to 10,000."
    page.get_by_label("Short: 100").check()
    page.get_by_label("Name in seat 1").fill(" ")
    button(page, "Deal").click()
    expect(page.locator("#toast")).to_contain_text("name")
    assert kept(page, PREFS) == {}


@pytest.mark.parametrize(
    ("seats", "target"), [([{"name": " "}, {"bot": "easy"}], 50), (SOLO["seats"], 1e23), ([{"name": "Me"}, {}], 50)]
)
def test_play_now_deals_the_game_that_the_rules_describe_whatever_was_remembered(visit, server, seats, target):
    page = visit()
    page.goto(server.url)
    rules = call(page, "welcome", {})["options"]["standard"] | {"players": 2, "target": target}
    keep(page, PREFS, {"name": " ", "setup": {"rules": rules, "seats": seats}})
    page.reload()
    button(page, "Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("First to 200.")
    button(page, "Close").click()
    button(page, "Play now").click()
    expect(page.locator(".bar")).to_contain_text("First to 200")


def test_a_page_that_cannot_be_loaded_says_so_and_can_be_tried_again(visit, server):
    page = visit()
    page.goto(server.url)
    button(page, "Play now").wait_for()
    page.context.set_offline(True)
    page.get_by_role("link", name="Score pad").click()
    expect(page.get_by_role("alert")).to_contain_text("This page could not be loaded")
    button(page, "Try again").click()
    expect(page.locator("#toast")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    button(page, "Try again").click()
    expect(button(page, "Start the pad")).to_be_visible()


def test_games_are_listed_a_page_at_a_time_and_removed(visit, server):
    page = visit(PHONE)
    page.goto(server.url)
    button(page, "Play now").wait_for()
    codes = [call(page, "tables", SOLO)["code"] for _ in range(22)]
    page.goto(f"{server.url}#/games")
    expect(page.locator(".games li")).to_have_count(20)
    button(page, "Remove").first.tap()
    expect(button(page, "Put it back")).to_be_focused()
    button(page, "Show more").tap()
    expect(button(page, "Remove")).to_have_count(21)
    button(page, "Put it back").tap()
    expect(button(page, "Remove")).to_have_count(22)
    button(page, "Remove").first.tap()
    expect(button(page, "Remove")).to_have_count(21)
    page.goto(server.url)
    expect(page.get_by_role("link", name="Continue your game")).to_have_attribute("href", f"#/t/{codes[-2]}")


def test_a_backup_takes_games_puzzles_and_settings_from_a_server_to_either_host(visit, server, host, tmp_path):
    old, new, file = visit(), visit(PHONE), tmp_path / "backup.jsonl"
    new_table(old, server.url, ["Me", "bot:easy"], starter=0)
    old.goto(f"{server.url}#/games")
    keep(old, PUZZLES, {ONE: "solved", TWO: "tried"})
    keep(old, PREFS, {"theme": "dark", "name": "Old", "pace": "headlong"})
    old.reload()
    with old.expect_download() as download:
        button(old, "Save everything").click()
    download.value.save_as(file)

    new.goto(f"{host.url}#/games")
    keep(new, PUZZLES, {TWO: "clean"})
    keep(new, PREFS, {"name": "New"})
    for chosen, outcome in [(__file__, "not a backup"), (file, "1 game was restored"), (file, "not here already")]:
        new.locator("[type=file]").set_input_files(chosen)
        expect(new.get_by_role("dialog")).to_contain_text(outcome)
        expect(new.get_by_role("dialog").get_by_text(outcome)).to_be_in_viewport()
        if "already" in outcome:
            assert_accessible(new)
        button(new, "OK").tap()
    assert kept(new, PUZZLES) == {ONE: "solved", TWO: "clean"}
    assert [kept(new, PREFS).get(name) for name in ("theme", "name", "pace")] == ["dark", "New", None]
    new.get_by_role("link", name="Resume").tap()
    new.wait_for_selector(ASKED)


def test_without_a_network_the_family_shares_the_device(visit, site):
    page = visit(PHONE)
    page.goto(site.url)
    call(page, "games")  # Waits for Python, however busy the machine is.
    page.get_by_role("button", name="Play with family").tap()
    expect(page.get_by_role("dialog").get_by_role("link")).to_have_count(3)
    page.get_by_role("link", name="Share this phone").tap()
    page.get_by_placeholder("Name").first.wait_for()
    expect(page.get_by_role("option", name="On their own phone")).to_have_count(0)
    for number, box in enumerate(page.get_by_placeholder("Name").all()):
        box.fill(f"Cousin {number}")
    button(page, "Deal").tap()
    expect(page.get_by_role("heading", name="Pass the device to Cousin")).to_be_visible()


def test_a_slow_answer_leaves_the_player_on_the_page_that_they_have_gone_to(visit, server):
    page, waiting = visit(), []
    page.goto(server.url)
    page.route("**/api/tables", lambda route: waiting.append(route))
    button(page, "Play now").click()
    page.get_by_role("link", name="Score pad").click()
    expect(page.get_by_role("heading", name="A new pad")).to_be_visible()
    with page.expect_event("requestfinished", lambda request: request.url.endswith("/tables")):
        waiting[0].continue_()
    assert len(call(page, "games")) == 1
    assert page.url.endswith("#/pad")


def test_a_dialog_closes_at_a_press_outside_it_but_not_at_a_drag_that_ends_there(visit, server):
    page = visit()
    page.goto(server.url)
    button(page, "Rules").click()
    page.get_by_role("dialog").get_by_role("paragraph").first.hover()
    page.mouse.down()
    page.mouse.move(5, 5)
    page.mouse.up()
    assert page.get_by_role("dialog").is_visible()
    page.mouse.click(5, 5)
    expect(page.get_by_role("dialog")).to_be_hidden()
