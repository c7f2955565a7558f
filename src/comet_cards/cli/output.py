"""What every command's output has in common: encodings, errors, JSON and progress bars."""

import codecs
import io
import json
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, NoReturn

import typer
from rich.console import Console

JsonFlag = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else, on standard output.")]

_IN_ASCII = {
    "♣": "C", "♦": "D", "♥": "H", "♠": "S", "☄": "*", "±": "+/-", "×": "x", "−": "-", "–": "-", "—": "-", "’": "'",
    "·": "-", "→": "->", "“": '"', "”": '"', "„": '"', "«": '"', "»": '"', "œ": "oe", "ß": "ss", "¿": " ", "¡": " ",
}  # fmt: skip


def prepare_streams() -> None:
    """Let any text go to any terminal: what its encoding lacks is spelled in ASCII, so 8♥ becomes 8H."""
    codecs.register_error("comet-ascii", _spell_in_ascii)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="comet-ascii")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace", newline=None)


def _spell_in_ascii(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    letter = error.object[error.start]
    plain = unicodedata.normalize("NFKD", letter).encode("ascii", "ignore").decode()
    return _IN_ASCII.get(letter) or plain or "?", error.start + 1


def console(*, stderr: bool = False) -> Console:
    """A console on which a string is only ever text: a name like `[red]` or `:smile:` prints as it is."""
    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def print_json(report: object) -> None:
    print(json.dumps(report, indent=2, allow_nan=False))


def fail(message: str) -> NoReturn:
    """End with one line on standard error, and exit status 2."""
    line = "".join(letter if letter.isprintable() else repr(letter)[1:-1] for letter in " ".join(message.split()))
    print(f"comet: {line}", file=sys.stderr)
    sys.exit(2)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, where that is a terminal. Call what it yields with each amount done."""
    from rich.progress import Progress

    screen = console(stderr=True)
    with Progress(console=screen, transient=True, disable=not screen.is_terminal) as bar:
        task = bar.add_task(label, total=total)
        yield lambda amount: bar.advance(task, amount)
