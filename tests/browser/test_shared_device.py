"""Two people and one phone, in a real browser."""

from playwright.sync_api import expect

from tests.browser.browsing import PHONE, assert_accessible, button, hand, new_table, take_turn
from tests.browser.served import Served


def test_a_hand_is_on_the_screen_only_while_its_player_has_it_uncovered(visit, tmp_path):
    page, phone = visit(PHONE), visit(PHONE)
    cards = page.locator(".held")
    with Served(tmp_path) as served:
        new_table(page, served.url, ["North", "East"], starter=0, pace="tap", hints=True)
        expect(page.get_by_role("heading", name="Pass the device to East")).to_be_visible()
        button(page, "Show East’s cards").click()
        expect(cards).to_have_count(25)
        button(page, "Hide").click()
        expect(page.get_by_role("heading", name="Pass the device to North")).to_be_visible()
        assert hand(page) == []
        assert_accessible(page)
        button(page, "Show North’s cards").click()
        button(page, "Hint").click()
        expect(page.locator("#announcer")).to_contain_text("Play the ", timeout=120_000)
        button(page, "Hide").click()
        assert page.locator("#announcer").text_content() == ""
        button(page, "Show North’s cards").click()
        take_turn(page)
        expect(button(page, "Comet!")).to_be_visible()
        assert hand(page) == []
        assert_accessible(page)
        button(page, "Next").click()

        button(page, "See my cards").click()
        button(page, "East").click()
        expect(cards.first).to_be_visible()
        page.locator('.held[aria-disabled="true"]').first.press("Enter")
        expect(page.locator("#toast")).not_to_be_empty()
        button(page, "Hide").click()
        assert (hand(page), page.locator("#toast").inner_text()) == ([], "")

        button(page, "See my cards").click()
        button(page, "North").click()
        expect(cards.first).to_be_visible()
        served.kill()
        expect(cards).to_have_count(0)
        served.start()
        expect(page.get_by_text("Reconnecting")).to_be_hidden()

        phone.goto(page.url)
        button(phone, "Take a seat").click()
        button(phone, "This is me").first.click()
        expect(phone.get_by_text("open this table on the machine that runs Comet")).to_be_visible()
        button(page, "Agree").click()
        phone.wait_for_selector(".held")
        expect(button(page, "Agree")).to_be_hidden()
        assert hand(page) == []
        button(page, "See my cards").click()
        button(page, "East").click()
        expect(cards.first).to_be_visible()
        button(phone, "Settings").click()
        phone.get_by_label("Slow").check()
        button(page, "Pause").click()
        expect(cards).to_have_count(0)


def test_play_waits_while_the_list_of_names_is_open(visit, tmp_path):
    page = visit(PHONE)
    with Served(tmp_path, speed=1) as served:
        new_table(page, served.url, ["North", "East"], starter=0, pace="slow")
        button(page, "Start without looking").click()
        button(page, "Show North’s cards").click()
        take_turn(page)
        button(page, "See my cards").click()
        expect(page.locator(".prompt")).to_have_text("Play waits while someone looks.")
        page.keyboard.press("Escape")
        expect(page.locator(".prompt")).to_contain_text("’s turn")
