"""Run examples/ppo.py as a user would, and then measure its agent against `medium`. It prints Markdown.

    python benchmarks/ppo.py

It needs the `rl` extra and sb3-contrib, which brings PyTorch. It fails unless the agent's interval is clear of zero.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "ppo.py"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--deals", type=int, default=1000)
    arena = [
        "arena",
        str(EXAMPLE),
        "--deals",
        str(parser.parse_args().deals),
        "--seed",
        "1",
        "--workers",
        "1",
        "--json",
    ]

    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        subprocess.run([sys.executable, EXAMPLE], cwd=folder, stdout=sys.stderr, check=True)
        seconds, used = time.perf_counter() - began, os.times()
        report = json.loads(subprocess.check_output([sys.executable, "-m", "comet_cards", *arena], cwd=folder))

    agent = report["bots"][0]
    low, high = agent["margin_interval"]
    print("| CPU-seconds | Seconds | Rounds | Wins | Margin (95% interval) |\n|--:|--:|--:|--:|--:|")
    print(
        f"| {used.children_user + used.children_system:.0f} | {seconds:.0f} | {report['rounds']:,} "
        f"| {agent['win_rate']:.1%} | {agent['margin']:+.1f} ({low:+.1f} to {high:+.1f}) |"
    )
    if low <= 0:
        raise SystemExit("The agent does not clearly beat medium.")


if __name__ == "__main__":
    main()
