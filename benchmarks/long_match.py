"""Whether a long match costs more for each round than a short one, and the memory of its replay. It prints Markdown.

    python benchmarks/long_match.py

It takes about 15 seconds. The longest match makes a record just under the limit of 2 MB.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from comet_cards import Match, Rules
from comet_cards.records.reading import parse_record
from comet_cards.records.writing import record_text

LENGTHS = (250, 1000, 3300)


def played(rounds: int) -> Match:
    """With a note in every round."""
    match = Match.start(Rules(rounds=rounds), ["North", "East", "South", "West"], seed=1)
    while True:
        match = match.noted("hint", 0)
        while moves := match.round.legal_moves():
            match = match.play(moves[-1])
        if match.winners:
            return match
        match = match.next_round()


def replay_megabytes(record: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "match.json").write_text(record, encoding="utf-8")
        command = [sys.executable, "-m", "comet_cards", "replay", "--json", str(path)]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def main() -> None:
    print("Milliseconds of CPU a round.\n\n| Rounds | Playing | Writing | Reading |\n|--:|--:|--:|--:|")
    for rounds in LENGTHS:
        began = time.process_time()
        match = played(rounds)
        finished = time.process_time()
        record = record_text(match, one_line=True)
        written = time.process_time()
        parse_record(record)
        costs = (finished - began, written - finished, time.process_time() - written)
        print(f"| {rounds:,} | {' | '.join(f'{1000 * cost / rounds:.2f}' for cost in costs)} |")
    print(
        f"\n`comet replay --json` on that {len(record) / 1e6:.2f} MB record: {replay_megabytes(record):.0f} MB at most."
    )


if __name__ == "__main__":
    main()
