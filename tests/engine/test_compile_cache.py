"""Each run imports a copy of the engine afresh, as a new process would."""

import importlib
import os
import resource
import shutil
import sys

import pytest

from tests.helpers import ROOT

HEAD = "from comet_cards.engine.jit import kernel\n"


class Checkout:
    def __init__(self, root):
        self.root, self.engine = root, root / "comet_cards" / "engine"
        self.engine.mkdir(parents=True)
        for package in (self.engine, self.engine.parent):
            (package / "__init__.py").touch()
        for name in ("jit.py", "native.py", "compile_cache.py"):
            shutil.copy(ROOT / "src" / "comet_cards" / "engine" / name, self.engine)
        self.write("caller", "from comet_cards.engine.callee import value\n@kernel\ndef call(): return value()")
        self.set_value(1)

    def write(self, module, source):
        (self.engine / f"{module}.py").write_text(HEAD + source)

    def set_value(self, value):
        self.write("callee", f"@kernel\ndef value(): return {value}")

    def run(self):
        with pytest.MonkeyPatch.context() as patch:
            for name in ours():
                patch.delitem(sys.modules, name)
            patch.syspath_prepend(self.root)
            patch.setattr(sys, "dont_write_bytecode", True)
            try:
                call = importlib.import_module("comet_cards.engine.caller").call
                return call(), "cached" if call.stats.cache_hits else "compiled"
            finally:
                for name in ours():
                    del sys.modules[name]


def ours():
    return [name for name in sys.modules if name.startswith("comet_cards")]


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def checkout(tmp_path, cache):
    return Checkout(tmp_path / "checkout")


def test_an_entry_serves_any_checkout_until_a_callee_changes(checkout, tmp_path):
    assert checkout.run() == (1, "compiled")
    assert Checkout(tmp_path / "another").run() == (1, "cached")
    checkout.set_value(2)
    assert checkout.run() == (2, "compiled")


def test_after_a_failed_write_the_version_before_does_not_run(checkout):
    checkout.run()
    checkout.set_value(2)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2048, limits[1]))
    try:
        on_a_full_disk = checkout.run()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [on_a_full_disk, checkout.run(), checkout.run()] == [(2, "compiled"), (2, "compiled"), (2, "cached")]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: data[:500] + bytes(64) + data[564:]],
    ids=["empty", "cut", "zeroed"],
)
def test_a_damaged_entry_is_a_miss_and_is_mended(checkout, cache, damage):
    checkout.run()
    for entry in cache.iterdir():
        entry.write_bytes(damage(entry.read_bytes()))
    assert [checkout.run(), checkout.run()] == [(1, "compiled"), (1, "cached")]


def test_a_read_only_package_uses_the_users_cache_folder(checkout, cache, monkeypatch):
    (checkout.engine / "__pycache__").touch()  # Not even the superuser can write into this.
    monkeypatch.delenv("NUMBA_CACHE_DIR")
    for name in ("XDG_CACHE_HOME", "HOME"):
        monkeypatch.setenv(name, str(cache))
    assert [checkout.run(), checkout.run()] == [(1, "compiled"), (1, "cached")]


def test_old_entries_go_when_their_kernel_is_compiled_again(checkout, cache):
    checkout.run()
    old = set(cache.iterdir())
    for entry in old:
        os.utime(entry, (0, 0))
    checkout.set_value(2)
    checkout.run()
    assert len(old) == len(set(cache.iterdir()) - old) == len(list(cache.iterdir()))
