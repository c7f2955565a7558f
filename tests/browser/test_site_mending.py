"""The static site among hosts and browsers that get in its way. None of these tests waits for Python to start."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scripts.static_site.build import write_service_worker
from tests.browser.browsing import PHONE, assert_accessible, button

EMPTY_THE_CACHE = "async () => { for (const name of await caches.keys()) await caches.delete(name) }"
IN_APP = "Mozilla/5.0 (Linux; Android 14; Pixel 8; wv) AppleWebKit/537.36 Chrome/130.0.0.0 Mobile Safari/537.36"
FAKE_WORKERS = """async () => {
    window.workers = [];
    window.Worker = class {
        constructor() { workers.push(this) }
        postMessage(job) { this.job = job }
        terminate() { this.job = "ended" }
    };
    const { JobWorkers } = await import("./js/offline/workers/job-workers.js");
    window.heard = [];
    const pool = new JobWorkers(progress => heard.push(progress));
    window.run = job => void pool.run(job).then(result => heard.push(result), error => heard.push(error.message));
    window.say = (number, data) => workers[number].onmessage({ data });
}"""


@pytest.fixture
def broken_site(site):
    """Its interpreter cannot be instantiated, so a visit soon comes to keeping the site."""
    (site.files / "python/pyodide.asm.wasm").write_bytes(b"not WebAssembly")
    write_service_worker(site.files)
    return site


def release(site):
    with (site.files / "js/main.js").open("a") as main:
        main.write("window.version = 'new';")
    write_service_worker(site.files)


def expect_keeping(page, outcome):
    expect(page.locator(".installation")).to_contain_text(outcome, timeout=120_000)


def expect_to_start_offline(page, site):
    expect_keeping(page, "ready for offline play")
    site.kill()
    page.reload()
    expect_keeping(page, "ready for offline play")
    site.start()


def test_a_failed_start_is_reported_and_so_is_a_site_that_was_not_kept(visit, broken_site):
    broken_site.broken.add("python/numpy.bin")
    page = visit(PHONE, service_workers="allow")
    page.goto(broken_site.url)
    expect(page.get_by_role("alertdialog", name="Comet could not start")).to_contain_text("CompileError")
    expect_keeping(page, "could not be saved for offline play")
    broken_site.broken.clear()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect_keeping(page, "ready for offline play")


def test_the_site_is_kept_though_its_host_adds_to_the_page_and_another_app_empties_the_cache(visit, broken_site):
    site, page = broken_site, visit(PHONE, service_workers="allow")
    (site.files / ".DS_Store").touch()
    write_service_worker(site.files)
    (site.files / ".DS_Store").unlink()  # Hosts leave such files out.
    with (site.files / "index.html").open("a") as index:
        index.write("<!-- Served by a host -->")
    page.goto(site.url)
    expect_to_start_offline(page, site)

    page.evaluate(EMPTY_THE_CACHE)
    page.reload()
    expect_to_start_offline(page, site)

    page.evaluate(EMPTY_THE_CACHE)
    release(site)
    page.reload()
    expect_to_start_offline(page, site)
    assert page.evaluate("window.version") == "new"


@pytest.mark.parametrize("is_emptied", [False, True])
def test_a_browser_that_has_the_first_service_worker_gets_the_next_release(visit, broken_site, is_emptied):
    site, page = broken_site, visit(service_workers="allow")
    files = re.search(r"FILES = .*", (site.files / "service-worker.js").read_text())[0]
    first = (Path(__file__).parent / "samples/service-worker-v1.js").read_text()
    (site.files / "service-worker.js").write_text(first.replace("FILES = {};", files))
    page.goto(f"{site.url}manifest.json")
    page.evaluate("navigator.serviceWorker.register('service-worker.js')")
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")
    if is_emptied:
        page.evaluate(EMPTY_THE_CACHE)
    release(site)
    page.evaluate(
        """async isEmptied => {
            const { installing } = await (await navigator.serviceWorker.ready).update();
            while (installing.state !== (isEmptied ? "activated" : "installed"))
                await new Promise(done => (installing.onstatechange = done));
        }""",
        is_emptied,
    )
    site.kill()
    page.goto(site.url)
    page.wait_for_function("() => window.version === 'new'")
    expect_keeping(page, "ready for offline play")


def test_a_job_that_finds_the_worker_busy_gets_a_spare_which_is_dismissed_later(visit, site):
    page = visit()
    page.clock.install()
    page.goto(f"{site.url}manifest.json")
    page.evaluate(FAKE_WORKERS)

    def jobs_after(script):
        page.evaluate(script)
        return page.evaluate("workers.map(worker => worker.job)")

    assert jobs_after("run('review'); say(0, {started: true})") == ["review"]
    assert jobs_after("run('move'); say(1, {started: true})") == ["review", "move"]
    assert jobs_after("say(1, {result: 'moved'}); run('hint')") == ["review", "hint"]
    page.evaluate("say(0, {result: 'reviewed'})")
    page.clock.fast_forward(61_000)
    assert jobs_after("say(1, {failure: 'no memory'}); run('again')") == ["ended", "ended", None]
    assert jobs_after("say(2, {failure: 'still none'})") == ["ended"] * 3
    failed = {"failed": True}
    assert page.evaluate("heard") == ["moved", "reviewed", failed, "no memory", failed, "still none"]


def test_a_browser_inside_an_app_is_offered_other_ways_to_save_a_file(visit, server):
    page = visit(PHONE, user_agent=IN_APP)
    page.add_init_script("navigator.canShare = () => true; navigator.share = async data => (window.shared = data)")
    page.goto(f"{server.url}#/games")
    button(page, "Save everything").click()
    with page.expect_download() as download:
        button(page, "Download").click()
    text = download.value.path().read_text(encoding="utf-8")
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_value(text)
    button(page, "Share").click()
    assert page.evaluate("shared.files[0].text()") == text != ""
    assert_accessible(page)
