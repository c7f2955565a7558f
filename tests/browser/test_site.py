"""What only the static site does: load Python, work with no network, store in the browser, and update itself."""

import contextlib

import psutil
import pytest
from playwright.sync_api import expect

from comet_cards import load_record
from scripts.static_site.build import build
from scripts.static_site.tools import BuildError
from tests.browser.browsing import (
    ASKED,
    DELIBERATE,
    PHONE,
    assert_accessible,
    button,
    call,
    hand,
    launch,
    new_table,
    play_round,
    position,
    take_turn,
)

STARTING = 120_000
EASY_TABLE = ["Me", "bot:easy", "bot:easy"]
IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148"


@pytest.fixture
def open_browser(playwright, tmp_path):
    """Opens a browser that keeps its storage on disk, and finds it again the next time."""
    contexts = []

    def open_page():
        contexts.append(launch(playwright, tmp_path / "profile", reduced_motion="reduce", **PHONE))
        contexts[-1].add_init_script(DELIBERATE)
        contexts[-1].set_default_timeout(STARTING)
        return contexts[-1].pages[0]

    yield open_page
    for context in contexts:
        context.close()


def kill_browser(profile):
    """As `kill -9` does, to every process of the browser that has this profile."""
    children = psutil.Process().children(recursive=True)
    browser = next(child for child in children if f"--user-data-dir={profile}" in child.cmdline())
    processes = [browser, *browser.children(recursive=True)]
    for process in processes:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.kill()
    psutil.wait_procs([browser])


def wait_until_kept(page):
    page.wait_for_function("() => navigator.serviceWorker.controller", timeout=STARTING)


def asked_position(page):
    page.wait_for_selector(ASKED, timeout=STARTING)
    return position(page)


def in_the_worker(site, script):
    """Run a script before the application's worker starts, as a stand-in for a browser that behaves otherwise."""
    with (site.files / "js/offline/workers/storage.js").open("a", encoding="utf-8") as module:
        module.write(script)


def fetch_update(page):
    """Whether the browser, looking for a new version, got the whole of one."""
    return page.evaluate(
        """async () => {
            const registration = await navigator.serviceWorker.ready;
            await registration.update();
            const worker = registration.installing;
            while (worker?.state === "installing") await new Promise(done => (worker.onstatechange = done));
            return Boolean(registration.waiting);
        }"""
    )


def test_the_first_page_and_the_rules_come_before_python_and_a_tap_on_play_is_kept(visit, site):
    site.broken.add("python/pyodide.asm.wasm")
    page = visit(PHONE)
    page.goto(site.url)
    button(page, "Rules").click()
    expect(page.get_by_role("dialog")).to_contain_text("The Comet")
    shown_with = {name for name in site.fetched if not name.startswith("python/") and "workers/" not in name}
    assert 50_000 < sum((site.files / (name or "index.html")).stat().st_size for name in shown_with) < 200_000
    button(page, "Close").click()
    button(page, "Play now").click()
    expect(page.locator(".loading")).to_contain_text("The download has stopped")
    assert_accessible(page)

    site.broken.clear()
    asked_position(page)
    expect(page.locator(".loading")).to_have_count(0)
    assert len(call(page, "games")) == 1
    page.goto(f"{site.url}#/t/{'A' * 112}")
    expect(page.get_by_role("alert")).to_have_text("This link needs a relay, and this site has none.")


def test_a_return_visit_shows_the_table_before_python_keeps_a_tap_and_shows_no_shared_hand(visit, site):
    page = visit(PHONE)
    new_table(page, site.url, EASY_TABLE, starter=0)
    before = asked_position(page)
    site.broken.add("python/pyodide.asm.wasm")
    page.goto("about:blank")
    page.goto(site.url)
    page.get_by_role("link", name="Continue your game").click()
    page.wait_for_selector(".as-left .dock.asked")
    assert position(page) == before
    held = page.locator(f'.held[data-card="{next(card for card in hand(page) if card != "9D")}"]')
    held.press("Enter")
    expect(page.get_by_text("Your tap is kept")).to_be_visible()
    toast, bar = (page.locator(each).evaluate("e => +getComputedStyle(e).zIndex") for each in ("#toast", ".loading"))
    assert toast > bar
    site.broken.clear()
    held.wait_for(state="detached", timeout=STARTING)

    new_table(page, site.url, ["Ann", "Ben"], starter=0)
    page.get_by_role("button", name="Show Ben’s cards").click()
    expect(page.locator(".held").first).to_be_visible()
    assert '"hand":null' in page.evaluate("Object.values(localStorage).join()")
    site.broken.add("python/pyodide.asm.wasm")
    page.reload()
    page.wait_for_selector(".as-left .felt")
    assert (hand(page), page.get_by_text("Your tap is kept").count()) == ([], 0)


