"""Making a fresh database from all that can be read of a damaged one, and noting what each device has lost."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from comet_cards.storage.btrees import PAGE, Pages, Record, Value
from comet_cards.storage.last_seats import credit_last_seats
from comet_cards.storage.schema import SCHEMA_VERSION, is_damage, migrate

Loss = Literal["matches", "tables", "moves", "pads", "tries"]
"""With `tables`, an unfinished match cannot go on. With `moves`, it may have gone back to the start of its round."""

_TYPES = {"TEXT": str, "INTEGER": int, "REAL": int | float, "BLOB": bytes}
_JSON_COLUMNS = ("state", "record", "summary", "sheet", "try")


@dataclass(slots=True)
class _Tree:
    """A table or an index, with the records that were found for it."""

    table: str
    is_index: bool
    has_rowids: bool
    columns: list[tuple[str, str]]
    """Each name and type, in the order of a record. An index's expression has neither."""
    records: list[Record] = field(default_factory=list)
    is_whole: bool = False

    def fits(self, record: Record) -> bool:
        """A row lacks the columns that were added after it was written."""
        rowid, values = record
        fewest = len(self.columns) if self.is_index else min(3, len(self.columns))
        return (
            (rowid is not None) == self.has_rowids
            and fewest <= len(values) <= len(self.columns)
            and all(map(_fits, self.columns, values))
        )

    def rows(self) -> Iterator[dict[str, Value]]:
        for rowid, values in self.records:
            row = {name: value for (name, _), value in zip(self.columns, values, strict=False) if name}
            yield {**row, "rowid": rowid} if self.has_rowids else row


def is_whole(connection: sqlite3.Connection) -> bool:
    try:
        return bool(connection.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)])
    except UnicodeDecodeError:  # SQLite's complaint quotes a damaged schema.
        return False
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def replace_lost_header(path: Path) -> None:
    """Let SQLite open a file whose header is overwritten, or counts pages that were cut off, for its repair."""
    if not path.exists():
        return
    with path.open("r+b") as file, closing(sqlite3.connect(":memory:")) as empty:
        header, size = file.read(100), path.stat().st_size
        is_sqlite = header.startswith(b"SQLite format 3")
        if header == bytes(100) or (header and not is_sqlite and size % PAGE == 0):  # Other files are left alone.
            empty.execute(f"PRAGMA page_size = {PAGE}")
            empty.execute("PRAGMA user_version = 0")
            header = empty.serialize()
        elif not is_sqlite or int.from_bytes(header[28:32]) * PAGE <= size:
            return
        file.seek(0)
        file.write(header[:28] + bytes(4) + header[32:])  # With no count of pages, the file's own size is used.


def salvage(data: bytes, version: int, fresh: sqlite3.Connection) -> None:
    """Fill an empty database from a damaged file of that schema version, or 0 if it is unknown, and upgrade it."""
    fresh.execute(f"PRAGMA page_size = {PAGE}")
    # Up to version 2, the whole schema lay on the first page, with the version.
    migrate(fresh, version or (SCHEMA_VERSION if b"CREATE TABLE" in data else 2))
    trees = _read_trees(Pages(data), fresh)
    damaged = {tree.table for tree in trees if not tree.is_index and not tree.is_whole}
    with fresh:
        # An index restores a row if it holds every column that must have a value.
        for tree in sorted(trees, key=lambda tree: (tree.is_index, -tree.is_index * len(tree.columns))):
            for row in tree.rows() if tree.table in damaged or not tree.is_index else ():
                marks = ", ".join("?" * len(row))
                fresh.execute(
                    f"INSERT OR IGNORE INTO {tree.table} ({', '.join(row)}) VALUES ({marks})", [*row.values()]
                )
    migrate(fresh)
    with fresh:
        for (device, kind), count in Counter(_losses(fresh, trees, damaged)).items():
            fresh.execute(
                "INSERT INTO losses VALUES (?, ?, ?) ON CONFLICT (device, kind) DO UPDATE SET count = count + ?",
                (device, kind, count, count),
            )
        _drop_loose_ends(fresh)
        if "played" in damaged:
            credit_last_seats(fresh)


