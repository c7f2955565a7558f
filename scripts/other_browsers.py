"""Plays the static site in the browsers and through the broker that the tests do not use.

    sudo apt-get install firefox-esr webkit2gtk-driver xvfb nats-server
    .venv/bin/python -m scripts.other_browsers [firefox] [webkit] [mosquitto] [nats]

`firefox` and `webkit` play a round against `expert`, with a reload in the middle. `mosquitto` and `nats` play a round
among Chromium, Firefox and WebKitGTK through that broker, with Firefox as the host of one and WebKitGTK of the other.
No driver is needed: `other_browsers.js` plays from inside the page, and reports by asking the file server for a path.
"""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from scripts.static_site.build import build
from tests.browser.broker import Broker, await_port, free_port
from tests.browser.browsing import find_chromium
from tests.browser.static import StaticSite

PATIENCE_SECONDS = 300
REPORT = "report?"
NATS = """
server_name: comet
listen: "127.0.0.1:{0}"
jetstream {{ store_dir: "{folder}" }}
mqtt {{ listen: "127.0.0.1:{1}" }}
websocket {{ listen: "127.0.0.1:{2}", no_tls: true }}
"""


def command(browser: str, home: Path) -> list[str]:
    if browser == "firefox":
        return ["firefox-esr", "--headless", "--no-remote", "--profile", str(home)]
    if browser == "chromium":
        flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking"]
        flags.append("--remote-debugging-port=0")  # Without it, a headless browser closes once its page has loaded.
        return [find_chromium(), *flags, f"--user-data-dir={home}"]
    return ["xvfb-run", "--auto-servernum", str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))]


@contextmanager
def running(arguments: list[str], home: Path) -> Iterator[subprocess.Popen[bytes]]:
    home.mkdir()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(arguments, env=os.environ | {"HOME": str(home)}, start_new_session=True, **quiet)
    try:
        yield process
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@contextmanager
def broker_at(make: str, folder: Path) -> Iterator[str]:
    if make == "mosquitto":
        with Broker(folder) as broker:
            yield broker.url
        return
    ports = [free_port() for _ in range(3)]
    (configuration := folder / "nats.conf").write_text(NATS.format(*ports, folder=folder / "nats"))
    program = shutil.which("nats-server") or "/usr/sbin/nats-server"
    with running([program, "-c", str(configuration)], folder / "nats") as process:
        await_port(process, ports[2])
        yield f"ws://127.0.0.1:{ports[2]}/mqtt"


def reports(site: StaticSite, count: int) -> list[str]:
    """Waits for so many, or for a failure."""
    for _ in range(PATIENCE_SECONDS):
        found = [unquote(path.removeprefix(REPORT)) for path in site.fetched if path.startswith(REPORT)]
        if len(found) >= count or any(report.startswith("failed") for report in found):
            return found
        time.sleep(1)
    return [*found, "failed: a page made no report"]


def play(trial: str, built: Path, folder: Path) -> list[str]:
    folder.mkdir()
    with ExitStack() as stack:

        def open_page(browser: str, address: str) -> None:
            stack.enter_context(running([*command(browser, folder / browser), site.url + address], folder / browser))

        relays = [stack.enter_context(broker_at(trial, folder))] if trial in ("mosquitto", "nats") else []
        site = stack.enter_context(StaticSite(built, folder / "www", speed=10, relays=relays))
        shutil.copy(Path(__file__).with_suffix(".js"), site.files / "player.js")
        site.publish("index.html", '<script type="module" src="player.js"></script>')
        if not relays:
            open_page(trial, "")
            return reports(site, 1)
        host, other = ("firefox", "webkit") if trial == "mosquitto" else ("webkit", "firefox")
        open_page(host, "#/setup")
        if not (address := reports(site, 1)[0]).startswith("#"):
            return [address]
        for guest in (other, "chromium"):
            open_page(guest, address)
        found = reports(site, 4)[1:]
        agree = len({report.partition(", in ")[0] for report in found}) == 1
        return found if agree else [*found, "failed: the totals differ"]


def main() -> None:
    failed = False
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        build(built := Path(temporary) / "built")
        for trial in sys.argv[1:] or ("firefox", "webkit", "mosquitto", "nats"):
            for report in play(trial, built, Path(temporary) / trial):
                print(f"{trial}: {report}", flush=True)
                failed |= not report.startswith("passed")
    sys.exit(failed)


if __name__ == "__main__":
    main()
