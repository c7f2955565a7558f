"""A copy of the built site under a sub-path of a plain file server, with a faster clock and seeded deals."""

import inspect
import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from scripts.static_site.build import write_service_worker
from tests.browser.served import FastClock

SUB_PATH = "games/comet"
_HURRIED = """
import asyncio, functools, types
from comet_cards.offline.host import Host
{clock}
types.SimpleNamespace(Host=functools.partial(Host, clock=FastClock({speed}), seed=lambda: {seed}))
"""


class StaticSite:
    """`fetched` has the paths that were asked for. Those in `broken` are cut off halfway."""

    def __init__(self, built, folder, *, speed=40, seed=1):
        """With no `speed`, the site is served just as it was built."""
        self.root, self.files, self.port = folder, folder / SUB_PATH, 0
        self.fetched, self.broken = [], set()
        shutil.copytree(built, self.files)
        if speed:
            hurried = _HURRIED.format(clock=inspect.getsource(FastClock), speed=speed, seed=seed)
            host = 'pyimport("comet_cards.offline.host")'
            self.publish("js/offline/workers/application.js", host, f"runPython({json.dumps(hurried)})")
        self.start()

    def publish(self, path, old, new):
        """Make a new version of the site, by changing some text in one file."""
        text = (self.files / path).read_text(encoding="utf-8")
        assert old in text
        (self.files / path).write_text(text.replace(old, new), encoding="utf-8")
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
    def __init__(self, site, *arguments, **options):
        self.site = site
        super().__init__(*arguments, **options)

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
        destination.write(data[: len(data) // 2] if self.name in self.site.broken else data)

    def log_message(self, *_):
        pass
