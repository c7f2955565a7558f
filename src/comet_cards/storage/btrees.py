"""Reading records straight from the pages of a SQLite file, as sqlite.org/fileformat2.html lays them out.

SQLite stops at the first damaged page of a table, and Python has no binding of its recovery extension.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress

Value = None | int | float | str | bytes
Record = tuple[int | None, list[Value]]
"""A rowid, or None in an index or a table without them, and the values."""

PAGE = 4096
_INDEX_BRANCH, _TABLE_BRANCH, _INDEX_LEAF, _TABLE_LEAF = 2, 5, 10, 13
_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)
"""Of a value in bytes, by its serial type."""


class Pages:
    """A file's pages, numbered from 1. Each is read once, so a pointer that goes astray ends a walk."""

    def __init__(self, data: bytes) -> None:
        self._data, self._unread = memoryview(data), set(range(1, len(data) // PAGE + 1))
        trunk = _number(data, 32)
        with suppress(LookupError):  # Free pages still hold rows that were deleted.
            while trunk:
                page = self._take(trunk)
                self._unread -= {_number(page, 8 + 4 * at) for at in range(min(_number(page, 4), PAGE // 4))}
                trunk = _number(page, 0)

    def tree(self, root: int) -> tuple[list[Record], bool]:
        """The records that can be reached from a root, and whether that is all of them."""
        records: list[Record] = []
        waiting, is_whole = [root], True
        while waiting:
            found, children, is_page_whole = self._read(waiting.pop())
            records += found
            waiting += children
            is_whole &= is_page_whole
        return records, is_whole

    def orphans(self) -> Iterator[Record]:
        """The records on the pages that no walk has reached."""
        starts = {number: self._data[(number - 1) * PAGE] for number in sorted(self._unread)}
        for number, kind in starts.items():
            if kind in (_INDEX_BRANCH, _INDEX_LEAF, _TABLE_LEAF):
                yield from self._read(number)[0]

    def _take(self, number: int) -> memoryview:
        self._unread.remove(number)
        return self._data[(number - 1) * PAGE : number * PAGE]

    def _read(self, number: int) -> tuple[list[Record], list[int], bool]:
        """A page's records, the pages below it, and whether every cell could be read."""
        if number not in self._unread:
            return [], [], False
        page, header = self._take(number), 100 if number == 1 else 0
        kind, cells = page[header], _number(page, header + 3, 2)
        if kind not in (_INDEX_BRANCH, _TABLE_BRANCH, _INDEX_LEAF, _TABLE_LEAF):
            return [], [], False
        is_branch = kind in (_INDEX_BRANCH, _TABLE_BRANCH)
        records, children, is_whole = [], [_number(page, header + 8)] if is_branch else [], True
        for cell in range(min(cells, PAGE // 2)):
            at = _number(page, header + (12 if is_branch else 8) + 2 * cell, 2)
            if is_branch:
                children.append(_number(page, at))
            try:
                if kind != _TABLE_BRANCH:
                    records.append(self._record(page, at + 4 * is_branch, has_rowid=kind == _TABLE_LEAF))
            except (LookupError, ValueError, struct.error):
                is_whole = False
        return records, children, is_whole

    def _record(self, page: memoryview, at: int, *, has_rowid: bool) -> Record:
        size, at = _varint(page, at)
        rowid, at = _varint(page, at) if has_rowid else (None, at)
        most, least = PAGE - 35 if has_rowid else (PAGE - 12) * 64 // 255 - 23, (PAGE - 12) * 32 // 255 - 23
        spilled = least + (size - least) % (PAGE - 4)
        here = size if size <= most else spilled if spilled <= most else least
        payload, following = bytearray(page[at : at + here]), _number(page, at + here)
        while len(payload) < size:
            overflow = self._take(following)
            payload += overflow[4:]
            following = _number(overflow, 0)
        return rowid, list(_values(bytes(payload[:size])))


def _values(payload: bytes) -> Iterator[Value]:
    body, at = _varint(payload, 0)
    header_end = body
    while at < header_end:
        kind, at = _varint(payload, at)
        size = (kind - 12) // 2 if kind >= 12 else _SIZES[kind]
        raw, body = payload[body : body + size], body + size
        if kind >= 12:
            yield raw.decode() if kind % 2 else raw
        elif kind == 7:
            yield struct.unpack(">d", raw)[0]
        else:
            yield int.from_bytes(raw, signed=True) if size else {0: None, 8: 0, 9: 1}[kind]
    if body != len(payload):
        raise ValueError("the values do not fill the record")


def _varint(data: bytes | memoryview, at: int) -> tuple[int, int]:
    """A size or a rowid, and where it ends. None of Comet's needs the ninth byte."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("the number is too long")


def _number(data: bytes | memoryview, at: int, size: int = 4) -> int:
    return int.from_bytes(data[at : at + size])
