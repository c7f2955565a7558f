import json
from pathlib import Path

from comet_cards.records.reading import parse_record

BOTS = Path(__file__).parent / "samples" / "bots.py"


def recorded(path):
    return [parse_record(line) for line in Path(path).read_bytes().splitlines()]


def untimed(output):
    """A JSON report without its times."""
    return json.loads(output, object_hook=lambda fields: {k: v for k, v in fields.items() if "seconds" not in k})
