"""The daily deal and challenges, in a real browser."""

import re
from datetime import UTC, date, datetime, timedelta

from playwright.sync_api import expect

from comet_cards.duplicate.daily import daily_deal
from comet_cards.duplicate.par import par_round, points_of
from tests.browser.browsing import ASKED, ENDING, PHONE, assert_accessible, button, hand, new_table, skip_round

DAY = date(2027, 1, 1)
LATE_EVENING = datetime(2027, 1, 2, 4, 30, tzinfo=UTC)  # In New York, where it is still the first.


def test_a_daily_deal_is_played_past_midnight_set_against_par_and_shared(site, visit):
    page = visit(PHONE, timezone_id="America/New_York")
    page.clock.set_system_time(LATE_EVENING)
    page.add_init_script("localStorage['comet-preferences-1'] ??= JSON.stringify({autoplay: true, pace: 'fast'})")
    page.goto(site.url)
    page.get_by_role("link", name="Daily deal").click()
    expect(page.get_by_role("heading", name="1 January 2027")).to_be_visible(timeout=120_000)
    assert_accessible(page)
    button(page, "Play").dblclick()
    page.wait_for_selector(ASKED)
    assert sorted(hand(page)) == sorted(map(str, daily_deal(DAY, 0).hands[0]))
    assert not button(page, "Hint").count()
    skip_round(page)
    expect(page.locator(".comparison")).to_contain_text("the expert", timeout=120_000)
    expect(page.locator(".comparison .side strong")).to_have_count(2, timeout=120_000)
    assert_accessible(page)

    page.clock.set_system_time(LATE_EVENING.replace(hour=6))
    page.goto(f"{site.url}#/daily")
    expect(page.get_by_role("heading", name="2 January 2027")).to_be_visible()
    page.get_by_role("link", name="Finish your deal of 1 January").click()
    button(page, "Continue").click()
    for _ in range(4):
        button(page, "Next round").click()
        page.wait_for_selector(ENDING, state="detached")
        skip_round(page)
    page.get_by_role("link", name="See your result").click()
    expect(page.get_by_text("Streak: 1 day")).to_be_visible()
    page.get_by_text("Round 1").click()
    assert_accessible(page)
    button(page, "Share your result").click()
    line = page.get_by_role("textbox", name="Your result").input_value()
    own, par = page.locator(".totals strong").all_inner_texts()
    assert line.startswith(f"Comet, 1 Jan 2027: {own} points, par {par} ")
    assert int(par) == sum(points_of(0, par_round(DAY, index)) for index in range(5))
    assert not set(line) & set("♣♦♥♠")

    tile = page.get_by_role("link", name="Daily deal")
    page.clock.set_system_time(LATE_EVENING)
    page.evaluate("location.hash = '#/'")
    expect(tile).to_contain_text(f"Done for today: {own} pointsStreak: 1 day")
    site.broken.add("python/pyodide.asm.wasm")
    for days_later, words in ((0, "pointsStreak: 1 day$"), (1, "everyoneStreak: 1 day$"), (2, "everyone$")):
        page.clock.set_system_time(LATE_EVENING + timedelta(days_later))
        page.reload()
        expect(tile).to_have_text(re.compile(words))


def test_the_calendar_starts_on_the_first_day_of_the_readers_week(server, visit):
    for locale, weekdays, column in (("en-GB", "MTWTFSS", 4), ("en-US", "SMTWTFS", 5), ("ar-EG", "SSMTWTF", 6)):
        page = visit(PHONE, locale=locale)
        page.clock.set_system_time(LATE_EVENING)
        page.goto(f"{server.url}#/daily")
        expect(page.locator(".calendar .eyebrow")).to_have_text(list(weekdays))
        expect(page.locator(".calendar > *").nth(7 + column)).to_contain_text("1 January 2027")


def test_a_friend_plays_a_challenge_and_both_see_both_results(visit, server):
    sender, friend = visit(), visit(PHONE, color_scheme="dark")
    new_table(sender, server.url, ["North", "bot:easy", "bot:medium"], starter=0, autoplay=True)
    sender.wait_for_selector(ASKED)
    cards = hand(sender)
    skip_round(sender)
    button(sender, "Challenge a friend").click()
    sender.get_by_label("Your name").fill("<b>Zoë")
    button(sender, "Make the link").click()
    link = sender.get_by_role("textbox", name="Link", exact=True).input_value()
    assert_accessible(sender)

    friend.goto(link[:-9])
    expect(friend.get_by_role("alert")).to_contain_text("damaged or cut short")
    friend.goto(f"{server.url}#/daily")
    friend.get_by_label("Paste its link").fill(
        link.replace(server.url, "https://elsewhere.example/comet/") + " beat that!"
    )
    button(friend, "Open").click()
    expect(friend.get_by_role("heading", name="<b>Zoë challenges you")).to_be_visible()
    friend.get_by_label("Your name").fill("East")
    button(friend, "Play").click()
    friend.wait_for_selector(ASKED)
    assert hand(friend) == cards
    skip_round(friend)
    friend.get_by_role("link", name="See your result").click()
    expect(friend.get_by_text("You and <b>Zoë played this round alike.")).to_be_visible()
    assert_accessible(friend)

    friend.goto(f"{server.url}#/games")
    friend.get_by_role("link", name="See your result").click()
    expect(friend.get_by_role("heading", name="You against <b>Zoë")).to_be_visible()

    button(friend, "Send your result back").click()
    button(friend, "Make the link").click()
    sender.goto(friend.get_by_role("textbox", name="Link", exact=True).input_value() + "?utm_source=x")
    expect(sender.get_by_role("heading", name="You against East")).to_be_visible()

    sender.goto(f"{server.url}#/games")
    sender.get_by_role("link", name="Your friends’ results").click()
    expect(sender).to_have_url(link)
    expect(sender.get_by_role("heading", name="This is your own challenge")).to_be_visible()
    expect(sender.locator(".same-cards bdi")).to_have_text(["<b>Zoë", "East"])
    sender.get_by_role("link", name="East").click()
    expect(sender.get_by_role("heading", name="You against East")).to_be_visible()
