import json
from pathlib import Path

BOTS = Path(__file__).parent / "samples" / "bots.py"


def untimed(output):
    """A JSON report without its times."""
    return json.loads(output, object_hook=lambda fields: {k: v for k, v in fields.items() if "seconds" not in k})