def test_after_one_visit_everything_works_with_no_network_and_outlives_a_killed_browser(open_browser, site, tmp_path):
    page = open_browser()
    page.goto(site.url)
    expect(page.locator(".loading.keeping")).to_have_text("Comet is ready for offline play.", timeout=STARTING)
    assert page.context.new_cdp_session(page).send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
    site.kill()

    setup = {"rules": {"players": 2}, "names": ["North", "South"], "starter": 0}
    pad = call(page, "pads", setup)["code"]
    call(page, f"pads/{pad}/rounds/0?revision=1", {"winner": 0, "hands": ["", "KH 3C"]})
    code = new_table(page, site.url, ["Me", "bot:expert", "bot:expert"], {"target": None, "rounds": 1}, starter=0)
    take_turn(page)
    before = asked_position(page)
    kill_browser(tmp_path / "profile")

    page = open_browser()
    page.goto(f"{site.url}#/t/{code}")
    assert asked_position(page) == before
    play_round(page)
    expect(page.get_by_text("Match over")).to_be_visible()
    page.goto(f"{site.url}#/games")
    with page.expect_download() as download:
        button(page, "Record").click()
    match = load_record(download.value.path())
    assert ([player.bot for player in match.players], len(match.winners)) == ([None, "expert", "expert"], 1)
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".headline").first).to_be_visible(timeout=STARTING)
    page.goto(f"{site.url}#/pad")
    sheet = {"name": "a.csv", "mimeType": "text/csv", "buffer": "Иван,Ольга\n0,5".encode("cp1251")}
    page.locator("[type=file]").set_input_files(sheet)
    page.get_by_label("Encoding").select_option("cp1251", timeout=STARTING)
    button(page, "Read again").click()
    expect(page.locator(".pad-columns")).to_contain_text("Ольга")
    page.goto(f"{site.url}#/pad/{pad}")
    expect(page.locator(".standings li").first).to_have_text("North16")


def test_an_update_applies_whole_at_the_next_start_and_keeps_the_games(visit, site):
    page = visit(service_workers="allow")
    new_table(page, site.url, EASY_TABLE, starter=0)
    wait_until_kept(page)
    site.publish("index.html", '<body data-version="new">')  # A browser adds this to the body that it has.
    site.publish("js/main.js", "window.version = 'new';")
    versions = "[document.body.dataset.version, window.version]"

    site.broken.add("js/main.js")
    assert not fetch_update(page)
    take_turn(page)
    before = asked_position(page)
    page.reload()
    assert (asked_position(page), page.evaluate(versions)) == (before, [None, None])

    site.broken.clear()
    assert fetch_update(page) or fetch_update(page)  # The first may only join the attempt that the reload began.
    take_turn(page)
    before = asked_position(page)
    assert page.evaluate(versions) == [None, None]
    assert site.fetched.count("python/numpy.bin") == 1
    site.kill()
    page.reload()
    assert (asked_position(page), page.evaluate(versions)) == (before, ["new", "new"])


