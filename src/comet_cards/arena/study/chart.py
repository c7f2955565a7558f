"""The findings as a picture: a panel for each claim."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING

from comet_cards.arena.chart import save_figure
from comet_cards.arena.study.findings import Finding, Study
from comet_cards.arena.study.questions import QUESTIONS

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_COLOURS = {"true": "#17703f", "false": "#b3261e", "unclear": "#6b7080", None: "#1f4e8c"}
_COLUMNS = 3


def save_chart(study: Study, title: str, path: Path) -> None:
    from matplotlib.figure import Figure

    found = {number: findings for number in study.questions if (findings := study.findings(number))}
    claims = {number: list(dict.fromkeys(finding.claim for finding in found[number])) for number in found}
    columns = min(_COLUMNS, max(2, *map(len, claims.values())))
    rows = {number: -(-len(claims[number]) // columns) for number in found}
    heights = [0.3 + count * (1.0 + 0.25 * len(study.sizes)) for count in rows.values()]
    figure = Figure(figsize=(3.4 * columns, 0.4 + sum(heights)), dpi=100)
    figure.set_layout_engine("constrained", wspace=0.08)
    parts = figure.subfigures(len(found), height_ratios=heights, squeeze=False)[:, 0]
    for number, part in zip(found, parts, strict=True):
        part.suptitle(f"{number}. {QUESTIONS[number - 1].title}", x=0.01, ha="left", fontsize=11, fontweight="bold")
        scales: dict[str, Axes] = {}
        for place, claim in enumerate(claims[number], 1):
            axes = part.add_subplot(rows[number], columns, place, sharex=scales.get(claim.unit))
            scales[claim.unit] = axes
            _draw(axes, [finding for finding in found[number] if finding.claim is claim])
    figure.supxlabel(f"{title}. Black lines are 95% intervals.", fontsize=8, color="#555")
    save_figure(figure, path)


def _draw(axes: "Axes", findings: list[Finding]) -> None:
    claim = findings[0].claim
    for row, finding in enumerate(findings):
        effect, colour = finding.effect, _COLOURS[finding.verdict]
        axes.barh(row, effect.mean, height=0.6, color=colour, alpha=0.55)
        axes.hlines(row, effect.low, effect.high, color="black", linewidth=1.2)
        words = f"{effect.mean:+.2f} {finding.verdict}" if finding.verdict else f"{effect.mean:.1f}"
        axes.text(1.02, row, words, transform=axes.get_yaxis_transform(), va="center", fontsize=8, color=colour)
    axes.axvline(0, color="#555", linewidth=0.8)
    axes.set_title(textwrap.fill(claim.words, 36), fontsize=9, loc="left")
    axes.set_yticks(range(len(findings)), [f"{finding.players} players" for finding in findings])
    axes.set_xlabel(claim.unit, fontsize=8)
    axes.set_ylim(len(findings) - 0.5, -0.5)
    axes.tick_params(labelsize=8, left=False)
    axes.spines[["top", "right", "left"]].set_visible(False)
