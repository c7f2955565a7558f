"""A table of four phones through Mosquitto: the time to a seat, a tap, the bytes of a round, and a broker's load.

    .venv/bin/python -m benchmarks.relay [--tables 250 500 1000 2000]

Each phone's link to the broker has 100 ms of delay each way. The host has a browser of its own, slowed fourfold.
"""

import argparse
import asyncio
import gzip
import resource
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from benchmarks.broker_load import Message, carry, round_trips
from benchmarks.static_site import TIME_A_MOVE, browser_processes, slowed
from scripts.static_site.build import build
from tests.browser.broker import ID_BYTES, Broker, Wire
from tests.browser.browsing import ASKED, DELIBERATE, ENDING, LEGAL, PHONE, button, launch, new_table, take_turn
from tests.browser.family import NO_PYTHON, invite, sit_down
from tests.browser.static import StaticSite

DELAY_SECONDS, SLOWDOWN, GUESTS, LEAST_TAPS = 0.1, 4, 3, 15
THOUGHT_SECONDS = 1
"""Before a guest's tap. Without it, the four pages are still drawing the last move on the same few cores."""


def seat(page: Page, site: StaticSite, link: str, name: str) -> tuple[float, int]:
    """The seconds from a first visit to a seat, and the bytes fetched by then if each file is sent with gzip."""
    fetched, began = len(site.fetched), time.monotonic()
    sit_down(page, link, name)
    seconds, files = time.monotonic() - began, [site.files / (path or "index.html") for path in site.fetched[fetched:]]
    return seconds, sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)


def play(host: Page, guests: list[Page]) -> list[float]:
    """Play the round. Returns the milliseconds from each guest's tap until its card has left the hand."""
    taps = []
    while not guests[0].locator(ENDING).count():
        if host.locator(ASKED).count():
            take_turn(host)
        for guest in guests:
            if guest.locator(ASKED).count() and guest.locator(LEGAL).first.get_attribute("data-card") == "9D":
                take_turn(guest)  # The Comet may ask a question first.
            elif guest.locator(ASKED).count():
                time.sleep(THOUGHT_SECONDS)
                taps.append(guest.evaluate(TIME_A_MOVE))
        time.sleep(0.2)
    return taps


def at_a_table(site: StaticSite, wire: Wire) -> tuple[list[Message], float]:
    """Returns the messages of the first round, and its seconds."""
    with sync_playwright() as playwright, launch(playwright, optimise=True) as hosting:
        host = hosting.new_page(**PHONE)
        host.add_init_script(DELIBERATE)
        host.set_default_timeout(100_000)
        new_table(host, site.url, ["Host", *[None] * GUESTS], {"target": 1000}, starter=1)
        link, hosts_processes = invite(host), browser_processes()
        host.wait_for_function("() => navigator.serviceWorker.controller")
        with launch(playwright, optimise=True, paint=False) as others, slowed(SLOWDOWN, lambda: hosts_processes):
            guests = [others.new_page(**PHONE) for _ in range(GUESTS)]
            for guest in guests:
                guest.add_init_script(f"{DELIBERATE};{NO_PYTHON}")
            seconds, sizes = zip(*(seat(page, site, link, f"Guest {n}") for n, page in enumerate(guests)), strict=True)
            print(f"From the link to a seat: {median(seconds):.1f} s, after {max(sizes) / 1000:.0f} kB.")
            wire.sent, began = [], time.monotonic()
            button(guests[0], "Start").click()
            taps = play(host, guests)
            messages, seconds = wire.messages, time.monotonic() - began
            while len(taps) < LEAST_TAPS:
                for page in (host, *guests):
                    button(page, "Next round").click()
                guests[0].wait_for_selector(ENDING, state="detached")
                taps += play(host, guests)
    network = 1000 * median(wire.run(round_trips(wire.url, 9)))
    print(f"The network's round trip: {network:.0f} ms.")
    print(f"A guest's {len(taps)} taps were shown {median(taps) - network:.0f} ms later at the median,", end=" ")
    print(f"and {max(taps) - network:.0f} ms at most.")
    topics = list(dict.fromkeys(payload[: ID_BYTES // 2] for _, payload in messages))
    return [
        Message(topics.index(payload[: ID_BYTES // 2]), topic.endswith("/host"), len(payload))
        for topic, payload in messages
    ], seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[250, 500, 1000, 2000])
    loads = parser.parse_args().tables
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with TemporaryDirectory() as temporary:
        build((folder := Path(temporary)) / "built")
        with (
            Broker(folder) as broker,
            Wire(broker, DELAY_SECONDS) as wire,
            StaticSite(folder / "built", folder / "www", speed=1, relays=[wire.url]) as site,
        ):
            messages, seconds = at_a_table(site, wire)
        total = sum(message.size for message in messages)
        print(f"A round of {seconds:.0f} s: {len(messages)} messages and {total / 1000:.0f} kB for the host,", end=" ")
        print(f"of which each guest has {total / GUESTS / 1000:.0f} kB.")
        for tables in loads:
            with Broker(folder) as broker:
                print(asyncio.run(carry(broker, tables, messages, seconds)))


if __name__ == "__main__":
    main()
