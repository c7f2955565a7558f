"""Draw the picture of docs/players/strategy.md. It needs Matplotlib."""

from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
GREEN, RED, GREY = "#17703f", "#b3261e", "#6b7080"


def run() -> Figure:
    figure = Figure(figsize=(7, 1.9), layout="constrained")
    axes = figure.subplots()
    notes = {
        4: "You lead",
        5: "Someone\nelse's",
        6: "Yours",
        7: "Someone\nelse's",
        8: "Yours: you\nlead again",
        9: "Gone",
    }
    for rank, note in notes.items():
        own, gone = rank % 2 == 0, note == "Gone"
        edge: dict[str, Any] = {
            "edgecolor": GREEN if own else GREY,
            "linewidth": 2.5 if own else 1,
            "linestyle": "--" if gone else "-",
        }
        axes.add_patch(FancyBboxPatch((rank - 0.26, 0), 0.52, 0.8, "round,pad=0.06", facecolor="white", **edge))
        axes.text(rank, 0.4, f"{rank}♥", color=GREY if gone else RED, size=20, ha="center", va="center")
        axes.text(rank, -0.16, note, color=GREEN if own else GREY, ha="center", va="top")
    axes.set(xlim=(3.5, 9.5), ylim=(-0.55, 0.95), aspect="equal")
    axes.set_axis_off()
    return figure


if __name__ == "__main__":
    run().savefig(IMAGES / "strategy-run.webp", dpi=120, pil_kwargs={"quality": 85})
