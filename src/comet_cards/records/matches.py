"""Match records as files."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from comet_cards.game import Match
from comet_cards.game.errors import quoted
from comet_cards.records.errors import RecordError, at
from comet_cards.records.files import StrPath, read_limited, write_atomically
from comet_cards.records.kinds import Kind, pointing_elsewhere
from comet_cards.records.lines import record_lines
from comet_cards.records.reading import MAX_RECORD_BYTES, check_record_size, parse_record
from comet_cards.records.writing import record_text

_OTHER_COMMANDS: dict[Kind, str] = {
    "sheet": "it is a score sheet, so use comet score",
    "backup": "it is a backup: restore it in the browser, under Your games",
}


def load_record(path: StrPath) -> Match:
    """Read a record, checking every deal and move."""
    with at(_name(path)):
        return parse_record(read_limited(path, MAX_RECORD_BYTES))


def load_records(path: StrPath) -> Iterator[Match]:
    """Each match of a JSON Lines file, or the one of a plain record. Only one is in memory at a time."""
    with at(_name(path)):
        for line, data in record_lines(path):
            yield _parsed(line, data)


def load_chosen_record(path: StrPath, line: int | None) -> Match:
    """The match on a line (from 1) of a JSON Lines file. With no line, the file must hold only one."""

    def content() -> bytes:
        return read_limited(path, MAX_RECORD_BYTES) if Path(path).is_file() else b""  # A pipe is read only once.

    with at(_name(path)), pointing_elsewhere(content, _OTHER_COMMANDS):
        records = record_lines(path)
        if line is None:
            first, *more = islice(records, 2)
            if more:
                raise RecordError("it holds more than one match, each on a line: pick one with --line")
            return _parsed(None, first[1])
        last = 0
        for number, data in records:
            if (last := number or 1) == line:
                return _parsed(number, data)
            if last > line:
                raise RecordError(f"line {line} is blank")
        raise RecordError(f"it has no match on line {line}: the last begins on line {last}")


def save_record(match: Match, path: StrPath, *, overwrite: bool = True) -> None:
    """Write the record of `match` atomically: a crash leaves the old file or the new one, never a part."""
    if not isinstance(match, Match):
        raise RecordError(f"only a Match can be saved as a record, not a {type(match).__name__}")
    data = record_text(match).encode()
    with at(_name(path)):
        check_record_size(data)
        write_atomically(path, data, overwrite=overwrite)


def _parsed(line: int | None, data: bytes | str) -> Match:
    if line is None:
        return parse_record(data)
    with at(f"line {line}"):
        return parse_record(data)


def _name(path: StrPath) -> str:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise RecordError(f"{quoted(path)} is not the path of a file")
    return str(path)
