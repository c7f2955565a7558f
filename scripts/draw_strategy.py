"""Draw the pictures of docs/players/strategy.md, the first from a fresh run of the study. It needs Matplotlib."""

from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch

from comet_cards.arena.runners import in_this_process
from comet_cards.arena.study.findings import Study

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
GREEN, RED, GREY = "#17703f", "#b3261e", "#6b7080"
HABITS = {
    "finish-18": "Saving the Comet for the finish",
    "remember": "Remembering the cards that are gone",
    "follower": "Always keeping a card to follow with",
    "or-best": "Always leading your longest suit",
    "keep": "Always keeping court cards",
    "shed": "Always shedding court cards first",
}


def habits() -> Figure:
    study = Study(range(1, 6), [4], deals=20_000, seed=1)
    list(study.run(in_this_process))
    effects = {found.claim.name: found.effect.mean for number in study.questions for found in study.findings(number)}
    gains = [effects[name] for name in HABITS]
    figure = Figure(figsize=(7, 2.8), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(list(HABITS.values()), gains, color=[GREEN if gain > 0 else RED for gain in gains])
    axes.bar_label(bars, [f"{gain:+.0f}".replace("-", "−") for gain in gains], padding=4)
    axes.set(xticks=[], xmargin=0.12)
    axes.invert_yaxis()
    axes.tick_params(left=False)
    axes.spines[:].set_visible(False)
    figure.suptitle("Points a round that a habit gains or loses, with four players")
    return figure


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
    for draw in (habits, run):
        draw().savefig(IMAGES / f"strategy-{draw.__name__}.webp", dpi=120, pil_kwargs={"quality": 85})
