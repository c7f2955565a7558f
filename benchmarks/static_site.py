"""The static site in Chromium: its size, its start, the speed of its engine, and its memory.

    .venv/bin/python -m benchmarks.static_site [--slowdown 1 4]

Chromium's own throttling leaves workers alone, so the processor is slowed by stopping the browser's processes for a
share of every few milliseconds.
"""

import argparse
import gzip
import pickle
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Page, sync_playwright

from comet_cards import Round, Rules, View, make_bot, solve
from comet_cards.bots import LEVELS
from comet_cards.engine.rehearsal import rehearse
from comet_cards.table.pacing import BEATS
from scripts.static_site.build import build
from scripts.static_site.python import PYODIDE
from tests.browser.browsing import ASKED, DELIBERATE, PHONE, launch, new_table
from tests.browser.static import StaticSite

Job = Callable[[], object]

SLICE_SECONDS = 0.005
BARE_PYODIDE = """<script>
    new Worker("worker.js", {type: "module"}).onmessage = () => (window.finished = performance.now());
</script>"""
BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage(0);'
WATCH_FOR_A_HAND = """new MutationObserver(() => {
    if (document.querySelector(".held")) window.finished ??= performance.now();
    const play = document.querySelector(".hero-actions button");
    if (play && !window.tapped) window.tapped = true, play.click();
}).observe(document, {childList: true, subtree: true})"""
RUN_JOBS = """async jobs => {
    const worker = (window.jobWorker ??= new Worker("js/offline/workers/jobs.js", {type: "module"}));
    const timed = [];
    for (const job of jobs) {
        const began = performance.now();
        worker.postMessage(new Uint8Array(job));
        const result = await new Promise(done => (worker.onmessage = ({data}) => data.result && done(data.result)));
        timed.push([(performance.now() - began) / 1000, [...result]]);
    }
    return timed;
}"""
TIME_A_MOVE = """async () => {
    const held = () => document.querySelectorAll(".held").length;
    const [before, began] = [held(), performance.now()];
    document.querySelector('.held[aria-disabled="false"]').click();
    const everywhere = {childList: true, subtree: true};
    await new Promise(done => new MutationObserver(() => held() < before && done()).observe(document, everywhere));
    return performance.now() - began;
}"""


def browser_processes() -> list[psutil.Process]:
    return [process for process in psutil.Process().children(recursive=True) if "chrom" in process.name()]


