import gc
import json
import random
import tracemalloc

import pytest

from comet_cards import RecordError, Rules, load_record, load_records, save_record
from comet_cards.records.matches import load_chosen_record
from comet_cards.records.reading import MAX_RECORD_BYTES, replay_record
from comet_cards.records.writing import record_text, round_text
from tests.helpers import ROOT, played_match

SAMPLE = ROOT / "tests" / "records" / "samples" / "match-v1.json"
MATCHES = [load_record(SAMPLE), *(played_match(Rules(players=players, rounds=1), players) for players in (2, 5))]
LINES = [record_text(match, one_line=True) for match in MATCHES]


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "games.jsonl").write_bytes(data if isinstance(data, bytes) else data.encode())
        return load_records(tmp_path / "games.jsonl")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", " \n\n"])
def test_the_encoding_line_ends_and_blank_lines_change_nothing(read, encoding, end):
    assert list(read("".join(LINES).replace("\n", end).encode(encoding))) == MATCHES
    assert list(read(SAMPLE.read_text("utf-8").replace("\n", end).encode(encoding))) == MATCHES[:1]


def test_files_that_were_joined_or_lack_a_last_line_end_are_read(read):
    assert list(read(b"".join(line.encode("utf-8-sig") for line in LINES) + b"\x1a")) == MATCHES
    assert list(read("\n" + "".join(LINES).rstrip())) == MATCHES
    assert list(read(LINES[1])) == MATCHES[1:2]


@pytest.mark.parametrize(
    ("lines", "sound", "message"),
    [
        ([*LINES, "\n", LINES[1][:90]], 3, "games.jsonl: line 5: it is cut short"),
        ([LINES[0][:90] + "\n", *LINES], 0, "line 1: it is cut short"),
        ([LINES[0], LINES[1].replace("pass", "9D", 1).replace('"moves": "', '"moves": "pass ')], 1, "line 2: round 1"),
        ([LINES[0], "[]\n"], 1, "line 2: it is not a Comet match record"),
        ([LINES[0], "x" * (MAX_RECORD_BYTES + 5)], 1, "line 2: it is too large"),
        (["\n"], 0, "games.jsonl: it is empty"),
    ],
)
def test_a_bad_line_is_named_after_the_matches_before_it(read, lines, sound, message):
    matches = read("".join(lines))
    assert [next(matches) for _ in range(sound)] == MATCHES[:sound]
    with pytest.raises(RecordError, match=message):
        next(matches)


@pytest.mark.parametrize(
    "damage",
    [b"{oops\n{oops\n", b"\0" * 4096 + b"\n\xff\n", b"x" * (MAX_RECORD_BYTES + 5) + b"\n[\n"],
    ids=["garbled", "zeroed", "overlong"],
)
def test_damaged_first_lines_cost_no_other(read, tmp_path, damage):
    with pytest.raises(RecordError, match=r"games\.jsonl: line 1: "):
        next(read(damage + "".join(LINES).encode()))
    assert [load_chosen_record(tmp_path / "games.jsonl", line) for line in (3, 4, 5)] == MATCHES


@pytest.mark.parametrize(
    "text",
    ["[" + ",".join(map(str.strip, LINES)) + "]", "[\n" + ",\n".join(map(str.strip, LINES)) + "\n]"],
    ids=["one line", "a line each"],
)
@pytest.mark.parametrize("padding", [0, MAX_RECORD_BYTES])
def test_a_json_array_is_called_one(read, tmp_path, text, padding):
    with pytest.raises(RecordError, match=r"games\.jsonl: it is a JSON array"):
        next(read(text + " " * padding))
    with pytest.raises(RecordError, match="it is a JSON array"):
        load_chosen_record(tmp_path / "games.jsonl", 2)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(RecordError, match=r"nowhere\.jsonl: cannot read it"):
        next(load_records(tmp_path / "nowhere.jsonl"))


def test_memory_does_not_grow_with_the_file(read):
    matches, held = read(LINES[1] * 150), []
    tracemalloc.start()
    for number, _ in enumerate(matches, start=1):
        if number in (10, 150):
            gc.collect()
            held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert max(held) < 150 * len(LINES[1]) / 2


def test_mangled_lines_give_matches_or_a_clear_error(read):
    rng, errors = random.Random(1), []
    pieces = [b"", b"\n", b"\r", b"\0", b"\0\0\0", b"\xff\xfe", b"\xd8", b"[" * 2000, b"9" * 5000, b"}\n{", b'"']
    for _ in range(300):
        data = "".join(LINES[1:]).encode(rng.choice(["utf-8", "utf-8", "utf-16"]))
        at = rng.choice([0, rng.randrange(len(data)), rng.randrange(len(data))])
        try:
            assert len(list(read(data[:at] + rng.choice(pieces) + data[at + rng.randrange(4) :]))) == 2
        except RecordError as error:
            errors.append(str(error).partition("games.jsonl")[2])
    assert len(errors) > 200
    assert all(error.isprintable() and 0 < len(error) < 250 for error in errors)


def test_a_record_can_be_read_and_written_a_round_at_a_time(tmp_path):
    match = MATCHES[0]
    save_record(match, tmp_path / "match.json")
    text = (tmp_path / "match.json").read_text("utf-8")
    assert list(replay_record(text)) == [match.rewind(0, len(match.rounds[0].moves)), match]
    assert [json.loads(round_text(match, index)) for index in (0, 1)] == json.loads(text)["rounds"]
