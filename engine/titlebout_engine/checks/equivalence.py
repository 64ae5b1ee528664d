"""Which inputs and which cards get the same ruling, so that a memo need keep it only once.

Each `plain_` function gives one value for all that are alike. A faulty value comes back as it is,
for validation to refuse.
"""

from bisect import bisect
from functools import lru_cache
from typing import Any

from titlebout_engine.charts import kinds
from titlebout_engine.charts.chart import Chart
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.amounts import LONGEST_LIST, POINTS
from titlebout_engine.checks.stoppages import LONGEST_RUN
from titlebout_engine.checks.table import Draw, Reading
from titlebout_engine.ring.cards import JUDGE
from titlebout_engine.validation.terms import Span

_MOST_POINTS = POINTS.high or 0
_LAST_YEAR = kinds.YEARS.high or 0


def plain_year(pack: Pack, year: int) -> int:
    """For a foul: the first year of those between the same two changes."""
    changes = _years_of_change(pack)
    return changes[bisect(changes, year) - 1] if changes[0] <= year <= _LAST_YEAR else year


def plain_warnings(pack: Pack, warnings: int) -> int:
    """For a foul: none, or just enough to count against the fighter."""
    if not 0 < warnings <= _MOST_POINTS:
        return warnings
    warned = pack[kinds.FOUL].settings.warned
    return warned.from_warnings if warned and warnings >= warned.from_warnings > 0 else 0


def plain_points(red: int, blue: int) -> tuple[int, int]:
    """For a round's score: only the lead counts."""
    if 0 <= red <= _MOST_POINTS and 0 <= blue <= _MOST_POINTS:
        return (red - blue, 0) if red > blue else (0, blue - red)
    return red, blue


def plain_rounds(points_against: tuple[int, ...]) -> tuple[int, ...]:
    """For a technical knockout: only the latest rounds count."""
    is_long = LONGEST_RUN < len(points_against) <= LONGEST_LIST
    if is_long and min(points_against) >= 0 and max(points_against) <= _MOST_POINTS:
        return points_against[-LONGEST_RUN:]
    return points_against


def faces_alike(reading: Reading, draw: Draw) -> range:
    """The faces that would have changed nothing in a ruling but the numbers in this step."""
    if draw.number is JUDGE or reading.cell is None or reading.modified_roll is None:
        return range(draw.face, draw.face + 1)
    lowest, highest = draw.number.faces[0], draw.number.faces[-1]
    edges = _edges(reading.chart, reading.cell.band)
    at = bisect(edges, reading.modified_roll)
    shift = sum([modifier.amount for modifier in reading.modifiers])
    # A roll that is pushed past an end of the chart stays at that end.
    start = edges[at - 1] - shift if edges[at - 1] > lowest else lowest
    stop = edges[at] - shift if at < len(edges) and edges[at] <= highest else highest + 1
    return range(max(start, lowest), min(stop, highest + 1))


def _edges(chart: Chart[Any, Any], *bands: Span) -> list[int]:
    """Each number at which one of the bands, or one of the chart's errata, starts or stops."""
    spans = [*bands, *(erratum.rolls for erratum in chart.entry.errata.values() if erratum.rolls)]
    return sorted([low for low, _ in spans] + [high + 1 for _, high in spans if high is not None])


@lru_cache(maxsize=128)
def _years_of_change(pack: Pack) -> list[int]:
    eras, first = pack[kinds.FOUL_ERA], kinds.YEARS.low
    years = _edges(eras, *(cell.band for cell in eras.column(kinds.ONLY_COLUMN).cells))
    years += [row.later.from_year for row in pack[kinds.FOUL].rows if row.later]
    return sorted({first, *(year for year in years if year > first)})
