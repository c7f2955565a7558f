"""A page that cannot start says what to do."""

import pytest
from playwright.sync_api import expect

from tests.browser.browsing import button


def test_a_browser_that_is_too_old_is_told_the_minimum(visit, server):
    page = visit()
    page.add_init_script("CSS.supports = condition => !condition.includes(':has')")
    page.goto(server.url, wait_until="networkidle")
    expect(page.get_by_role("alert")).to_contain_text("too old for Comet. Update it, or use another: Safari 16.4")


def test_behind_a_proxy_that_comet_was_not_told_of_the_page_gives_the_advice(visit, server):
    page = visit()
    page.route(
        "http://cards.test/**",
        lambda route: route.fulfill(
            response=route.fetch(url=route.request.url.replace("http://cards.test/", server.url))
        ),
    )
    page.goto("http://cards.test/")
    expect(page.get_by_role("alert")).to_contain_text("start Comet with --public-url")


def test_a_script_that_someone_else_added_may_fail(visit, server):
    page = visit()
    page.goto(server.url)
    button(page, "Play now").wait_for()
    requests = []
    page.on("request", lambda request: request.resource_type == "xhr" and requests.append(request.url))
    page.evaluate(
        """() => new Promise(onerror =>
            document.head.append(Object.assign(document.createElement("script"), {src: "added/main.js", onerror})))"""
    )
    button(page, "Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("The Comet")
    assert requests == []


@pytest.mark.parametrize(("lost", "advice"), [("js/main.js", "could not be loaded"), ("api/welcome", "still running")])
def test_a_server_that_stops_while_the_page_loads_is_reported(visit, server, lost, advice):
    page = visit()
    page.route(f"{server.url}{lost}", lambda route: route.abort())
    page.goto(server.url)
    expect(page.get_by_role("alert")).to_contain_text(advice)
    expect(button(page, "Play now")).to_have_count(0)
