"""The real server in a process of its own, with a faster clock and seeded deals.

Importing the server takes a second, and forking it takes none. So this module, when it is run, imports it once and
forks a server for each line of options on its input. A server answers with its process's id and its port.
"""

import asyncio
import contextlib
import functools
import json
import os
import signal
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

import psutil

import comet_cards.locales
from tests.browser.fast_clock import FastClock
from tests.helpers import ROOT


@functools.cache
def _parent():
    """It ends with this process, which closes its input."""
    command = [sys.executable, "-m", __name__]
    return subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


class Served:
    def __init__(self, data_dir, *, speed=40, seed=1, port=0, public_url=None, locales=None):
        """`locales` is a folder of catalogues, which take the place of Comet's own."""
        self.port = port
        self.options = {
            "data_dir": Path(data_dir).absolute(),
            "speed": speed,
            "seed": seed,
            "public_url": public_url,
            "locales": locales,
        }
        self.start()

    def start(self):
        self._log = tempfile.NamedTemporaryFile("r", encoding="utf-8")  # noqa: SIM115
        options = {**self.options, "port": self.port, "log": self._log.name}
        print(json.dumps(options, default=str), file=_parent().stdin, flush=True)
        pid, self.port = json.loads(_parent().stdout.readline())
        assert self.port, self._log.read()
        self.process, self.url = psutil.Process(pid), f"http://127.0.0.1:{self.port}/"

    def kill(self):
        """As `kill -9` does. Returns what the server logged."""
        with contextlib.suppress(psutil.NoSuchProcess):
            self.process.kill()
            self.process.wait()
        return Path(self._log.name).read_text(encoding="utf-8")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        assert "Traceback" not in (log := self.kill()), log


def _fork_servers():
    from comet_cards.server.addresses import LOOPBACK, PublicUrl, Site
    from comet_cards.server.server import serve

    async def run(data_dir, log, speed=1, seed=1, port=0, public_url=None, locales=None):
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.dup2(os.open(log, os.O_WRONLY), sys.stderr.fileno())
        if locales:
            comet_cards.locales.FOLDER = Path(locales)
        site = Site(LOOPBACK, port, public_url and PublicUrl.parse(public_url))
        await serve(site, Path(data_dir), lambda *_: answer(site.port), clock=FastClock(speed), seed=lambda: seed)

    def answer(port):
        """Only the first answer is heard. A server announces itself again when it is opened to the network."""
        print(json.dumps([os.getpid(), port]), flush=True)
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # So that a killed server leaves no zombie.
    for line in sys.stdin:
        if not os.fork():
            try:
                asyncio.run(run(**json.loads(line)))
            except Exception:
                traceback.print_exc()
                answer(None)
            return


if __name__ == "__main__":
    _fork_servers()
