"""Compiled code on disk. An entry is one file, named by all that its code depends on and checked when it is read.

Numba's own cache overlooks a change in a file that a kernel imports. It also keeps an index apart from the code, so
that after a failed write it runs the code of the version before.
"""

import ast
import contextlib
import functools
import hashlib
import inspect
import os
import pickle
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import llvmlite
import numba
import platformdirs
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

_SOURCE_ROOT = Path(__file__).parents[2]
_DIGEST_BYTES = hashlib.sha256().digest_size
_KEPT_SECONDS = 30 * 24 * 60 * 60


class CompileCache:
    """One function's entries, behind the methods that a Numba dispatcher calls."""

    cache_path = None

    def __init__(self, function: Callable[..., Any], options: str) -> None:
        self._source = Path(inspect.getfile(function))
        self._name = f"{function.__module__}.{function.__name__}"
        self._stamp = source_stamp(self._source), function.__code__.co_firstlineno, options

    def load_overload(self, signature: object, context: Any) -> Any:
        context.refresh()
        if data := read_entry(self._source, self._name, self._key(signature, context)):
            with contextlib.suppress(Exception):  # Unpickling can raise anything, and compiling mends it all.
                return CompileResult._rebuild(context, *pickle.loads(data))
        return None

    def save_overload(self, signature: object, result: Any) -> None:
        if not result.library.has_dynamic_globals:
            write_entry(self._source, self._name, self._key(signature, result.target_context), dumps(result._reduce()))

    def _key(self, signature: object, context: Any) -> str:
        settings = sorted(
            item for item in os.environ.items() if item[0].startswith("NUMBA_") and "CACHE" not in item[0]
        )
        return repr((self._stamp, signature, context.codegen().magic_tuple(), settings))


def read_entry(source: Path, name: str, key: str) -> bytes | None:
    """What was stored under this name and key, unless it is missing or damaged."""
    for path in _paths(source, name, key):
        with contextlib.suppress(OSError):
            stored = path.read_bytes()
            digest, data = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
            if digest == _checksum(path, data):
                return data
    return None


def write_entry(source: Path, name: str, key: str, data: bytes) -> None:
    """Store an entry in the first folder that takes it. A full disk costs the next run time, and this one nothing."""
    for path in _paths(source, name, key):
        with contextlib.suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            for other in path.parent.glob(f"{name}-*.compiled"):
                if other.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    other.unlink()
            path.write_bytes(_checksum(path, data) + data)
            return


def _checksum(path: Path, data: bytes) -> bytes:
    """Half an entry fails this, so writers need no lock and no draft."""
    return hashlib.sha256(path.name.encode() + data).digest()


def _paths(source: Path, name: str, key: str) -> list[Path]:
    versions = sys.implementation.cache_tag, numba.__version__, llvmlite.__version__
    file = f"{name}-{hashlib.sha256(repr((key, versions)).encode()).hexdigest()[:24]}.compiled"
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        return [Path(chosen, file)]
    return [source.parent / "__pycache__" / file, platformdirs.user_cache_path("comet", appauthor=False) / file]


@functools.cache
def source_stamp(source: Path) -> str:
    """A digest of a file and of all the engine's files that it imports at its top, directly or not."""
    digests: dict[Path, bytes] = {}
    waiting = [source]
    while waiting:
        if (path := waiting.pop()) not in digests:
            digests[path], imported = _read(path)
            waiting += imported
    return hashlib.sha256(b"".join(sorted(digests.values()))).hexdigest()


@functools.cache
def _read(source: Path) -> tuple[bytes, list[Path]]:
    text = source.read_bytes()
    names: list[str] = []
    for node in ast.parse(text).body:
        if isinstance(node, ast.Import):
            names += (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names += (f"{node.module}{tail}" for alias in node.names for tail in ("", f".{alias.name}"))
    stems = [_SOURCE_ROOT.joinpath(*name.split(".")) for name in names if name.startswith(__package__)]
    files = (file for stem in stems for file in (stem.with_suffix(".py"), stem / "__init__.py"))
    return hashlib.sha256(text).digest(), [file for file in files if file.is_file()]
