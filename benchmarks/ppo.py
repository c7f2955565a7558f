"""Run examples/ppo.py as a user would, and then measure its agent against `medium`. It prints Markdown.

    git show 26693dc:examples/ppo.py > earlier.py
    python benchmarks/ppo.py --earlier earlier.py

It needs the `rl` extra and sb3-contrib, which brings PyTorch. It fails unless the agent's interval is clear of zero.
Beside an earlier example, it also fails if this one takes over a fifth of the time, or its agent is clearly weaker.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "ppo.py"


class Result(NamedTuple):
    cpu_seconds: float
    margin: float
    low: float
    high: float


def measured(script: Path, deals: int) -> Result:
    """Train with the script, seat its checkpoint in the arena, and print a row."""
    arena = ["arena", str(EXAMPLE), "--deals", str(deals), "--seed", "1", "--workers", "1", "--json"]
    with tempfile.TemporaryDirectory() as folder:
        before = os.times()
        subprocess.run([sys.executable, script.resolve()], cwd=folder, stdout=sys.stderr, check=True)
        after = os.times()
        report = json.loads(subprocess.check_output([sys.executable, "-m", "comet_cards", *arena], cwd=folder))
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    agent = report["bots"][0]
    result = Result(seconds, agent["margin"], *agent["margin_interval"])
    print(
        f"| {script.name} | {seconds:.0f} | {report['rounds']:,} | {agent['win_rate']:.1%} "
        f"| {result.margin:+.1f} ({result.low:+.1f} to {result.high:+.1f}) |",
        flush=True,
    )
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--earlier", type=Path, metavar="FILE", help="an earlier example, to run beside this one")
    options = parser.parse_args()

    print("| Example | CPU-seconds | Rounds | Wins | Margin (95% interval) |\n|---|--:|--:|--:|--:|")
    now = measured(EXAMPLE, options.deals)
    if now.low <= 0:
        raise SystemExit("The agent does not clearly beat medium.")
    if options.earlier:
        earlier = measured(options.earlier, options.deals)
        print(f"\nThe example takes {now.cpu_seconds / earlier.cpu_seconds:.2f} of the earlier one's time.")
        if now.cpu_seconds > earlier.cpu_seconds / 5 or now.high < earlier.margin:
            raise SystemExit("The example is too slow, or its agent is weaker.")


if __name__ == "__main__":
    main()
