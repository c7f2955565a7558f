"""Lines from standard input, through Python's line editor where there is a terminal."""

import importlib.util
import re
import sys
from collections.abc import Collection

MAX_LINE = 200


def is_live() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def has_editor() -> bool:
    """Python for Windows has none, and the console there edits lines itself."""
    return sys.platform != "win32" and is_live() and importlib.util.find_spec("readline") is not None


def edit_line(prompt: str, words: Collection[str], *, remember: bool) -> str:
    """The next line, in which Tab completes `words`. Up brings it back later if `remember`. It raises EOFError too."""
    import readline

    def complete(start: str, number: int) -> str | None:
        return [*(word for word in words if word.startswith(start.lower())), None][number]

    readline.set_auto_history(remember)
    readline.set_completer(complete)
    readline.parse_and_bind("bind ^I rl_complete" if "libedit" in (readline.__doc__ or "") else "tab: complete")
    return input(re.sub(r"\x1b\[[0-9;]*m", "\x01\\g<0>\x02", prompt))  # These marks say that colours take no room.


def read_line() -> str:
    """The next line, cut short just past the limit. Raises EOFError at the end of input."""
    try:
        line = rest = sys.stdin.readline(MAX_LINE + 1) if sys.stdin else ""
        while rest and not rest.endswith("\n") and len(line) > MAX_LINE:
            rest = sys.stdin.readline(65536)
    except OSError as error:
        raise EOFError from error
    if not line:
        raise EOFError
    return line.rstrip("\r\n")


def drop_typed_ahead() -> bool:
    """Forget keys that were pressed before anything was asked, and say whether Enter was among them."""
    if not is_live():
        return False
    if sys.platform == "win32":
        import msvcrt

        keys = ""
        while msvcrt.kbhit():
            keys += msvcrt.getwch()
        return "\r" in keys
    import select
    import termios

    waiting, _, _ = select.select([sys.stdin], [], [], 0)
    termios.tcflush(sys.stdin, termios.TCIFLUSH)
    return bool(waiting)
