import json
import os
import random
from pathlib import Path

import pytest

from comet_cards import Player, RecordError, Rules, load_record, save_record
from comet_cards.records.reading import MAX_RECORD_BYTES, parse_record
from comet_cards.records.writing import record_text, shareable
from tests.helpers import ALL_RULES, played_match

SAMPLE = Path(__file__).parent / "samples" / "match-v1.json"


def test_the_version_1_sample_opens_whole():
    match = load_record(SAMPLE)
    assert (match.names, match.totals, len(match.rounds)) == (
        ("Zoë", "Late", "South", "West"),
        (0, 154, 0, 0),
        2,
    )
    assert [note.kind for note in match.notes] == ["hint", "undo", "practice", "stand_in", "takeover"]
    assert record_text(match) == SAMPLE.read_text(encoding="utf-8")


def test_a_match_comes_back_equal_under_any_rules(tmp_path):
    for seed, rules in enumerate(ALL_RULES[::7]):
        match = played_match(rules, seed, moves=150)
        save_record(match, tmp_path / "match.json")
        assert load_record(tmp_path / "match.json") == match


def test_a_record_needs_no_random_generator():
    record = json.loads(SAMPLE.read_bytes()) | {"seed": 999}
    assert parse_record(json.dumps(record)).rounds == load_record(SAMPLE).rounds


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_the_encoding_and_line_ends_change_nothing(encoding):
    text = SAMPLE.read_text(encoding="utf-8").replace("\n", "\r\n")
    assert parse_record(text.encode(encoding)) == load_record(SAMPLE)


def edit_round(index, **changes):
    def edit(record):
        entry = record["rounds"][index]
        entry.update({field: change(entry.get(field)) for field, change in changes.items()})

    return edit


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda record: record.update(version=2), "version 2, from a newer Comet"),
        (lambda record: record.update(format="other"), "not a Comet match record"),
        (lambda record: record.update(rounds=[]), "holds no round"),
        (lambda record: record["rules"].update(jokers=2), "rules: there is no house rule 'jokers'"),
        (lambda record: record["rules"].update(target=1), "round 2: the match is over"),
        (lambda record: record["players"][0].update(name="\x1b[2J"), "players: .*control character"),
        (
            edit_round(1, moves=lambda moves: "pass " + moves),
            r"round 2, move 1 \('pass' by .*\): it is your lead",
        ),
        (edit_round(0, moves=lambda moves: "11X " + moves), "round 1, move 1 .* is not a card"),
        (
            edit_round(0, moves=lambda moves: moves.rsplit(" ", 1)[0]),
            "round 1: it has a result, but nobody is out",
        ),
        (edit_round(0, points=lambda points: points + 1), "round 1: the moves give seat"),
        (
            edit_round(0, hands=lambda hands: [hands[0][3:], *hands[1:]]),
            "round 1: the .* is missing from the deal",
        ),
        (edit_round(1, starter=lambda seat: (seat + 1) % 4), "round 2: the start moves left"),
        (edit_round(1, moves=lambda _: 7), "round 2, 'moves': input should be a valid string"),
    ],
)
def test_an_edited_record_names_the_place_and_the_cause(edit, message):
    record = json.loads(SAMPLE.read_bytes())
    edit(record)
    with pytest.raises(RecordError, match=message):
        parse_record(json.dumps(record))


def test_a_record_cut_off_anywhere_says_so():
    data = SAMPLE.read_bytes().rstrip()
    for length in range(1, len(data), 7):
        with pytest.raises(RecordError, match=r"cut short|not valid JSON"):
            parse_record(data[:length])


def test_a_stray_nul_byte_is_not_taken_for_utf_16():
    with pytest.raises(RecordError, match="line 2 holds a NUL byte"):
        parse_record(SAMPLE.read_bytes().replace(b"format", b"for\0mat"))


def test_an_oversized_or_missing_file_is_refused_by_name(tmp_path):
    (tmp_path / "big.json").write_bytes(b" " * (MAX_RECORD_BYTES + 1))
    with pytest.raises(RecordError, match=r"big\.json: it is too large: the limit for a record is 2 MB"):
        load_record(tmp_path / "big.json")
    with pytest.raises(RecordError, match=r"none\.json: cannot read it"):
        load_record(tmp_path / "none.json")


def test_a_mangled_record_gives_a_match_or_a_clear_error():
    rng, sample, errors = random.Random(1), SAMPLE.read_bytes(), []
    pieces = [
        b"",
        b"null",
        b"[" * 2000,
        b"9" * 5000,
        b"-1",
        b"1e999",
        b'"',
        b"\\ud800",
        b"\\u001b",
        b"\0",
        b"\xff",
        b"{}",
    ]
    for _ in range(600):
        at = rng.randrange(len(sample))
        try:
            parse_record(sample[:at] + rng.choice(pieces) + sample[at + rng.randrange(4) :])
        except RecordError as error:
            errors.append(str(error))
    assert len(errors) > 400
    assert all(error.isprintable() and len(error) < 250 for error in errors)


def test_a_failed_write_leaves_the_old_record_and_no_litter(tmp_path, monkeypatch):
    path, first = tmp_path / "match.json", played_match(Rules(), 1, moves=5)
    save_record(first, path)

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(RecordError, match="No space left"):
        save_record(played_match(Rules(), 1, moves=6), path)
    assert (load_record(path), list(tmp_path.iterdir())) == (first, [path])


@pytest.mark.parametrize("name", ["x" * 300, "nowhere/match.json", "."])
def test_a_path_that_cannot_be_written_is_a_clear_error(tmp_path, name):
    with pytest.raises(RecordError, match=r"cannot write it|exists already"):
        save_record(played_match(Rules(), 1, moves=0), tmp_path / name)


def test_an_existing_file_can_be_protected(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(RecordError, match="exists already"):
        save_record(played_match(Rules(), 1, moves=0), tmp_path / "notes.txt", overwrite=False)
    assert (tmp_path / "notes.txt").read_text() == "mine"


def test_a_shared_record_holds_no_seed_and_no_unfinished_round():
    match = load_record(SAMPLE).noted("stand_in", 0, Player("Bot", "easy", 5))
    shared = shareable(match)
    assert "seed" not in record_text(shared)
    assert parse_record(record_text(shared)).rounds == match.rounds[:1]
    assert shareable(match.rewind(0, 5)) is None
