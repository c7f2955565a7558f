"""The real server in a process of its own, with a faster clock and seeded deals."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

from tests.helpers import ROOT


class Served:
    def __init__(self, data_dir, *, speed=40, seed=1, port=0, public_url=None):
        self.options = {"data_dir": str(data_dir), "speed": speed, "seed": seed, "port": port, "public_url": public_url}
        self.start()

    def start(self):
        command = [sys.executable, "-m", "tests.browser.served", json.dumps(self.options)]
        self.process = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.port = self.options["port"] = int(self.process.stdout.readline() or sys.exit(self.process.stderr.read()))
        self.url = f"http://127.0.0.1:{self.port}/"

    def kill(self):
        """As `kill -9` does. Returns what the server logged."""
        self.process.kill()
        return self.process.communicate()[1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        assert "Traceback" not in (log := self.kill()), log


class FastClock:
    def __init__(self, speed):
        self.loop, self.speed = asyncio.get_running_loop(), speed

    def time(self):
        return self.loop.time() * self.speed

    def call_later(self, delay, callback):
        return self.loop.call_later(delay / self.speed, callback)


async def main(data_dir, speed, seed, port, public_url):
    from comet_cards.server.addresses import LOOPBACK, PublicUrl, Site
    from comet_cards.server.server import serve

    def announce(site, _):
        print(site.port, flush=True)

    site = Site(LOOPBACK, port, public_url and PublicUrl.parse(public_url))
    await serve(site, Path(data_dir), announce, clock=FastClock(speed), seed=lambda: seed)


if __name__ == "__main__":
    asyncio.run(main(**json.loads(sys.argv[1])))
