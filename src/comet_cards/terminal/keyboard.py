"""Lines from standard input. There is no line editor, whose history would show one player what another typed."""

import sys

MAX_LINE = 200


def is_live() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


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
