import pytest
from playwright.sync_api import Locator, Page, expect, sync_playwright

from tests.browser.browsing import DELIBERATE, DESKTOP, launch
from tests.browser.served import Served
from tests.browser.static import StaticSite

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def playwright():
    """It has the thread's event loop, which the tests outside this package need back."""
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="package")
def browser(playwright):
    with launch(playwright, paint=False) as browser:
        yield browser


@pytest.fixture(scope="package")
def painting_browser(playwright):
    with launch(playwright) as browser:
        yield browser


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
def visit(request, browser, monkeypatch):
    """Opens a page in a browser of its own. A script error or a breach of the content policy fails the test."""
    contexts, errors = [], []
    if request.node.get_closest_marker("painted"):
        browser = request.getfixturevalue("painting_browser")
    else:
        for kind in (Page, Locator):
            monkeypatch.setattr(kind, "screenshot", lambda *_, **__: pytest.fail("Mark this test `painted`."))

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
