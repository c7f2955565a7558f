"""Match records as files."""

from comet_cards.game import Match
from comet_cards.records.errors import at
from comet_cards.records.files import StrPath, read_limited, write_atomically
from comet_cards.records.reading import MAX_RECORD_BYTES, check_record_size, parse_record
from comet_cards.records.writing import record_text


def load_record(path: StrPath) -> Match:
    """Read a record, checking every deal and move."""
    with at(str(path)):
        return parse_record(read_limited(path, MAX_RECORD_BYTES))


def save_record(match: Match, path: StrPath, *, overwrite: bool = True) -> None:
    """Write the record of `match` atomically: a crash leaves the old file or the new one, never a part."""
    data = record_text(match).encode()
    with at(str(path)):
        check_record_size(data)
        write_atomically(path, data, overwrite=overwrite)
