"""Input within its limit is read or refused in memory proportionate to it, whatever it holds."""

import json
import resource
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from comet_cards import CometError, load_record, load_records
from comet_cards.api.dispatch import ENDPOINTS
from comet_cards.api.endpoint import Endpoint, is_structured
from comet_cards.records.reading import MAX_RECORD_BYTES
from comet_cards.records.sheets.reading import MAX_SHEET_BYTES, read_sheet

CAP = 50 * MAX_RECORD_BYTES
"""What the process may take beyond its size after imports. Python's own objects for `[{},{},…]` take half of it."""

ROOM = MAX_RECORD_BYTES - 1000
SOUND = {"format": "comet-match", "version": 1, "rules": {}, "players": []}
ROUND = {"starter": 0, "hands": [], "moves": ""}


def many(item):
    return f"[{f'{item},' * (ROOM // (len(item) + 1))}{item}]"


def floods():
    fields = "{" + ",".join(f'"{number:x}":0' for number in range(ROOM // 10)) + "}"
    return many("{}"), many("0"), fields


def records():
    empties, zeros, fields = floods()
    for place, flood in (
        ({"rounds": "?"}, empties),
        ({"rounds": ["?"]}, fields),
        ({"rounds": [ROUND], "players": "?"}, zeros),
        ({"rounds": [ROUND | {"hands": "?"}]}, zeros),
        ({"rounds": [ROUND | {"notes": "?"}]}, empties),
    ):
        yield json.dumps(SOUND | place).replace('"?"', flood)


def sheets():
    size = MAX_SHEET_BYTES - 100
    yield from ("Round,North,East\n1,out," + item * (size // len(item)) for item in ("2C,", "2C ", "x\n"))
    yield '"Round,' + "x" * size + '"'


def bodies():
    """Each flood in each field of each route's body, and in place of the body."""
    kinds = {kind for endpoint in ENDPOINTS for kind in endpoint.types.values() if hasattr(kind, "model_fields")}
    for flood in floods():
        for kind in filter(is_structured, kinds):
            yield kind, flood
            yield from ((kind, f'{{"{name}":{flood}}}') for name in kind.model_fields)


def is_refused(read, *arguments):
    try:
        read(*arguments)
    except CometError:
        return True
    return False


def post(kind, body):
    def call(given: kind) -> None: ...

    Endpoint("POST call", call).call(None, None, {}, body.encode()).send(None)  # It never waits.


def refuse_all(file):
    read_sheet(b"North,East\nout,5")
    cap = psutil.Process().memory_info().vms + CAP
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    for record in records():
        file.write_text(record)
        assert is_refused(load_record, file)
    with file.open("w") as lines:
        lines.write(json.dumps(SOUND)[:-1])
        lines.truncate(3 * CAP)
    assert is_refused(next, load_records(file))
    assert all(is_refused(read_sheet, sheet.encode()) for sheet in sheets())
    assert all(is_refused(post, kind, body) for kind, body in bodies())


@pytest.mark.slow
def test_floods_are_refused_under_a_memory_cap(tmp_path):
    done = subprocess.run([sys.executable, __file__, tmp_path / "flood"], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


if __name__ == "__main__":
    refuse_all(Path(sys.argv[1]))
