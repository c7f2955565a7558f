"""The memory that "Save everything" takes on the static site, with 3,000 matches and as many daily deals.

    python -m benchmarks.site_backup

It takes about a minute, and fails if saving starts the engine's worker.
"""

import asyncio
import sys
import threading
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.static_site import megabytes_in_use
from benchmarks.years import SIZES, fill
from scripts.static_site.build import build
from tests.browser.browsing import PHONE, button, launch
from tests.browser.static import StaticSite

STORE_DATABASE = """async () => {
    const bytes = new Uint8Array(await (await fetch("years.sqlite3")).arrayBuffer());
    const opening = indexedDB.open(`comet ${new URL(".", location).pathname}`, 1);
    opening.onupgradeneeded = () => {
        const file = opening.result.createObjectStore("file");
        file.put(bytes.length, "size");
        for (let at = 0; at < bytes.length; at += 4096) file.put(bytes.slice(at, at + 4096), at / 4096);
    };
    await new Promise(done => (opening.onsuccess = done));
}"""


def main() -> None:
    with TemporaryDirectory() as temporary:
        folder = Path(temporary)
        build(folder / "built")
        with StaticSite(folder / "built", folder / "www", speed=None) as site:
            asyncio.run(fill(site.files / "years.sqlite3", SIZES[-1]))
            measure(site, folder / "profile")


def measure(site: StaticSite, profile: Path) -> None:
    with sync_playwright() as playwright:
        with launch(playwright, profile, **PHONE) as context:
            context.pages[0].goto(f"{site.url}manifest.json")
            context.pages[0].evaluate(STORE_DATABASE)
        with launch(playwright, profile, optimise=True, **PHONE) as context:
            context.set_default_timeout(200_000)
            page = context.pages[0]
            page.goto(f"{site.url}#/games")
            button(page, "Save everything").wait_for()
            workers, used, saved = len(page.workers), [megabytes_in_use()], threading.Event()

            def watch() -> None:
                while not saved.wait(0.2):
                    used.append(megabytes_in_use())

            (watcher := threading.Thread(target=watch, daemon=True)).start()
            began = time.perf_counter()
            with page.expect_download() as download:
                button(page, "Save everything").click()
            size, seconds = download.value.path().stat().st_size / 1e6, time.perf_counter() - began
            saved.set()
            watcher.join()
            print(f"The file has {size:.0f} MB, and took {seconds:.0f} s.")
            print(f"Memory rose from {used[0]:.0f} to {max(used):.0f} MB, {max(used) / used[0]:.1f} times as much.")
            if len(page.workers) > workers:
                sys.exit("Saving started another worker.")


if __name__ == "__main__":
    main()
