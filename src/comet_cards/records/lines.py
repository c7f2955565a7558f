"""A file of records, one a line (JSON Lines), read a line at a time."""

import codecs
import io
import json
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from comet_cards.game.text import t
from comet_cards.records.errors import RecordError
from comet_cards.records.files import StrPath, encoding_of
from comet_cards.records.reading import MAX_RECORD_BYTES, refuse_json_array

_OPENING = 2 * MAX_RECORD_BYTES
_BYTE_FOR_BYTE = "latin-1"
_BLANK = " \t\r\n\x1a\ufeff" + codecs.BOM_UTF8.decode(_BYTE_FOR_BYTE)


def record_lines(path: StrPath) -> Iterator[tuple[int | None, bytes | str]]:
    """Each record of a file, unparsed, with its line from 1. A plain record comes whole, with None for its line."""
    try:
        with Path(path).open("rb") as file:
            # UTF-16 must be known to find the ends of lines. Otherwise each line is decoded by itself, later.
            found = encoding_of(file.peek())
            encoding = found if found.startswith("utf-16") else _BYTE_FOR_BYTE
            for line, text in _records(io.TextIOWrapper(file, encoding, "replace", newline="")):
                yield line, text.encode(encoding) if encoding == _BYTE_FOR_BYTE else text
    except OSError as error:
        raise RecordError(t("cannot read it: {reason}", reason=error.strerror or str(error))) from error


def _records(file: io.TextIOWrapper) -> Iterator[tuple[int | None, str]]:
    """A file is JSON Lines if a line near its start is a whole record, however many before it are damaged."""
    opening, is_json_lines = io.StringIO(newline=""), False
    while not is_json_lines and opening.tell() <= _OPENING and (line := file.readline(MAX_RECORD_BYTES + 1)):
        opening.write(line)
        is_json_lines = _is_whole_record(line)
    refuse_json_array(opening.getvalue().lstrip(_BLANK))
    if not is_json_lines:
        yield None, opening.getvalue()
        return
    opening.seek(0)
    number, last = 1, 0
    for line in chain(opening, iter(lambda: file.readline(MAX_RECORD_BYTES + 1), "")):
        if number > last and line.strip(_BLANK):  # The first piece of an overlong line is enough to refuse it.
            yield (last := number), line
        number += line.endswith(("\n", "\r"))


def _is_whole_record(line: str) -> bool:
    text = line.strip(_BLANK)
    try:
        return text.startswith("{") and '"format"' in text and "format" in json.loads(text)
    except (RecursionError, ValueError):
        return False
