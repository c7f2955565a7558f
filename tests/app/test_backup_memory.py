"""A backup within its limit is read or refused in memory proportionate to it, whatever it holds."""

import json
import resource
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from comet_cards import RecordError
from comet_cards.app.backup.format import MAX_BACKUP_BYTES, MAX_JSON_PARTS, MAX_LINE_BYTES
from comet_cards.app.backup.reading import read_backup

CAP = 3 * MAX_BACKUP_BYTES
"""What the process may take beyond its size after imports. That includes the file itself."""

SAMPLE = (Path(__file__).parent / "samples" / "backup-v1.jsonl").read_bytes()
HEADER, SOLO, _, OVER, PAD = map(json.loads, SAMPLE.splitlines())


def floods(size):
    yield from (f"[{f'{item},' * (size // (len(item) + 1))}{item}]" for item in ("{}", "0"))
    yield "{" + ",".join(f'"{number:x}":0' for number in range(size // 14)) + "}"


def filled(document, name, flood):
    return json.dumps(document | {name: "?"}).replace('"?"', flood)


def lines():
    """Each flood in each list of a line, and of the documents inside one. The lesser floods pass the count of parts."""
    for flood in (*floods(MAX_LINE_BYTES - 50_000), *floods(MAX_JSON_PARTS)):
        yield from (filled(HEADER, "browser", flood), filled(OVER, "reviews", flood), filled(OVER, "played", flood))
        yield filled({"kind": "try"}, "first_try", f'{{"result":{{"points":{flood}}}}}')
        for line, name, inner in ((OVER, "record", "rounds"), (SOLO, "table", "seats"), (PAD, "document", "rounds")):
            yield json.dumps(line | {name: filled(json.loads(line[name]), inner, flood)})


def read_all():
    read_backup(SAMPLE)
    cap = psutil.Process().memory_info().vms + CAP
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    for line in lines():
        backup = read_backup(f"{line}\n{json.dumps(PAD)}".encode())
        left_out, no_header = backup.problems
        assert (len(backup.pads), left_out[:20], "more may be missing" in no_header) == (
            1,
            "line 1 was left out:",
            True,
        )
    for item in (b"\n", b"0\n", b"{},"):
        with suppress(RecordError):
            assert len(read_backup(SAMPLE + item * ((MAX_BACKUP_BYTES - len(SAMPLE)) // len(item))).matches) == 3


@pytest.mark.slow
def test_floods_are_read_or_refused_under_a_memory_cap():
    done = subprocess.run([sys.executable, __file__], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


if __name__ == "__main__":
    read_all()
