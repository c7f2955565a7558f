"""A guest's own copy of a match that another phone runs."""

import re

from playwright.sync_api import expect

from tests.browser.broker import Broker
from tests.browser.browsing import ENDING, PHONE, button, new_table
from tests.browser.family import OnPhone, play_on, sit_down
from tests.browser.static import StaticSite


def test_a_guest_reviews_a_round_and_carries_the_match_on_when_the_host_is_gone(built_site, visit, tmp_path):
    with Broker(tmp_path) as broker, StaticSite(built_site, tmp_path / "www", relays=[broker.url]) as site:
        family = OnPhone(site, visit)
        ann, bob = visit(PHONE), visit(PHONE)
        new_table(ann, site.url, ["Ann", None, "bot:easy"])
        sit_down(bob, family.link(ann), "Bob")
        button(bob, "Start").click()
        play_on([bob, ann])
        totals = bob.locator(".ending .standings strong").all_inner_texts()
        assert totals != ["0"] * 3
        bob.get_by_role("link", name="Review").click()
        bob.get_by_role("link", name="Back to the table").click()
        bob.wait_for_selector(ENDING)
        table = bob.url
        new_table(ann, site.url, ["Ann", None])
        bob.goto(family.link(ann))  # Only to look, which must not cost Bob his way back.
        bob.wait_for_selector(".lobby")
        new_table(bob, site.url, ["Bob", None])
        bob.wait_for_selector(".lobby .seat-list")
        bob.evaluate("location.hash = '#/'")
        expect(bob.locator(".hero-actions a")).to_have_text(["Back to the family table", "Back to your own table"])
        bob.evaluate("location.hash = '#/games'")
        expect(bob.locator(".panel:has(.games) h2")).to_have_text(["To resume"])
        bob.get_by_role("link", name="Resume").click()
        bob.wait_for_selector(ENDING)
        assert bob.url == table

        ann.goto("about:blank")
        bob.evaluate("dispatchEvent(new Event('online'))")
        button(bob, "Carry on here…").click()
        button(bob, "Carry on").click()
        button(bob, "Invite phones").click()
        expect(bob.get_by_label("Link", exact=True)).to_be_in_viewport()
        ann.goto(link := bob.get_by_label("Link", exact=True).input_value())
        button(ann.locator(ENDING), "Take a seat").click()
        button(ann, "This is me").first.click()
        bob.get_by_role("dialog").get_by_role("button", name="Agree").click()
        button(bob, "Close").click()
        for page in (ann, bob):
            expect(page.locator(".ending .standings strong")).to_have_text(totals)
            button(page, "Next round").click()
        ann.wait_for_selector(ENDING, state="detached")
        ann.wait_for_selector(".held")
        play_on([ann, bob])
        review = ann.get_by_role("link", name="Review")
        expect(review).to_have_attribute("href", re.compile(r"/\w+-\w+/2$"))  # Her own copy stops after a round.
        review.click()
        expect(ann.get_by_role("link", name="Back to the table")).to_have_attribute("href", link[link.index("#") :])