@contextmanager
def slowed(times: int, find: Callable[[], list[psutil.Process]] = browser_processes) -> Iterator[None]:
    done = threading.Event()

    def throttle() -> None:
        while times > 1 and not done.is_set():
            processes = find()
            for _ in range(50):
                for act, slices in ((psutil.Process.suspend, times - 1), (psutil.Process.resume, 1)):
                    for process in processes:
                        with suppress(psutil.NoSuchProcess):
                            act(process)
                    time.sleep(slices * SLICE_SECONDS)

    (thread := threading.Thread(target=throttle)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def megabytes_in_use() -> float:
    renderers = (process for process in browser_processes() if "--type=renderer" in " ".join(process.cmdline()))
    return max(process.memory_full_info().pss for process in renderers) / 1e6


def seconds_to_finish(page: Page, url: str) -> float:
    page.goto("about:blank")
    page.wait_for_timeout(1000)  # Chromium goes on compiling for the page before.
    page.goto(url)
    return float(page.wait_for_function("() => window.finished", polling=200).json_value()) / 1000


def choices(count: int) -> list[View]:
    """The opening lead at each size of table, which is a round's longest thought."""
    return [Round.deal(Rules(players=2 + seed % 4), seed=seed).view(0) for seed in range(count)]


def in_browser(page: Page, jobs: list[Job]) -> list[float]:
    """The seconds that each job takes in the site's own worker, there and back."""
    timed = page.evaluate(RUN_JOBS, [list(pickle.dumps(job)) for job in jobs])
    for _, answer in timed:
        if error := pickle.loads(bytes(answer))[1]:
            raise error
    return [seconds for seconds, _ in timed]


def natively(jobs: list[Job]) -> float:
    began = time.perf_counter()
    for job in jobs:
        job()
    return time.perf_counter() - began


def measure(page: Page, site: StaticSite, slowdown: int) -> None:
    print(f"\nWith the processor slowed {slowdown} times:" if slowdown > 1 else "\nAt full speed:")
    decisions = {level: [partial(make_bot(level, 1).choose, view) for view in choices(8)] for level in LEVELS}
    solves = [partial(solve, Round.deal(Rules(players=2), seed=100 * slowdown + seed)) for seed in range(8)]
    native = {"expert's decision": natively(decisions["expert"]), "a full solve": natively(solves)}
    with slowed(slowdown):
        starts = [
            (seconds_to_finish(page, f"{site.url}../bare/"), seconds_to_finish(page, site.url))
            for _ in range(3 if slowdown == 1 else 1)
        ]
        bare, dealt = map(median, zip(*starts, strict=True))
        print(f"  return visit to a dealt hand: {dealt:.2f} s, {dealt / bare:.2f} times bare Pyodide's {bare:.2f} s")
        code = new_table(page, site.url, ["Me", "bot:easy", "bot:easy", "bot:easy"], starter=0, pace="tap")
        page.wait_for_selector(ASKED)
        left = seconds_to_finish(page, f"{site.url}#/t/{code}")
        print(f"  return visit to the table as it was left: {left:.2f} s, {left / bare:.2f} times bare Pyodide")
        page.wait_for_selector(ASKED)
        print(f"  from a tap to its card stored and shown: {page.evaluate(TIME_A_MOVE):.0f} ms")
        print(f"  memory at a table: {megabytes_in_use():.0f} MB")
        print(f"  the engine's worker starts in {in_browser(page, [rehearse])[0]:.2f} s")
        thoughts = {level: in_browser(page, jobs) for level, jobs in decisions.items()}
        print(f"  memory with the engine: {megabytes_in_use():.0f} MB")
        taken = {"expert's decision": sum(thoughts["expert"]), "a full solve": sum(in_browser(page, solves))}
    for name, seconds in taken.items():
        print(f"  {name}: {1000 * seconds / 8:.0f} ms, {seconds / native[name]:.2f} times native")
    longest = ", ".join(f"{level} {1000 * max(seconds):.0f}" for level, seconds in thoughts.items())
    print(f"  longest thought, of a beat of {1000 * BEATS['normal']:.0f} ms: {longest}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slowdown", type=int, nargs="+", default=[1, 4])
    slowdowns = parser.parse_args().slowdown
    rehearse()
    with TemporaryDirectory() as temporary, sync_playwright() as playwright:
        folder = Path(temporary)
        build(folder / "built")
        files = [path.read_bytes() for path in (folder / "built").rglob("*") if path.is_file()]
        compressed = sum(len(gzip.compress(data, 6)) for data in files)
        print(f"The site is {compressed / 1e6:.1f} MB with gzip, and {sum(map(len, files)) / 1e6:.1f} MB without.")
        with StaticSite(folder / "built", folder / "www", speed=None) as site:
            shutil.copytree(PYODIDE, bare := site.files.parent / "bare")
            (bare / "index.html").write_text(BARE_PYODIDE)
            (bare / "worker.js").write_text(BARE_WORKER)
            context = launch(playwright, folder / "profile", optimise=True, **PHONE)
            context.set_default_timeout(100_000)
            context.add_init_script(f"{DELIBERATE};{WATCH_FOR_A_HAND}")
            page = context.pages[0]
            seconds_to_finish(page, f"{site.url}../bare/")
            print(f"A first visit, over loopback, has a hand in {seconds_to_finish(page, site.url):.2f} s.")
            page.wait_for_function("() => navigator.serviceWorker.controller")
            for slowdown in slowdowns:
                measure(page, site, slowdown)
            context.close()


if __name__ == "__main__":
    main()
