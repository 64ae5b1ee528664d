"""Draws latency against offered load."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from load.drills.traffic.open_loop import Point

_INCHES_A_PANEL = (5, 3.6)
_DOTS_AN_INCH = 110


class Curve(NamedTuple):
    title: str
    points: Sequence[Point]


def draw(curves: Sequence[Curve], picture: Path) -> None:
    width, height = _INCHES_A_PANEL
    figure = Figure((width * len(curves), height), _DOTS_AN_INCH, layout="constrained")
    for place, (title, points) in enumerate(curves, 1):
        panel = figure.add_subplot(1, len(curves), place)
        offered = [point.offered for point in points]
        panel.plot(offered, [point.p99 * 1000 for point in points], "s--", label="p99", color="C1")
        panel.plot(offered, [point.p50 * 1000 for point in points], "o-", label="p50", color="C0")
        panel.set(title=title, xlabel="Calls offered a second", ylabel="Latency, ms", yscale="log")
        panel.set_xlim(left=0)
        panel.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        panel.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        panel.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        panel.yaxis.set_minor_formatter(NullFormatter())
        panel.grid(alpha=0.3)
        panel.legend(loc="upper left")
    figure.savefig(picture)
