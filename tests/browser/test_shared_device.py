"""Two people and one phone, in a real browser."""

from playwright.sync_api import expect

from tests.browser.browsing import PHONE, assert_accessible, button, hand, new_table, take_turn
from tests.browser.served import Served

WATCH_THE_SOCKET = """window.WebSocket = class extends WebSocket {
    constructor(url) {
        super(url);
        window.socket = this;
        this.addEventListener("message", ({data}) => this.table = JSON.parse(data).table ?? this.table);
    }
}"""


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


def test_play_waits_for_the_offer_of_cards_after_a_lost_connection_and_for_the_list_of_names(visit, tmp_path):
    page = visit(PHONE)
    page.add_init_script(WATCH_THE_SOCKET)
    with Served(tmp_path, speed=1) as served:
        new_table(page, served.url, ["North", "East"], starter=0, pace="slow")
        page.wait_for_function("() => window.socket?.table?.choosing")
        page.evaluate("() => (window.lost = socket).close()")
        page.wait_for_function("() => socket !== lost && socket.table?.choosing")
        button(page, "Start without looking").click()
        button(page, "Show North’s cards").click()
        take_turn(page)
        button(page, "See my cards").click()
        expect(page.locator(".prompt")).to_have_text("Play waits while someone looks.")
        page.keyboard.press("Escape")
        expect(page.locator(".prompt")).to_contain_text("’s turn")
