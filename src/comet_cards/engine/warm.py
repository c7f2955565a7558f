"""Getting compiled code ready in the background, while a game or a server goes on.

Compiling holds the GIL for seconds on end. So a child process of low priority compiles into the cache, and only then
does a thread load the result, which is quick. Importing this module loads no Numba.
"""

import atexit
import contextlib
import functools
import os
import pkgutil
import subprocess
import sys
import threading

_lock = threading.Lock()


class Warming:
    """One entry point on its way. If the child cannot fill the cache, the thread compiles, and nothing is lost."""

    def __init__(self, entry: str) -> None:
        self._entry = entry
        self._done = threading.Event()
        threading.Thread(target=self._run, name="comet-warming", daemon=True).start()

    @property
    def done(self) -> bool:
        """Whether a call to the kernels would now start at once."""
        return self._done.is_set()

    def wait(self, timeout: float | None = None) -> bool:
        """Wait until it is done, or for so many seconds, and say whether it is."""
        return self._done.wait(timeout)

    def _run(self) -> None:
        try:
            with contextlib.suppress(OSError):
                _call_in_child(self._entry)
            pkgutil.resolve_name(self._entry)()
        finally:
            self._done.set()


def warm(entry: str) -> Warming:
    """Start on `entry`, unless that has been done. It is `module:function`, which calls each kernel that is wanted."""
    with _lock:
        return _started(entry)


_started = functools.cache(Warming)


def _call_in_child(entry: str) -> None:
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, entry],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
    )
    atexit.register(child.kill)
    child.wait()
    atexit.unregister(child.kill)


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)
    pkgutil.resolve_name(sys.argv[1])()
