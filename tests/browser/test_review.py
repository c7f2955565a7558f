import re

import pytest
from playwright.sync_api import expect

from comet_cards import Rules
from comet_cards.coach.review import review_round
from comet_cards.records.writing import record_text
from tests.browser.browsing import ASKED, PHONE, SIDEWAYS, assert_accessible, button, call, hand, new_table, skip_round
from tests.helpers import played_match

MATCH = played_match(Rules(players=3, rounds=2, open_stack=False), seed=2)


def choose(page, text):
    page.get_by_label("Choose a record file").set_input_files(
        {"name": "<b>.json", "mimeType": "application/json", "buffer": text.encode()}
    )


def cards(round_, seat):
    return sorted(map(str, round_.hands[seat]))


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def open_review(page, host, match=MATCH):
    page.goto(f"{host.url}#/review")
    choose(page, record_text(match))
    expect(page.locator(".headline")).to_be_visible(timeout=200_000)


def test_a_record_is_summed_up_stepped_through_and_played_on(host, visit):
    page, reviews = visit(), [review_round(MATCH, index, 0) for index in range(2)]
    review = max((one for one in reviews if one.mistakes), key=lambda one: one.mistakes[0].judgement.points_lost)
    worst, round_, slider = review.mistakes[0], MATCH.rounds[review.number - 1], page.get_by_role("slider")
    there = round_.rewind(worst.after_moves)
    open_review(page, host)
    expect(page.locator(".headline")).to_have_text("Two moments mattered most.")
    expect(page.locator(".moment .why").first).to_have_text(worst.judgement.why)
    expect(page.locator(".moment")).to_have_count(2)
    expect(page.locator("main")).not_to_contain_text("±")
    assert_accessible(page)

    link(page, "Show me").first.click()
    expect(page.locator('.held:has([data-text="Better"])')).to_have_attribute("data-card", str(worst.better_line[0]))
    expect(page.locator(".open-hand")).to_have_count(0)
    page.get_by_text("The figures").click()
    expect(page.locator(".figures")).to_contain_text("In hindsight")
    button(page, "Show all hands").click()
    expect(page.locator(".open-hand .chip")).to_have_count(len(there.hands[1]) + len(there.hands[2]))
    assert_accessible(page)
    page.keyboard.press("End")
    button(page, "Previous move").click()
    expect(slider).to_have_value(str(len(round_.moves) - 1))
    page.keyboard.press("ArrowUp")
    expect(slider).to_have_value(
        str(max(d.after_moves for d in review.decisions if d.after_moves < len(round_.moves) - 1))
    )
    slider.fill(str(worst.after_moves))

    link(page, "Better line").click()
    button(page, "Go on").click()
    expect(slider).to_have_value("1")
    assert sorted(hand(page)) == cards(there.play(worst.better_line[0]), 0)
    page.keyboard.press("End")
    expect(page.locator(".judgement")).to_contain_text("In this line")
    page.go_back()

    button(page, "Go on from here").dblclick()
    page.wait_for_selector(ASKED)
    assert sorted(hand(page)) == cards(there, 0)
    assert [game["summary"]["names"] for game in call(page, "games")] == [list(MATCH.names)]
    page.go_back()
    expect(slider).to_have_value(str(worst.after_moves))


def test_reload_keeps_the_seat_and_the_move_and_a_bad_file_is_refused(server, visit):
    page = visit()
    page.goto(f"{server.url}#/review")
    choose(page, record_text(MATCH)[:300])
    expect(page.locator(".fault")).to_contain_text("<b>.json cannot be opened. It is cut short")
    open_review(page, server)
    link(page, "Replay").click()
    expect(page.locator(".analysis .summary")).to_be_visible()
    beside = page.locator(".analysis").inner_text()
    page.locator(".held").last.hover()
    assert page.locator(".analysis").inner_text() == beside
    page.get_by_role("slider").fill("7")
    page.get_by_label("Player", exact=True).select_option("2")
    expect(page.locator(".bar")).to_contain_text("South")
    page.reload()
    expect(page.get_by_role("slider")).to_have_value("7")
    assert sorted(hand(page)) == cards(MATCH.rounds[0].rewind(7), 2)


