"""Reading users' files within a limit, and writing them so that a crash loses nothing."""

import os
import re
import secrets
import shutil
from itertools import islice
from pathlib import Path

from comet_cards.game.errors import quoted
from comet_cards.game.text import t
from comet_cards.records.errors import RecordError

StrPath = str | os.PathLike[str]

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_JSON_PART = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|[,\[{]')


def read_limited(path: StrPath, limit: int) -> bytes:
    """The file's bytes, or its first `limit + 1`, which is enough for `check_size` to refuse it."""
    try:
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise RecordError(t("cannot read it: {reason}", reason=error.strerror or str(error))) from error


def check_size(data: bytes | str, limit: int, kind: str) -> None:
    if len(data) > limit:
        size = f"{limit // 1_000_000} MB" if limit >= 1_000_000 else f"{limit // 1000} kB"
        raise RecordError(t("it is too large: the limit for a {kind} is {size}", kind=kind, size=size))


def check_json_parts(data: bytes, limit: int) -> None:
    """Refuse JSON with more than `limit` strings, commas and opening brackets, without parsing it.

    Pydantic reports every wrong item and unknown field, at about 1 kB each, so size alone does not bound its memory.
    """
    if any(islice(_JSON_PART.finditer(data), limit, None)):
        raise RecordError(t("it holds too many values"))


def encoding_of(data: bytes) -> str:
    """Which form of Unicode `data` is in, or else Windows-1252. A few names are too little to tell code pages apart."""
    import chardet  # Here, so that the site loads it only to read a file.

    data = data.rstrip(b"\x1a")  # DOS ends a text with this mark, which would make a short one look binary.
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1, compat_names=False)
    return found["encoding"] or "utf-8"


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text of a file, with U+FFFD for any byte that the encoding does not have."""
    try:
        text = data.decode(encoding or encoding_of(data), "replace")
    except (LookupError, ValueError) as error:
        raise RecordError(t("{text} is not an encoding, such as cp1250", text=quoted(encoding))) from error
    if "\0" in text:
        line = len(text[: text.index("\0") + 1].splitlines())
        raise RecordError(t("line {line} holds a NUL byte, so it is not plain text", line=line))
    return text


def write_atomically(path: StrPath, data: bytes, *, overwrite: bool) -> None:
    """Put `data` at `path` whole or not at all."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".comet-{secrets.token_hex(4)}.tmp"
    try:
        if target.exists() and not (overwrite and target.is_file()):
            raise RecordError(t("it exists already, and was left as it is"))
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise RecordError(t("cannot write it: {reason}", reason=error.strerror or str(error))) from error
