"""The standings as a picture."""

import io
from pathlib import Path
from typing import TYPE_CHECKING

from comet_cards.arena.tournament import Standings
from comet_cards.extras import require
from comet_cards.game import CometError
from comet_cards.records.files import write_atomically

if TYPE_CHECKING:
    from matplotlib.figure import Figure

FORMATS = (".png", ".svg", ".pdf")
_INK, _FAINT = "#1f4e8c", "#8a8f98"


def check_chart(path: Path) -> None:
    """Refuse, before a long run, a chart that could not be drawn after it."""
    if path.suffix.lower() not in FORMATS:
        raise CometError(f"{path}: a chart's name must end in {', '.join(FORMATS[:-1])} or {FORMATS[-1]}")
    if path.is_dir() or not path.parent.is_dir():
        raise CometError(f"{path}: cannot write it: {'it is a folder' if path.is_dir() else 'there is no such folder'}")
    require("matplotlib", extra="plots", purpose="--chart")


def save_chart(standings: Standings, title: str, path: Path) -> None:
    """Each side's win rate and margin with their intervals, beside what equal players would get."""
    from matplotlib.figure import Figure

    sides = standings.sides
    figure = Figure(figsize=(9, 1.7 + 0.55 * len(sides)), dpi=150, layout="constrained")
    figure.suptitle(title, fontsize=11, wrap=True)
    panels = (
        ("Rounds won by a seat (%)", [side.win_rate for side in sides], 100, 100 / sides[0].players, "{:.1f}%"),
        ("Margin (points a round)", [side.margin for side in sides], 1, 0, "{:+.2f}"),
    )
    for axes, (label, estimates, scale, even, form) in zip(figure.subplots(1, 2, sharey=True), panels, strict=True):
        axes.axvline(even, color=_FAINT, linestyle="--", linewidth=1)
        for row, estimate in enumerate(estimates):
            mean = scale * estimate.mean
            if estimate.ends:
                axes.hlines(row, scale * estimate.low, scale * estimate.high, color=_INK, linewidth=2)
            axes.plot(mean, row, "o", color=_INK)
            figures = axes.annotate(form.format(mean), (mean, row), (0, 8), textcoords="offset points", ha="center")
            figures.set_bbox({"color": "white", "pad": 1})
        axes.set_yticks(range(len(sides)), [side.name for side in sides], parse_math=False)
        axes.set(xlabel=label, ylim=(len(sides) - 0.5, -0.7))
        axes.margins(x=0.12)
        axes.spines[["top", "right"]].set_visible(False)
    figure.supxlabel(
        "Bars are 95% intervals. The dashed line is what equal players would get.", fontsize=8, color="#555"
    )
    save_figure(figure, path)


def save_figure(figure: "Figure", path: Path) -> None:
    picture = io.BytesIO()
    figure.savefig(picture, format=path.suffix.lower()[1:])
    try:
        write_atomically(path, picture.getvalue(), overwrite=True)
    except CometError as error:
        raise CometError(f"{path}: {error}") from error
