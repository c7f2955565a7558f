"""Plays a round of the static site against `expert` in Firefox and in WebKitGTK, with a reload in the middle.

    sudo apt-get install firefox-esr webkit2gtk-driver xvfb
    .venv/bin/python -m scripts.other_browsers [firefox] [webkit]

No driver is needed: `other_browsers.js` plays from inside the page, and reports by asking the file server for a path.
"""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from scripts.static_site.build import build
from tests.browser.static import StaticSite

PATIENCE_SECONDS = 300
REPORT = "report?"


def command(browser: str, home: Path) -> list[str]:
    if browser == "firefox":
        return ["firefox-esr", "--headless", "--no-remote", "--profile", str(home)]
    return ["xvfb-run", "--auto-servernum", str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))]


def play(browser: str, built: Path, folder: Path) -> str:
    with StaticSite(built, folder / "www", speed=10) as site:
        shutil.copy(Path(__file__).with_suffix(".js"), site.files / "player.js")
        site.publish("index.html", '<script type="module" src="player.js"></script>')
        (home := folder / "home").mkdir()
        running = subprocess.Popen(
            [*command(browser, home), site.url],
            env=os.environ | {"HOME": str(home)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            for _ in range(PATIENCE_SECONDS):
                time.sleep(1)
                for path in site.fetched:
                    if path.startswith(REPORT):
                        return unquote(path.removeprefix(REPORT))
            return "failed: the page made no report"
        finally:
            os.killpg(running.pid, signal.SIGTERM)
            running.wait()


def main() -> None:
    reports = []
    with TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        build(built := Path(temporary) / "built")
        for browser in sys.argv[1:] or ("firefox", "webkit"):
            reports.append(play(browser, built, Path(temporary) / browser))
            print(f"{browser}: {reports[-1]}")
    sys.exit(not all(report.startswith("passed") for report in reports))


if __name__ == "__main__":
    main()
