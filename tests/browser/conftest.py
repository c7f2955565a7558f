import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.browsing import DELIBERATE, DESKTOP, launch
from tests.browser.served import Served
from tests.browser.static import StaticSite

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def browser(playwright):
    browser = launch(playwright)
    yield browser
    browser.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Served(tmp_path_factory.mktemp("data")) as served:
        yield served


@pytest.fixture
def site(built_site, tmp_path):
    with StaticSite(built_site, tmp_path / "www") as site:
        yield site


@pytest.fixture(params=["server", "site"])
def host(request):
    """Each host in turn, for a test that needs only one device."""
    return request.getfixturevalue(request.param)


@pytest.fixture
def visit(browser):
    """Opens a page in a browser of its own. A script error or a breach of the content policy fails the test."""
    contexts, errors = [], []

    def open_page(device=DESKTOP, **options):
        contexts.append(
            browser.new_context(**{"reduced_motion": "reduce", "service_workers": "block", **device, **options})
        )
        contexts[-1].add_init_script(DELIBERATE)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
