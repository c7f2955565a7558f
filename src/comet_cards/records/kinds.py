"""Telling the three kinds of file apart, so that one that is opened as another is pointed to its own place."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Literal

from comet_cards.game import CometError
from comet_cards.records.errors import RecordError
from comet_cards.records.sheets.reading import read_sheet

Kind = Literal["match", "backup", "sheet"]

_FORMAT = re.compile(rb'"format"\s*:\s*"comet-(match|backup)"')
_OPENING = 4000


@contextmanager
def pointing_elsewhere(content: Callable[[], bytes], advice: Mapping[Kind, str]) -> Iterator[None]:
    """If a file is refused, and its `content` is of a kind that has `advice`, refuse it in those words instead."""
    try:
        yield
    except CometError as error:
        if (kind := kind_of(content())) and kind in advice:
            raise RecordError(advice[kind]) from error
        raise


def kind_of(data: bytes) -> Kind | None:
    """A record and a backup name their format at the start. A score sheet is whatever can be read as one."""
    if named := _FORMAT.search(data[:_OPENING].replace(b"\0", b"")):  # UTF-16 has a zero beside each letter.
        return "match" if named[1] == b"match" else "backup"
    try:
        read_sheet(data)
    except CometError:
        return None
    return "sheet"