def test_mistakes_are_retried_one_after_another(server, visit):
    page = visit()
    review = review_round(MATCH, 0, 0)
    first, second = sorted(review.mistakes, key=lambda one: one.after_moves)[:2]
    open_review(page, server)
    link(page, "Retry your mistakes").click()
    expect(page.locator(".judgement")).to_contain_text("Find a better move")
    expect(page.locator(".tag")).to_have_count(0)
    for move, title in (
        (first.judgement.played.move, "That is what you played"),
        (first.better_line[0], "the best move"),
    ):
        page.locator(f'.held[data-card="{move}"]').click()
        expect(page.locator(".judgement")).to_contain_text(title)
        assert page.locator(".held.legal").count() == 0
    assert_accessible(page)
    expect(link(page, "Practise")).to_have_attribute("href", "#/puzzles/hard")
    button(page, "Next mistake").click()
    expect(page.locator(".bar")).to_contain_text(f"Round 1, decision {review.number_of(second)}")
    button(page, "Show the answer").click()
    expect(page.locator(".why")).to_have_text(second.judgement.why)
    expect(link(page, "Practise")).to_have_attribute("href", "#/lessons/keep-the-lead/practice")
    link(page, "Lesson: Keep the lead to the end").click()
    expect(page.get_by_role("heading", name="Lesson 4 of 5")).to_be_visible()


@pytest.mark.parametrize("device", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_the_longest_hand_and_the_buttons_fit_a_phone(server, visit, device):
    page = visit(device)
    open_review(page, server, played_match(Rules(players=2, rounds=1), seed=5))
    link(page, "Replay").tap()
    page.wait_for_selector(".felt")
    expect(page.locator(".verdict")).to_be_in_viewport(ratio=1)
    button(page, "Played cards and log").tap()
    expect(page.get_by_role("dialog").locator(".analysis .summary")).to_be_visible()
    button(page, "Close").tap()
    button(page, "Show all hands").tap()
    assert len(hand(page)) >= 25
    for control in page.locator(".held, .actions > *, .steps button:visible, .bar > :is(a, button)").all():
        expect(control).to_be_in_viewport(ratio=0.9)


def test_a_round_just_played_is_reviewed_with_a_way_back_to_the_table(server, visit):
    page = visit(PHONE, color_scheme="dark")
    code = new_table(page, server.url, ["bot:easy", "Zoë", "bot:easy"], {"rounds": 2}, starter=1, pace="fast")
    page.wait_for_selector(ASKED)
    dealt = hand(page)
    skip_round(page)
    page.locator('a[href^="#/review/"]').tap()
    expect(page.locator(".bar")).to_contain_text("Zoë")
    link(page, "Replay").tap()
    expect(page.locator(".verdict")).to_be_visible(timeout=200_000)
    assert hand(page) == dealt
    assert_accessible(page)
    link(page, "Back to the table").tap()
    expect(page).to_have_url(re.compile(f"#/t/{code}$"))


def test_practice_keeps_the_players_pace_and_a_failed_next_mistake_can_be_asked_for_again(server, visit):
    page = visit()
    page.add_init_script("localStorage['comet-preferences-1'] = JSON.stringify({pace: 'tap'})")
    open_review(page, server)
    last = max(one.after_moves for one in review_round(MATCH, 0, 0).mistakes)
    first_round = re.sub(r"(#/review/[^/]+).*", r"\1/1/0", page.url)
    page.goto(f"{first_round}/{last}/retry")
    button(page, "Show the answer").click()
    page.route("**/rounds/2/seats/0/review", lambda route: route.abort(), times=1)
    button(page, "Next mistake").click()
    expect(page.locator("#toast")).not_to_be_empty()
    button(page, "Next mistake").click()
    expect(page).not_to_have_url(f"{first_round}/{last}/retry")

    page.goto(f"{first_round}/0")
    button(page, "Go on from here").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Practice")
    button(page, "Settings").click()
    expect(page.get_by_label("Tap every turn")).to_be_checked()
