"""A copy of the built site under a sub-path of a plain file server, with a faster clock and seeded deals."""

import gzip
import io
import json
import shutil
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from comet_cards.api.socket import HEARTBEAT_SECONDS
from scripts.static_site.build import write_index, write_service_worker
from scripts.static_site.relays import parse_relay

SUB_PATH = "games/comet"
_MAIN = """
import functools
from comet_cards.offline import host
from fast_clock import FastClock
host.HEARTBEAT_SECONDS = {heartbeat}
Host = functools.partial(host.Host, clock=FastClock({speed}), seed=lambda: {seed})
"""


class StaticSite:
    """`fetched` has the paths that were asked for. Those in `broken` are cut off halfway."""

    def __init__(self, built, folder, *, speed=40, seed=1, relays=(), heartbeat=HEARTBEAT_SECONDS):
        """With no `speed`, the site is served just as it was built."""
        self.root, self.files, self.port = folder, folder / SUB_PATH, 0
        self.fetched, self.broken = [], set()
        shutil.copytree(built, self.files)
        self.relays = [parse_relay(url) for url in relays]
        if relays:
            write_index(self.files, self.relays)
            write_service_worker(self.files)
        if speed:
            self._hurry(speed=speed, seed=seed, heartbeat=heartbeat)
        self.start()

    def _hurry(self, **settings):
        """Give the application's worker one more archive, whose module passes a clock and a seed to the host."""
        archive, index = self.files / "python/hurried.bin", self.files / "python/index.json"
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as modules:
            modules.write(Path(__file__).with_name("fast_clock.py"), "fast_clock.py")
            modules.writestr("hurried.py", _MAIN.format(**settings))
        archive.write_bytes(gzip.compress(packed.getvalue()))
        listed = json.loads(index.read_bytes())
        listed["sizes"][archive.name] = archive.stat().st_size
        listed["workers"]["application"]["archives"].append(archive.name)
        listed["workers"]["application"]["main"] = "hurried"
        index.write_text(json.dumps(listed))
        write_service_worker(self.files)

    def publish(self, path, more):
        """Make a new version of the site, in which one file has some more text at its end."""
        with (self.files / path).open("a", encoding="utf-8") as file:
            file.write(more)
        write_service_worker(self.files)

    def start(self):
        self._server = _Server(("127.0.0.1", self.port), partial(_Handler, self, directory=self.root))
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/{SUB_PATH}/"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def kill(self):
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, *_):
        """A browser that closes drops its downloads."""


class _Handler(SimpleHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def __init__(self, site, *arguments, **options):
        self.site = site
        super().__init__(*arguments, **options)

    def parse_request(self):
        """A connection that outlives its server is closed unanswered."""
        self.close_connection = True
        return self.server.fileno() >= 0 and super().parse_request()

    def guess_type(self, path):
        """Some hosts do not know WebAssembly."""
        is_unknown = self.name.startswith("python/") and self.name.endswith(".wasm")
        return "application/octet-stream" if is_unknown else super().guess_type(path)

    def send_head(self):
        self.name = self.path.removeprefix(f"/{SUB_PATH}/")
        self.site.fetched.append(self.name)
        del self.headers["If-Modified-Since"]  # A test can publish twice within a second.
        return super().send_head()

    def copyfile(self, source, destination):
        data = source.read()
        self.close_connection = self.name in self.site.broken
        destination.write(data[: len(data) // 2] if self.close_connection else data)

    def log_message(self, *_):
        pass
