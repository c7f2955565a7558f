import re

import httpx
import pytest
from playwright.sync_api import expect

from comet_cards import Rules
from comet_cards.coach.review import review_round
from comet_cards.game.narration import counted
from comet_cards.records.writing import record_text
from tests.browser.browsing import ASKED, PHONE, assert_accessible, button, hand, new_table, play_round
from tests.helpers import played_match

MATCH = played_match(Rules(players=3, rounds=2, open_stack=False), seed=2)


def choose(page, text):
    page.get_by_label("Choose a record file").set_input_files(
        {"name": "<b>.json", "mimeType": "application/json", "buffer": text.encode()}
    )


def cards(round_, seat):
    return sorted(map(str, round_.hands[seat]))


def test_an_opened_record_is_stepped_through_reviewed_and_played_on(server, visit):
    page, round_, review = visit(), MATCH.rounds[0], review_round(MATCH, 0, 0)
    slider, mistakes = page.get_by_role("slider"), [one for one in review.decisions if one.judgement.is_marked]
    page.goto(f"{server.url}#/review")
    choose(page, record_text(MATCH)[:300])
    expect(page.locator(".fault")).to_contain_text("<b>.json cannot be opened. It is cut short")
    assert_accessible(page)
    choose(page, record_text(MATCH))
    expect(page.locator(".total")).to_contain_text("over 2 rounds", timeout=200_000)
    expect(page.locator(".summary")).to_contain_text(f"{review.points_lost:.1f} points lost")
    assert sorted(hand(page)) == cards(round_.dealt, 0)
    expect(page.locator(".open-hand")).to_have_count(0)

    page.keyboard.press("End")
    expect(page.locator(".story")).to_contain_text(counted(round_.points, "point"))
    button(page, "Previous move").click()
    expect(slider).to_have_value(str(len(round_.moves) - 1))
    slider.fill("0")
    page.keyboard.press("ArrowRight")
    expect(slider).to_have_value("1")
    page.keyboard.press("ArrowDown")
    expect(slider).to_have_value(str(next(one.after_moves for one in review.decisions if one.after_moves > 1)))

    last = mistakes[-1]
    page.locator(".swings .mark").last.click()
    expect(slider).to_have_value(str(last.after_moves))
    expect(page.locator(".judgement")).to_contain_text(f"{last.judgement.gap.mean:.1f} ±")
    expect(page.locator('.held:has([data-text="Better"])')).to_have_attribute(
        "data-card", str(last.judgement.rival.move)
    )
    expect(page.locator(".hindsight")).to_contain_text("Hindsight")
    button(page, "Show all hands").click()
    there = round_.rewind(last.after_moves)
    expect(page.locator(".open-hand .chip")).to_have_count(len(there.hands[1]) + len(there.hands[2]))
    expect(page.locator(".bar")).to_contain_text("Hindsight")
    assert_accessible(page)

    button(page, "Go on from here").click()
    page.wait_for_selector(ASKED)
    assert "#/t/" in page.url
    assert sorted(hand(page)) == cards(there, 0)


def test_a_round_just_played_is_reviewed_on_a_phone_and_dealt_again(server, visit):
    page = visit(PHONE, color_scheme="dark")
    new_table(page, server.url, ["bot:easy", "Zoë", "bot:easy", "bot:easy"], {"rounds": 2}, starter=1, pace="fast")
    page.wait_for_selector(ASKED)
    dealt = hand(page)
    play_round(page)
    page.locator('a[href^="#/review/"]').tap()
    expect(page.locator(".bar")).to_contain_text("as Zoë saw it")
    expect(page.locator(".judgement")).to_be_visible(timeout=200_000)
    assert hand(page) == dealt
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert_accessible(page)

    match_id = re.search(r"#/review/(\w+)/1$", page.url)[1]
    assert page.request.get(f"{server.url}api/reviews/{match_id}/rounds/2/seats/0/replay").status == 404
    button(page, "Next move").tap()
    button(page, "Play this deal again").tap()
    page.wait_for_selector(ASKED)
    assert hand(page) == dealt
    assert page.request.get(f"{server.url}api/games").json()[0]["summary"]["assisted"]


@pytest.fixture
def client(server):
    with httpx.Client(base_url=f"{server.url}api/", trust_env=False) as client:
        client.post("welcome")
        yield client


def test_an_unfinished_round_of_a_record_stays_hidden(client):
    refused = client.post("reviews", content=record_text(MATCH.rewind(0, 9)))
    assert (refused.status_code, refused.json()["error"][:27]) == (400, "no round in it is finished ")
    opened = client.post("reviews", content=record_text(MATCH.rewind(1, 9)).encode("utf-16")).json()["id"]
    assert client.get(f"reviews/{opened}").json()["rounds"] == 1
    for what in ("replay", "review"):
        assert client.get(f"reviews/{opened}/rounds/2/seats/0/{what}").status_code == 404
    assert client.post(f"reviews/{opened}/rounds/2/seats/0/practice", json={"after_moves": 0}).status_code == 404


def test_what_does_not_exist_is_refused_with_its_cause(client):
    opened = client.post("reviews", content=record_text(MATCH)).json()["id"]
    practice = f"reviews/{opened}/rounds/1/seats/0/practice"
    for answer, cause in (
        (client.get("reviews/file-00"), "open its file again"),
        (client.get("reviews/00"), "no such match"),
        (client.get(f"reviews/{opened}/rounds/0/seats/0/replay"), "no such finished round"),
        (client.get(f"reviews/{opened}/rounds/1/seats/3/review"), "the seat must be 0 to 2"),
        (client.post(practice, json={"after_moves": len(MATCH.rounds[0].moves)}), "practice can start after 0 to"),
        (client.post(practice, json={"after_moves": -1}), "practice can start after 0 to"),
    ):
        assert answer.is_client_error
        assert cause in answer.json()["error"]
