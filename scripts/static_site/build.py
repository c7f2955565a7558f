"""The static site is the server's pages, with the application beside them and a host that runs it in the browser."""

import asyncio
import base64
import hashlib
import html
import json
import posixpath
import re
import shutil
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from comet_cards import __version__
from comet_cards.locales import languages, page_catalogue
from comet_cards.offline.host import Host
from scripts.static_site.python import write_python
from scripts.static_site.relays import Relay, origin_of, write_libraries
from scripts.static_site.tools import PACKAGE, BuildError

SERVICE_WORKER = "service-worker.js"

_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; connect-src 'self'"
_HEAD = """\
    <meta http-equiv="Content-Security-Policy" content="{policy}" />
    <meta name="comet-site" content="{site}" />
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="icon-192.png" />
    <link rel="stylesheet" href="css/offline.css" />
    <script async src="js/offline/preload.js" data-modules="{modules}"></script>
"""
_IMPORT = re.compile(r'^(?:import\b.*|\}) from "(.+)";$', re.MULTILINE)


def build(folder: Path, relays: Sequence[Relay] = ()) -> None:
    """Of an earlier build in `folder`, everything is replaced. A file beside it, such as CNAME, stays."""
    _check_may_fill(folder)
    with TemporaryDirectory() as temporary:
        site = Path(temporary) / "site"
        _write_pages(site)
        write_index(site, relays)
        _write_languages(site)
        write_python(site / "python")
        write_service_worker(site)
        folder.mkdir(parents=True, exist_ok=True)
        for entry in site.iterdir():
            if (folder / entry.name).is_dir():
                shutil.rmtree(folder / entry.name)
            shutil.move(entry, folder / entry.name)


def write_service_worker(site: Path) -> None:
    """It names every other file by its digest, so any change to the site makes a new version.

    Files that begin with a dot are left out, as hosts leave them out. It keeps `index.bin` in place of the page.
    """
    shutil.copyfile(site / "index.html", site / "index.bin")
    files = (path for path in sorted(site.rglob("[!.]*")) if path.is_file() and path.name != SERVICE_WORKER)
    digests = {
        path.relative_to(site).as_posix(): "sha256-"
        + base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
        for path in files
    }
    source = (PACKAGE / "pages/js/offline/workers" / SERVICE_WORKER).read_text(encoding="utf-8")
    (site / SERVICE_WORKER).write_text(source.replace("FILES = {}", f"FILES = {json.dumps(digests)}"), encoding="utf-8")


def _check_may_fill(folder: Path) -> None:
    if folder.exists() and not (folder / "python" / "comet.bin").exists():
        others = sorted(
            path.name for path in folder.iterdir() if not path.name.startswith(".") and path.name != "CNAME"
        )
        if others:
            raise BuildError(f"{folder} holds other files, such as {others[0]}. Choose a new or empty folder.")


def _write_pages(site: Path) -> None:
    unwanted = shutil.ignore_patterns(".*", "*.d.ts", "tsconfig.json", SERVICE_WORKER)
    for source in (PACKAGE / "pages", Path(__file__).parent / "assets"):
        shutil.copytree(source, site, ignore=unwanted, dirs_exist_ok=True)


def write_index(site: Path, relays: Sequence[Relay], version: str = __version__) -> None:
    """Write the page, which names the relays, and if there are any, the libraries that reach them."""
    described = html.escape(json.dumps({"version": version, "relays": relays}))
    modules = " ".join(_with_imports("js/main.js", "js/table/screen.js"))
    head = _HEAD.format(policy=" ".join([_POLICY, *map(origin_of, relays)]), site=described, modules=modules)
    page = (PACKAGE / "pages" / "index.html").read_text(encoding="utf-8")
    (site / "index.html").write_text(page.replace("    <script", f"{head}    <script", 1), encoding="utf-8")
    if relays:
        write_libraries(site / "js" / "libraries")


def _with_imports(*modules: str) -> list[str]:
    """These modules of the pages, and all that must load before they can run."""
    found = list(modules)
    for module in found:
        for imported in _IMPORT.findall((PACKAGE / "pages" / module).read_text(encoding="utf-8")):
            if (path := posixpath.normpath(f"{module}/../{imported}")) not in found:
                found.append(path)
    return found


def _write_languages(site: Path) -> None:
    for name in ("locales", "answers"):
        (site / name).mkdir()
    (site / "locales" / "index.json").write_text(json.dumps(languages()))
    for language in languages():
        (site / "locales" / f"{language}.json").write_bytes(page_catalogue(language))
        with ThreadPoolExecutor() as pool:  # Playwright, in a test or a benchmark, has this thread's event loop.
            calls = pool.submit(asyncio.run, _first_calls(language)).result()
        (site / "answers" / f"{language}.json").write_text(json.dumps(calls))


async def _first_calls(language: str) -> list[dict[str, Any]]:
    """The calls of the first page and its rules, with their answers, which the page then has before Python."""
    host = Host(":memory:", _no_worker)

    async def call(path: str, body: object) -> dict[str, Any]:
        answer = await host.call("POST", path, language, json.dumps(body).encode())
        return {"path": path, "body": body, "answer": json.loads(answer.body)}

    welcome = await call("welcome", {})
    play_now = welcome["answer"]["options"]["standard"] | {"players": 3}  # As `soloSetup` in the pages has it.
    return [welcome, await call("rules", play_now)]


async def _no_worker(_: bytes) -> Any:
    raise BuildError("the first page's calls must need no background work")
