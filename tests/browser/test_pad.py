"""The score pad in a real browser, at the size of a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.browsing import PHONE, assert_accessible, button
from tests.browser.served import Served

BREAK_OFF_THE_SAVE = """() => {
    const whole = fetch, broken = () => new Response(new ReadableStream({start: body => body.error()}));
    window.fetch = (url, how) => whole(url, how).then(answer => `${url}`.includes("/rounds/") ? broken() : answer);
}"""


def tap(page, *names):
    for name in names:
        button(page, name).tap()


def new_pad(page, url, *played, **rules):
    """A pad for North, East and South, made without the form."""
    page.request.post(f"{url}api/welcome")
    setup = {"rules": {"players": 3, **rules}, "names": ["North", "East", "South"], "starter": 0}
    code = page.request.post(f"{url}api/pads", data=setup).json()["code"]
    for index, hands in enumerate(played):
        assert put_round(page, url, code, index, hands).ok
    page.goto(f"{url}#/pad/{code}")
    return code


def put_round(page, url, code, index, hands):
    entered = {"winner": hands.index(""), "hands": hands}
    return page.request.post(f"{url}api/pads/{code}/rounds/{index}?revision={index + 1}", data=entered)


def type_totals(page, **totals):
    page.get_by_role("radio", name="Totals").check()
    for name, total in totals.items():
        page.get_by_role("textbox", name=name).fill(str(total))


def expect_totals(page, *ranked):
    expect(page.locator(".standings li")).to_have_text(list(ranked))


def test_a_match_is_kept_exported_and_imported(host, visit, tmp_path):
    page = visit(PHONE)
    page.goto(f"{host.url}#/pad")
    page.get_by_role("radio", name="3", exact=True).check()
    for seat, name in enumerate(["=1+1", "Notes", "<b>Total"], start=1):
        page.get_by_label(f"Name of player {seat}").fill(name)
    page.get_by_label("Who starts").select_option("0")
    page.get_by_label("Points to win").fill("50")
    assert_accessible(page)
    tap(page, "Start the pad")
    expect(page.locator(".jobs")).to_have_text("<b>Total deals, and =1+1 starts.")

    tap(page, "=1+1", "king of hearts", "Comet", "8 of diamonds")
    expect(page.locator("#toast")).to_contain_text("The 8♦ is not in the pack")
    tap(page, "Next: <b>Total", "3 of clubs", "king of hearts")
    expect(page.locator("#toast")).to_contain_text("The K♥ cannot be entered twice: it is in Notes's hand")
    page.reload()
    tap(page, "5 of clubs", "5 of clubs", "4 of clubs")
    expect(page.locator(".entry-score")).to_have_text("=1+1 scores 3831 + 7")
    boxes = page.locator(".pick").evaluate_all("all => all.map(card => card.getBoundingClientRect().toJSON())")
    assert all(min(box["width"], box["height"]) >= 44 and box["right"] <= 360 and box["bottom"] <= 640 for box in boxes)
    assert_accessible(page)
    button(page, "Save round").dblclick()
    expect(page.locator(".jobs")).to_have_text("=1+1 deals, and Notes starts.")

    tap(page, "Notes")
    type_totals(page, **{"=1+1": 500, "<b>Total": 30})
    expect(page.get_by_role("alert")).to_contain_text("cannot count 500")
    assert_accessible(page)
    type_totals(page, **{"=1+1": 25})
    tap(page, "Save round")
    expect(page.locator(".verdict")).to_have_text("Notes wins the match with 55 points.")
    assert_accessible(page)

    def export(name):
        with page.expect_download() as download:
            tap(page, "Export")
        download.value.save_as(tmp_path / name)
        return (tmp_path / name).read_text(encoding="utf-8-sig")

    exported = export("first.csv")
    assert exported.splitlines()[1:] == ["Round,[=1+1],[Notes],[<b>Total]", "1,out,KH 9D,3C 4C", "2,25,out,30"]
    page.get_by_role("link", name="Your pads").tap()
    expect(page.locator(".pads li")).to_contain_text(["Notes wins the match"])
    page.locator("[type=file]").set_input_files(tmp_path / "first.csv")
    expect_totals(page, "Notes55", "=1+138", "<b>Total0")
    assert export("second.csv") == exported


def test_corrections_lose_nothing(server, visit):
    page = visit(PHONE, color_scheme="dark")
    new_pad(page, server.url, ["", "KH", "7"], ["12", "", "1"], target=100)
    tap(page, "Round 1")
    assert_accessible(page)
    tap(page, "Correct")
    expect(button(page, "king of hearts")).to_have_attribute("aria-pressed", "true")
    assert_accessible(page)
    type_totals(page, South=90)
    tap(page, "Save round")
    expect(page.locator(".caution")).to_contain_text("Round 2 is kept but not counted")
    expect_totals(page, "North103", "East0", "South0")
    assert_accessible(page)

    tap(page, "Names and rules")
    page.get_by_label("Points to win").fill("200")
    page.get_by_label("Name of player 2").fill("West")
    assert_accessible(page)
    tap(page, "Save")
    expect_totals(page, "North103", "West13", "South0")
    tap(page, "Round 1", "Remove", "Remove")
    expect_totals(page, "West13", "North0", "South0")
    tap(page, "Change who starts")
    page.get_by_role("dialog").get_by_role("button", name="South").tap()
    expect(page.locator(".jobs")).to_have_text("West deals, and South starts.")


def test_a_second_tab_cannot_add_the_round_again_and_keys_pick_cards(server, visit):
    page = visit(PHONE)
    code = new_pad(page, server.url)
    tap(page, "North")
    button(page, "ace of clubs").focus()
    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator(".entry-score")).to_have_text("North scores 9")
    type_totals(page, South=4)
    other = page.context.new_page()
    other.goto(page.url)
    tap(other, "Save round")
    expect(page.locator("#toast")).to_contain_text("The pad changed while round 1 was open here")
    expect_totals(other, "North13", "East0", "South0")
    assert "has changed meanwhile" in put_round(page, server.url, code, 0, ["", "9C", "4"]).json()["error"]
    expect(page.locator(".pad-rounds tbody tr")).to_have_count(1)


def test_a_follower_keeps_up_through_a_restart_and_changes_nothing(visit, tmp_path):
    with Served(tmp_path) as served:
        keeper, follower = visit(PHONE), visit(PHONE)
        code = new_pad(keeper, served.url, ["", "5", "6"])
        follower.goto(keeper.url)
        expect_totals(follower, "North11", "East0", "South0")
        expect(follower.get_by_text("Who went out?")).to_have_count(0)
        assert put_round(follower, served.url, code, 1, ["", "5", "6"]).status == 403

        tap(keeper, "South")
        served.kill()
        type_totals(keeper, North=10, East=20)
        expect(follower.get_by_role("alert")).to_contain_text("cannot be reached")
        served.start()
        expect(keeper.locator(".entry-score")).to_contain_text("South scores 30")
        tap(keeper, "Save round")
        expect_totals(follower, "South30", "North11", "East0")

        follower.clock.install()
        tap(keeper, "Delete this pad", "Delete")
        expect(follower.get_by_role("alert")).to_have_text("This pad has been deleted.")
        follower.evaluate("void (fetch = () => (window.asked = true))")
        follower.clock.run_for(60_000)
        assert follower.evaluate("window.asked") is None


def test_a_sum_that_is_lost_is_asked_for_again(server, visit):
    page = visit(PHONE)
    new_pad(page, server.url)
    tap(page, "South")
    type_totals(page, North=10)
    expect(page.locator(".entry-score")).to_contain_text("South scores 10")
    page.route("**/sum", lambda route: route.abort(), times=1)
    type_totals(page, East=20)
    expect(page.locator(".entry-score")).to_contain_text("South scores 30")


@pytest.mark.parametrize("halfway", [False, True], ids=["at once", "halfway"])
def test_a_save_that_hangs_says_so_and_one_whose_answer_is_lost_counts_once(server, visit, halfway):
    page = visit(PHONE)
    page.clock.install()
    new_pad(page, server.url)
    tap(page, "North")
    type_totals(page, East=5, South=6)
    page.route("**/rounds/0?*", lambda route: None, times=1)
    tap(page, "Save round")
    expect(page.locator(".entry form")).to_have_attribute("aria-busy", "true")
    page.clock.fast_forward(6000)
    expect(page.locator("#toast")).to_contain_text("It is safe to try again")

    if halfway:
        page.evaluate(BREAK_OFF_THE_SAVE)
    else:
        page.route("**/rounds/0?*", lambda route: route.fetch() and route.abort())
    tap(page, "Save round")
    expect_totals(page, "North11", "East0", "South0")
    assert page.locator("#toast").inner_text() == ""


@pytest.mark.parametrize("saves_at_once", [False, True])
def test_an_edit_after_a_save_that_hung_is_kept_when_that_save_arrives(server, visit, saves_at_once):
    page, hung = visit(PHONE), []
    page.clock.install()
    new_pad(page, server.url)
    tap(page, "North")
    type_totals(page, East=5, South=6)
    page.route("**/rounds/0?*", lambda route: hung.append(route), times=1)
    tap(page, "Save round")
    expect(page.locator(".entry form")).to_have_attribute("aria-busy", "true")
    page.clock.fast_forward(6000)
    expect(page.locator("#toast")).to_contain_text("It is safe to try again")
    type_totals(page, South=16)
    if saves_at_once:
        page.route("**/rounds/0?*", lambda route: hung[0].fetch() and route.continue_(), times=1)
    else:
        hung[0].fetch()
        expect(page.locator("#toast")).to_contain_text("saved without your last edit")
    tap(page, "Save round")
    expect_totals(page, "North21", "East0", "South0")
    assert page.locator("#toast").inner_text() == ""


def test_back_sets_a_round_aside_and_play_again_takes_the_followers_along(server, visit):
    page, follower = visit(PHONE), visit(PHONE)
    new_pad(page, server.url, rounds=1)
    follower.goto(server.url)
    follower.get_by_label("Joining a table?").fill(f"Scores: {page.url}.")
    tap(follower, "Join")
    tap(page, "North")
    type_totals(page, East=5)
    page.go_back()
    tap(page, "Finish entering it")
    type_totals(page, South=6)
    tap(page, "Save round")
    expect_totals(follower, "North11", "East0", "South0")
    tap(page, "Play again")
    expect_totals(follower, "North0", "East0", "South0")
    expect(page).to_have_url(follower.url)
    page.go_back()
    expect(page.get_by_role("link", name="See the next match")).to_be_visible()
    tap(page, "Names and rules")
    page.get_by_label("Rounds", exact=True).last.fill("2")
    tap(page, "Save")
    expect_totals(follower, "North11", "East0", "South0")
    follower.go_back()
    expect(follower.get_by_role("link", name="Go to the reopened match")).to_be_visible()


def test_names_and_rules_keeps_what_another_tab_changed(server, visit):
    page = visit(PHONE)
    code = new_pad(page, server.url)
    tap(page, "Names and rules")
    page.get_by_label("Name of player 1").fill("West")
    setup = {"rules": {"players": 3, "target": 77}, "names": ["North", "East", "Zoë"]}
    assert page.request.post(f"{server.url}api/pads/{code}/setup?revision=1", data=setup).ok
    expect_totals(page, "North0", "East0", "Zoë0")
    tap(page, "Save")
    expect_totals(page, "West0", "East0", "Zoë0")
    expect(page.locator(".bar")).to_contain_text("First to 77")


def test_an_import_says_what_is_wrong_or_assumed_and_disputes_follow_its_rules(server, visit):
    page = visit(PHONE)
    page.goto(f"{server.url}#/pad")
    page.get_by_role("switch", name="Draw on a pass").check()

    def upload(text):
        file = {"name": "a.csv", "mimeType": "text/csv", "buffer": text.encode("cp1250")}
        page.locator("[type=file]").set_input_files(file)

    upload("North;East;South\nout;KX;3")
    expect(page.get_by_role("alert")).to_contain_text("a.csv was not imported. Row 2, column B (East): 'KX' is not")
    upload("Věra;East;South\nout;KH;3\nTotal;17;0;0")
    expect(page.locator(".caution")).to_contain_text("read as cp1252, so 'Vìra' may be misspelt")
    page.get_by_label("Encoding").select_option("cp1250")
    with page.expect_response("**/delete?*"):
        tap(page, "Read again")
    expect_totals(page, "Věra16", "East0", "South0")
    assert [pad["names"][0] for pad in page.request.get(f"{server.url}api/pads").json()] == ["Věra"]
    page.go_back()
    expect(page.get_by_role("heading", name="Your pads")).to_be_visible()
    page.go_forward()
    for note in ("assumed: first to 200, draw on a pass from a stock of 12", "the total says 17"):
        expect(page.locator(".caution")).to_contain_text(note)
    page.get_by_role("link", name="Settle it").first.tap()
    expect(page.locator(".disputes section")).to_have_count(7)
    expect(page.locator(".disputes")).to_contain_text("Do I draw a card when I pass?Yes, one.")
    assert_accessible(page)
    page.goto(f"{server.url}#/settle")
    expect(page.locator(".disputes")).to_contain_text("Do I draw a card when I pass?No.")