def test_an_installed_app_on_an_ipad_does_without_what_crashes_it_and_reloads_when_storage_is_lost(visit, site):
    page, said = visit(PHONE, user_agent=IPAD), []
    page.add_init_script("navigator.standalone = true")
    page.on("console", lambda message: "refused on WebKit" in message.text and said.append(message.text.split()[0]))
    new_table(page, site.url, ["Me", "bot:expert"], starter=1)
    before = asked_position(page)
    assert sorted(said) == ["Jsv_GetError_import"] * 2 + ["trampoline_call"] * 2  # Once in each worker.
    expect(page.locator(".loading:visible")).to_have_count(0)
    expect(page.locator("video")).to_have_js_property("paused", False)

    page.workers[0].evaluate(
        """() => {
            IDBDatabase.prototype.transaction = IDBFactory.prototype.open = () => {
                throw new DOMException("Connection to Indexed Database server lost.", "UnknownError");
            };
        }"""
    )
    page.locator('.held[aria-disabled="false"]').first.press("Enter")
    expect(page.get_by_role("alertdialog")).to_contain_text("lost touch with its storage")
    with page.expect_navigation():
        button(page, "Reload").click()
    assert asked_position(page) == before


def test_a_second_tab_takes_over_and_the_first_says_so(visit, site):
    first = visit()
    new_table(first, site.url, EASY_TABLE, starter=0)
    take_turn(first)
    before = asked_position(first)
    second = first.context.new_page()
    second.goto(first.url)
    assert asked_position(second) == before
    take_turn(second)
    later = asked_position(second)

    first.keyboard.press("Escape")
    expect(first.get_by_role("alertdialog")).to_contain_text("open in another tab")
    assert_accessible(first)
    with first.expect_navigation():
        button(first, "Play here").click()
    assert asked_position(first) == later != before
    expect(button(second, "Play here")).to_be_visible()


def test_a_move_is_not_shown_until_it_is_stored_or_the_player_chooses_to_go_on_unsaved(open_browser, site):
    page = open_browser()
    new_table(page, site.url, EASY_TABLE, starter=0)
    dealt = asked_position(page)
    page.workers[0].evaluate("() => { self.put = IDBObjectStore.prototype.put; IDBObjectStore.prototype.put = null }")
    led = hand(page)[0]
    page.locator(".held").first.press("Enter")
    expect(page.get_by_role("alertdialog")).to_contain_text("cannot be saved")
    assert position(page) == dealt
    page.workers[0].evaluate("() => { IDBObjectStore.prototype.put = self.put }")
    button(page, "Try again").click()
    page.locator(f'.held[data-card="{led}"]').wait_for(state="detached")
    saved = asked_position(page)

    wait_until_kept(page)
    table, quota = page.url, {"origin": page.evaluate("origin"), "quotaSize": 1}
    page.context.close()  # Chromium goes on for a while with the room that it last found.
    page = open_browser()
    page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)
    page.goto(table)
    expect(page.get_by_role("alertdialog")).to_contain_text("no room left")
    button(page, "Play without saving").click()
    assert asked_position(page) == saved
    take_turn(page)
    expect(page.get_by_text("Not saving")).to_be_visible()


def test_after_the_browser_clears_its_storage_in_mid_round_the_next_move_stores_everything_again(visit, site):
    page = visit()
    new_table(page, site.url, EASY_TABLE, starter=0)
    asked_position(page)
    cleared = {"origin": page.evaluate("origin"), "storageTypes": "indexeddb"}
    page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", cleared)
    take_turn(page)
    before = asked_position(page)
    page.reload()
    assert asked_position(page) == before


def test_where_nothing_can_be_stored_play_waits_for_the_players_choice(visit, site):
    in_the_worker(site, "IDBFactory.prototype.open = null")
    page = visit(PHONE)
    page.goto(site.url)
    button(page, "Try again").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("private window")
    button(page, "Play without saving").click()
    button(page, "Play now").click()
    asked_position(page)
    expect(page.get_by_text("Not saving")).to_be_visible()


def test_a_build_replaces_an_earlier_one_and_no_other_files(built_site, site, tmp_path):
    (site.files / "CNAME").write_text("cards.example")
    (site.files / "js" / "old.js").touch()
    build(site.files)
    assert (site.files / "service-worker.js").read_bytes() == (built_site / "service-worker.js").read_bytes()
    assert [(site.files / name).exists() for name in ("CNAME", "js/old.js")] == [True, False]
    with pytest.raises(BuildError, match="holds other files, such as www"):
        build(tmp_path)
