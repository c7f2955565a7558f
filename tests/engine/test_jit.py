"""What a kernel may do, and the portable build."""

import os
import subprocess
import sys

import numba
import numpy as np
import pytest

from comet_cards.engine import jit
from comet_cards.engine.bits import DECK, nth_bit


def python(code, **env):
    done = subprocess.run([sys.executable, "-c", code], env={**os.environ, **env}, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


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


@pytest.mark.slow
def test_a_processor_with_no_special_instructions_gets_the_same_bits(tmp_path):
    code = (
        "from comet_cards.engine.bits import DECK, nth_bit; print(*(nth_bit(DECK, n) for n in range(51)));"
        "print('bmi.pdep' in nth_bit.inspect_llvm(nth_bit.signatures[0]))"
    )
    portable = python(code, NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="", NUMBA_CACHE_DIR=str(tmp_path))
    assert portable == [*(str(nth_bit(DECK, n)) for n in range(51)), "False"]


def test_the_light_modules_load_no_numba():
    modules = "comet_cards.engine.warm, comet_cards.engine.actions, comet_cards.arena.simulation"
    assert python(f"import sys, {modules}; print('numba' in sys.modules)") == ["False"]
