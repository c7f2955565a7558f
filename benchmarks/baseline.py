"""The C program that a benchmark is timed against."""

import argparse
import os
import subprocess
from pathlib import Path

REFERENCES = Path(__file__).parent / "reference"


def parser_with_baseline(description: str, reference: str, interface: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "--baseline", type=Path, default=REFERENCES / reference, help=f"a C file or a program that, {interface}"
    )
    return parser


def built(baseline: Path, folder: str) -> Path:
    if baseline.suffix != ".c":
        return baseline.resolve()
    program = Path(folder) / "baseline"
    subprocess.run([os.environ.get("CC", "cc"), "-O3", "-march=native", baseline, "-o", program], check=True)
    return program
