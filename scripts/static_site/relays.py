"""The MQTT brokers that a site names, and the libraries with which its pages reach them."""

import shutil
from pathlib import Path
from urllib.parse import unquote, urlsplit

from scripts.static_site.tools import ROOT, BuildError

Relay = dict[str, str]
"""A broker's `url`, with a `username` and `password` if it needs them."""

_LIBRARIES = {"hpke": "index.js", "mqtt": "dist/mqtt.esm.js", "uqr": "dist/index.mjs"}
_THIS_MACHINE = ("localhost", "127.0.0.1")


def parse_relay(text: str) -> Relay:
    """The credentials end at the last `@`, so of a password's characters only `%` needs an escape."""
    scheme, _, rest = text.strip().partition("://")
    login, _, place = rest.rpartition("@")
    username, _, password = login.partition(":")
    try:
        url = urlsplit(f"{scheme}://{place}")
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:  # Its words may quote a password.
        raise BuildError("a relay's host or port cannot be read: write wss://[name:password@]host:port/path") from None
    if not host.replace("-", "").replace(".", "").isalnum() or url.scheme not in ("ws", "wss"):
        raise BuildError("a relay is a broker's WebSocket address, such as wss://broker.example:8884/mqtt")
    if url.scheme == "ws" and host not in _THIS_MACHINE:
        raise BuildError(f"the relay at {host} needs wss://, since a page on https cannot open a plain ws://")
    address = url._replace(netloc=f"{host}:{port}" if port else host, path=url.path or "/", fragment="").geturl()
    credentials = {"username": username, "password": password}
    return {"url": address, **{name: unquote(value) for name, value in credentials.items() if value}}


def origin_of(relay: Relay) -> str:
    return "/".join(relay["url"].split("/")[:3])


def write_libraries(folder: Path) -> None:
    """Copy each from npm, with its licence."""
    folder.mkdir(exist_ok=True)
    for name, file in _LIBRARIES.items():
        package = ROOT / "node_modules" / name
        shutil.copyfile(package / file, folder / f"{name}.js")
        shutil.copyfile(next(package.glob("LICENSE*")), folder / f"{name}-licence.txt")