def _read_trees(pages: Pages, fresh: sqlite3.Connection) -> list[_Tree]:
    """A record on a page that is cut off from its root goes to the damaged tree whose columns fit it best."""
    roots = {row[1]: row[3] for _, row in pages.tree(1)[0] if len(row) == 5 and isinstance(row[3], int)}
    trees = []
    for name, table in fresh.execute("SELECT name, tbl_name FROM sqlite_master WHERE rootpage ORDER BY rowid"):
        types = dict(fresh.execute("SELECT name, type FROM pragma_table_info(?)", (table,)), rowid="INTEGER")
        keyed = fresh.execute("SELECT cid, name FROM pragma_index_xinfo(?)", (name,)).fetchall()
        names = ["rowid" if place == -1 else column or "" for place, column in keyed] or list(types)[:-1]
        tree = _Tree(table, name != table, not keyed, [(column, types.get(column, "")) for column in names])
        found, tree.is_whole = pages.tree(roots.get(name, 0))
        tree.records = [record for record in found if tree.fits(record)]
        tree.is_whole &= len(tree.records) == len(found)
        trees.append(tree)
    for record in pages.orphans():
        if homes := [tree for tree in trees if not tree.is_whole and tree.fits(record)]:
            min(homes, key=lambda tree: len(tree.columns)).records.append(record)
    return trees


def _fits(column: tuple[str, str], value: Value) -> bool:
    name, type_ = column
    if name in _JSON_COLUMNS:
        return isinstance(value, str) and value.startswith("{")
    return value is None or isinstance(value, _TYPES.get(type_, object))


def _losses(fresh: sqlite3.Connection, trees: list[_Tree], damaged: set[str]) -> Iterator[tuple[Value, Loss]]:
    """A device and a kind for each thing that an index or another table still names."""
    listed = "SELECT device FROM members LEFT JOIN matches ON id = match_id WHERE NOT removed AND"
    queries: dict[Loss, str] = {
        # Cut off from its root, an entry of the tries' index looks like a member of version 2.
        "matches": f"{listed} id IS NULL AND match_id NOT IN (SELECT key FROM tries)",
        "tables": f"{listed} NOT over AND code NOT IN (SELECT code FROM tables)",
        "moves": f"{listed} NOT over AND id IS NOT NULL GROUP BY device",
    }
    for kind, sql in queries.items():
        if kind in damaged:
            yield from ((device, kind) for (device,) in fresh.execute(sql))
    owned: list[tuple[str, str, Loss]] = [
        ("pads", "keeper", "pads"),
        ("tries", "device", "tries"),
        ("parted_tries", "device", "tries"),
    ]
    for table, owner, kind in owned:
        rows = (row for tree in trees if tree.table == table for row in tree.rows() if owner in row)
        named = {row["rowid"]: row[owner] for row in rows}
        kept = {rowid for (rowid,) in fresh.execute(f"SELECT rowid FROM {table}")}
        yield from ((device, kind) for rowid, device in named.items() if rowid not in kept)


def _drop_loose_ends(fresh: sqlite3.Connection) -> None:
    """Keep a match's moves up to the first that is missing, list one that cannot go on as over, and no lost one."""
    fresh.execute(
        """
        DELETE FROM moves WHERE number >
            (SELECT count(*) FROM moves AS earlier WHERE match_id = moves.match_id AND number < moves.number)
        """
    )
    fresh.execute(
        "UPDATE matches SET code = '' "
        "WHERE code NOT IN (SELECT code FROM tables) AND id IN (SELECT id FROM progress WHERE NOT over)"
    )
    for table in ("members", "moves", "played", "reviews"):
        fresh.execute(f"DELETE FROM {table} WHERE match_id NOT IN (SELECT id FROM matches)")
