"""A file of records, one a line (JSON Lines), read a line at a time."""

import codecs
import io
import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from comet_cards.game.text import t
from comet_cards.records.errors import RecordError
from comet_cards.records.files import StrPath
from comet_cards.records.reading import MAX_RECORD_BYTES

_BYTE_FOR_BYTE = "latin-1"
_BLANK = " \t\r\n\x1a\ufeff" + codecs.BOM_UTF8.decode(_BYTE_FOR_BYTE)


def record_lines(path: StrPath) -> Iterator[tuple[int | None, bytes | str]]:
    """Each record of a file, unparsed, with its line from 1. A plain record comes whole, with None for its line."""
    try:
        with Path(path).open("rb") as file:
            encoding = _encoding(file.peek(4))
            for line, text in _records(io.TextIOWrapper(file, encoding, newline="")):
                yield line, text.encode(encoding) if encoding == _BYTE_FOR_BYTE else text
    except OSError as error:
        raise RecordError(t("cannot read it: {reason}", reason=error.strerror or str(error))) from error
    except UnicodeError as error:
        raise RecordError(t("it is not text in UTF-8, UTF-16 or cp1252, or it is cut short")) from error


def _encoding(start: bytes) -> str:
    """UTF-16 must be known to find the ends of lines. Any other encoding is found for each record by itself."""
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if start[1:4:2] == b"\0\0":
        return "utf-16-le"
    return "utf-16-be" if start[0:3:2] == b"\0\0" else _BYTE_FOR_BYTE


def _records(file: io.TextIOWrapper) -> Iterator[tuple[int | None, str]]:
    lines = iter(lambda: file.readline(MAX_RECORD_BYTES + 1), "")
    opening = _opening(lines)
    if not any(_is_whole_record(line) for line in opening if line.strip(_BLANK)):
        text = "".join(opening)
        yield None, text + file.read(max(0, MAX_RECORD_BYTES + 1 - len(text)))
        return
    number = 1
    for line in chain(opening, lines):
        if line.strip(_BLANK):
            yield number, line
        number += line.endswith(("\n", "\r"))


def _opening(lines: Iterator[str]) -> list[str]:
    """The lines up to the second that is not blank, so that a damaged first line cannot hide the file's kind."""
    opening, filled, size = [], 0, 0
    for line in lines:
        opening.append(line)
        filled, size = filled + bool(line.strip(_BLANK)), size + len(line)
        if filled == 2 or size > MAX_RECORD_BYTES:
            break
    return opening


def _is_whole_record(line: str) -> bool:
    try:
        document = json.loads(line.strip(_BLANK))
    except (RecursionError, ValueError):
        return False
    return isinstance(document, dict) and "format" in document
