"""The cache, the portable build and warming, each in a process of its own where that matters."""

import os
import shutil
import subprocess
import sys

import numba
import numpy as np
import pytest

from comet_cards.engine import jit
from comet_cards.engine.bits import DECK, nth_bit
from comet_cards.engine.warm import warm
from tests.helpers import ROOT

THREE_RUNS = """
import os, pathlib, sys
for value in (1, 1, 2):
    source = f"from comet_cards.engine.jit import kernel\\n@kernel\\ndef value(): return {value}"
    pathlib.Path(os.environ["CALLEE"]).write_text(source)
    from comet_cards.engine.caller import call
    print(call(), "cached" if call.stats.cache_hits else "compiled", sep=",")
    for name in [name for name in sys.modules if name.startswith("comet_cards")]:
        del sys.modules[name]
"""


def python(code, **env):
    done = subprocess.run([sys.executable, "-c", code], env={**os.environ, **env}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_the_cache_notices_a_changed_callee_and_does_without_the_packages_folder(tmp_path):
    engine = tmp_path / "comet_cards" / "engine"
    engine.mkdir(parents=True)
    for package in (engine, engine.parent):
        (package / "__init__.py").touch()
    (engine / "__pycache__").touch()  # Not even the superuser can write into this.
    shutil.copy(ROOT / "src" / "comet_cards" / "engine" / "jit.py", engine)
    head = "from comet_cards.engine.jit import kernel\n"
    (engine / "caller.py").write_text(
        f"{head}from comet_cards.engine.callee import value\n@kernel\ndef call(): return value()"
    )
    home = str(tmp_path / "home")
    env = {"PYTHONPATH": str(tmp_path), "NUMBA_CACHE_DIR": "", "XDG_CACHE_HOME": home, "HOME": home}

    assert python(THREE_RUNS, CALLEE=str(engine / "callee.py"), **env) == ["1,compiled", "1,cached", "2,compiled"]


def test_a_kernel_that_cannot_be_cached_still_runs():
    scope = {}
    exec("def double(x): return 2 * x", scope)
    assert jit.kernel(scope["double"])(21) == 42


def test_a_kernel_cannot_allocate():
    def zeros():
        return np.zeros(3).size

    with pytest.raises(numba.NumbaError, match="zeros"):
        jit.kernel(zeros)()
    assert jit.allocating(zeros)() == 3


def test_a_processor_with_no_special_instructions_gets_the_same_bits(tmp_path):
    code = (
        "from comet_cards.engine.bits import DECK, nth_bit; print(*(nth_bit(DECK, n) for n in range(51)));"
        "print('bmi.pdep' in nth_bit.inspect_llvm(nth_bit.signatures[0]))"
    )
    portable = python(code, NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="", NUMBA_CACHE_DIR=str(tmp_path))
    assert portable == [*(str(nth_bit(DECK, n)) for n in range(51)), "False"]


def test_warming_compiles_in_a_child_and_only_loads_here(tmp_path, monkeypatch):
    (tmp_path / "cold.py").write_text(
        "from comet_cards.engine.jit import kernel\n@kernel\ndef answer(): return 42\ndef rehearse(): answer()"
    )
    monkeypatch.syspath_prepend(tmp_path)
    warming = warm("cold:rehearse")
    assert warm("cold:rehearse") is warming
    assert warming.wait()
    assert warming.done
    stats = sys.modules.pop("cold").answer.stats
    assert (len(stats.cache_hits), len(stats.cache_misses)) == (1, 0)


def test_the_light_modules_load_no_numba():
    modules = "comet_cards.engine.warm, comet_cards.engine.actions, comet_cards.arena.simulation"
    assert python(f"import sys, {modules}; print('numba' in sys.modules)") == ["False"]
