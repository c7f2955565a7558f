"""Getting compiled code ready in the background, while a game or a server goes on.

Compiling holds the GIL for seconds on end. So a child process of low priority compiles into the cache, and only then
does a thread load the result, which is quick. Importing this module loads no Numba.

Nothing here holds up the program's exit, and the child ends with its parent, however that ends. A thread that must be
joined at exit, such as a pool's, should be given a search only once `done` is true.
"""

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
        if sys.platform == "emscripten":  # A browser's kernels are prebuilt.
            self._done.set()
        else:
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
    """The child is out of Ctrl-C's reach: if that killed it, the thread would take over while the program is ending."""
    windows_flags = ("BELOW_NORMAL_PRIORITY_CLASS", "CREATE_NEW_PROCESS_GROUP")
    with subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, entry],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        process_group=None if sys.platform == "win32" else 0,
        creationflags=sum(getattr(subprocess, flag, 0) for flag in windows_flags),
    ) as child:
        child.wait()


def _exit_with_parent() -> None:
    """The parent never writes to our input, and the system closes it when the parent ends."""
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # On Windows, a read of the standard input can hold up an import.

    def watch() -> None:
        os.read(lifeline, 1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


if __name__ == "__main__":
    _exit_with_parent()
    if sys.platform != "win32":
        os.nice(10)
    pkgutil.resolve_name(sys.argv[1])()
