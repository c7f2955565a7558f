import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from comet_cards.engine.warm import warm

ENDLESS = """
import os, pathlib
def rehearse():
    pathlib.Path(__file__).with_name(f"{os.getpid()}.pid").touch()
    while True:
        pass
"""


@pytest.mark.slow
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


def until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL], ids=lambda ending: ending.name)
def test_the_child_ends_with_its_parent_which_never_takes_over(tmp_path, ending):
    (tmp_path / "endless.py").write_text(ENDLESS)
    slow_to_exit = (
        "import atexit, signal, time; from comet_cards.engine.warm import warm;"
        "signal.signal(signal.SIGINT, signal.default_int_handler); atexit.register(time.sleep, 0.3);"
        f"import sys; sys.path.append({str(tmp_path)!r}); warm('endless:rehearse').wait()"
    )
    with subprocess.Popen([sys.executable, "-c", slow_to_exit], process_group=0, stderr=subprocess.DEVNULL) as parent:
        (started,) = until(lambda: list(tmp_path.glob("*.pid")))
        child = psutil.Process(int(started.stem))
        os.killpg(parent.pid, ending)
    until(lambda: has_ended(child))
    assert list(tmp_path.glob("*.pid")) == [started]
