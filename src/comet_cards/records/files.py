"""Reading users' files within a limit, and writing them so that a crash loses nothing."""

import codecs
import os
import re
import secrets
import shutil
from contextlib import suppress
from itertools import islice
from pathlib import Path

from comet_cards.game.text import t
from comet_cards.records.code_pages import guess_code_page
from comet_cards.records.errors import RecordError

StrPath = str | os.PathLike[str]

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


def decode(data: bytes) -> str:
    return decode_or_guess(data)[0]


def decode_or_guess(data: bytes) -> tuple[str, str | None]:
    """Text as editors and spreadsheets save it, and the name of its code page if that is a doubtful guess."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif 0 < data.count(0) < len(data) // 8:  # Too few for UTF-16 without a BOM.
        line = len(data[: data.index(0) + 1].splitlines())
        raise RecordError(t("line {line} holds a NUL byte, so it is not plain text", line=line))
    elif b"\0" in data:
        encoding = "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    else:
        encoding = "utf-8-sig"
    with suppress(UnicodeDecodeError):
        return data.decode(encoding), None
    if encoding == "utf-8-sig" and (guess := guess_code_page(data)):
        return data.decode(guess.name), guess.name if guess.is_doubtful else None
    raise RecordError(t("it is not text in UTF-8, UTF-16 or cp1252, or it is cut short"))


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
