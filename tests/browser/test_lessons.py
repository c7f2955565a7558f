"""The guided round, the lessons and the puzzles, in the real browser and at their routes."""

import json
import re
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from comet_cards.coach.puzzles import all_puzzles
from tests.browser.browsing import ASKED, PHONE, assert_accessible, button, hand

PROGRESS = Path(__file__).parent / "samples" / "puzzle-progress-v1.json"


def open_lesson(page, address, **stored):
    stored["comet-preferences-1"] = json.dumps({"pace": "fast"})
    page.add_init_script(f"for (const [key, text] of Object.entries({json.dumps(stored)})) localStorage[key] ??= text")
    page.goto(address)


def card(page, notation):
    page.wait_for_selector(ASKED)
    return page.locator(f'.held[data-card="{notation}"]')


def words(page):
    return page.locator(".coaching h2")


def test_a_newcomer_taps_through_the_guided_round_and_starts_a_match(server, visit):
    page = visit(PHONE)
    open_lesson(page, server.url)
    page.get_by_role("link", name="Learn to play").tap()
    page.get_by_role("link", name="Play the guided round").tap()
    button(page, "Go on").tap()

    def tap(title, notation):
        expect(words(page)).to_have_text(title)
        card(page, notation).tap(position={"x": 15, "y": 25}, force=True)

    tap("Lead", "QS")
    expect(page.locator("#toast")).to_have_text("In a real round you may lead any card. This time, lead the 8♥.")
    expect(page.locator("#toast [translate=no]")).to_have_text(["8♥"])
    assert len(hand(page)) == 6
    tap("Lead", "8H")
    tap("Follow", "10H")
    button(page, "Pass").tap()
    expect(words(page)).to_have_text("Blocked")
    expect(page.locator("#announcer")).to_contain_text("Whoever laid the last card leads again.")
    assert_accessible(page)
    button(page, "Go on").tap()
    for title, notation in (("Win the lead back", "7D"), ("Your lead again", "2C"), ("The Comet", "9D")):
        tap(title, notation)
    expect(words(page)).to_have_text("Go out")
    page.evaluate(  # A second tap on the last card lands on the result.
        """new MutationObserver((_, watcher) => {
            const play = document.querySelector(".ending .primary");
            if (play) watcher.disconnect(), play.click();
        }).observe(document, {childList: true, subtree: true})"""
    )
    card(page, "QS").press("Enter")

    expect(page.locator(".ending").get_by_role("heading", name="You go out: 33 points")).to_be_visible()
    expect(page.locator(".hands-left")).to_contain_text("5 + 4 + 13 = 22")
    assert_accessible(page)
    expect(page.get_by_role("link", name="First lesson")).to_have_attribute("href", "#/lessons/follow-the-run")
    button(page, "Play now").tap()
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()

    page.goto(f"{server.url}#/lessons")
    expect(page.locator(".intro .button")).to_have_text("Next lesson")
    assert_accessible(page)
    page.get_by_role("link", name="Guided round").tap()
    button(page, "Skip and play").tap()
    expect(page).to_have_url(re.compile("#/t/"))


def test_a_wrong_move_is_refuted_and_the_right_one_is_remembered(host, visit):
    page = visit(color_scheme="dark")
    open_lesson(page, f"{host.url}#/puzzles")
    page.get_by_role("region", name="Keep the lead to the end").get_by_role("link", name="Easy 0 of 41").press("Enter")
    expect(page.locator(".open-hand .chip")).to_have_count(2)
    assert hand(page) == ["AC", "3C", "AH"]
    assert_accessible(page)

    card(page, "AH").press("Enter")
    expect(words(page)).to_have_text("The A♥ loses", timeout=120_000)
    expect(page.locator(".story")).to_have_text("North goes out and scores 4 points.")
    expect(button(page, "Try again")).to_be_focused()
    button(page, "Try again").dblclick(delay=100)
    expect(words(page).or_(page.locator(".preview"))).not_to_contain_text("loses")
    expect(page.locator(".tag")).to_have_count(0)
    assert hand(page) == ["AC", "3C", "AH"]

    button(page, "Hint").click()
    expect(card(page, "AC").locator(".tag")).to_have_attribute("data-text", "Wins")
    card(page, "AC").press("Enter")
    expect(words(page)).to_have_text("Solved")
    expect(page.locator(".coaching p")).to_have_text("The idea that won: “Keep the lead to the end”.")
    expect(page.get_by_role("link", name="Next puzzle")).to_have_attribute("href", "#/puzzles/2")

    page.get_by_role("link", name="All puzzles").click()
    page.get_by_role("link", name="Keep the lead to the end").click()
    expect(page.get_by_role("link", name="Puzzle 1, solved", exact=True)).to_be_visible()

    page.get_by_role("link", name="Read the lesson").click()
    expect(page.locator(".picture .card")).to_have_count(8)
    assert_accessible(page)
    page.get_by_role("link", name="Position 2").click()
    card(page, "10C").press("Enter")
    expect(page.locator(".coaching")).to_contain_text("The 10♣ starts a losing run")
    expect(page.locator(".open-hand")).to_have_count(0)
    button(page, "Try again").click()
    card(page, "AD").press("Enter")
    expect(page.locator(".story")).to_contain_text("You go out")
    expect(page.get_by_role("link", name="Next position")).to_have_attribute("href", "#/lessons/keep-the-lead/3")
    page.get_by_role("link", name="Read the lesson").click()
    page.reload()
    expect(page.get_by_role("link", name="Position 2, solved", exact=True)).to_be_visible()


def test_stored_progress_is_shown_and_the_largest_puzzle_fits_a_phone(server, visit):
    page = visit(PHONE)
    open_lesson(
        page, f"{server.url}#/puzzles/keep-the-lead", **{"comet-puzzles-1": PROGRESS.read_text(encoding="utf-8")}
    )
    for name in ("Puzzle 1, solved at the first try", "Puzzle 2, solved", "Puzzle 3, tried"):
        expect(page.get_by_role("link", name=name, exact=True)).to_be_visible()
    expect(page.locator(".intro .button")).to_have_attribute("href", "#/puzzles/3")
    assert_accessible(page)

    largest = max(all_puzzles(), key=lambda puzzle: min(map(len, puzzle.start().hands)))
    page.goto(f"{server.url}#/puzzles/{all_puzzles().index(largest) + 1}")
    expect(page.locator(".held")).to_have_count(len(largest.hand.split()))
    expect(page.locator(".held").last).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("path", "moves", "status", "cause"),
    [
        ("puzzles/0", [], 404, "numbered 1 to 200"),
        ("puzzles/201", [], 404, "numbered 1 to 200"),
        ("puzzles/1", ["KS"], 400, "you do not hold the K♠"),
        ("lessons/luck/1", [], 404, "no such lesson or position"),
        ("lessons/keep-the-lead/6", [], 404, "no such lesson or position"),
        ("lessons/keep-the-lead/1", ["KS"], 400, "you do not hold the K♠"),
        ("tutorial", ["eleven"], 400, "is not a card"),
        ("tutorial", ["8H"] * 61, 400, "at most 60"),
    ],
)
def test_bad_moves_get_their_cause(server, path, moves, status, cause):
    answer = httpx.post(f"{server.url}api/{path}", json={"moves": moves}, timeout=120, trust_env=False)
    assert answer.status_code == status
    assert cause in answer.json()["error"]
