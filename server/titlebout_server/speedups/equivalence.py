"""Which inputs and which cards get the same ruling, so that a cache need keep it only once.

A representative is one set of inputs that stands for all that are alike. A faulty value stays as
it is, so that it finds no ruling. A check needs none to be cached.
"""

from bisect import bisect
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from titlebout_engine.charts import kinds
from titlebout_engine.charts.chart import Chart
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.amounts import LONGEST_LIST, POINTS
from titlebout_engine.checks.fouls import Foul
from titlebout_engine.checks.ruling import Step
from titlebout_engine.checks.scoring import RoundScore
from titlebout_engine.checks.stoppages import LONGEST_RUN, TechnicalKnockout
from titlebout_engine.ring.cards import JUDGE, Number
from titlebout_engine.validation.terms import Span

Inputs = tuple[Any, ...]

_MOST_POINTS = POINTS.high or 0
_LAST_YEAR = kinds.YEARS.high or 0


def _foul(pack: Pack, inputs: Inputs) -> Inputs:
    """Years between the same two changes are alike, and so are warnings that count alike."""
    rating, referee, year, warnings, *others = inputs
    changes, warned = _years_of_change(pack), pack[kinds.FOUL].settings.warned
    if year and changes[0] <= year <= _LAST_YEAR:
        year = changes[bisect(changes, year) - 1]
    if 0 < warnings <= _MOST_POINTS:
        warnings = warned.from_warnings if warned and warnings >= warned.from_warnings > 0 else 0
    return rating, referee, year, warnings, *others


def _round_score(_: Pack, inputs: Inputs) -> Inputs:
    """Only the lead counts."""
    red, blue = inputs[:2]
    if red and blue and 0 < red <= _MOST_POINTS and 0 < blue <= _MOST_POINTS:
        return ((red - blue, 0) if red > blue else (0, blue - red)) + inputs[2:]
    return inputs


def _technical_knockout(_: Pack, inputs: Inputs) -> Inputs:
    """Only the latest rounds count."""
    points, *others = inputs
    if (
        LONGEST_RUN < len(points) <= LONGEST_LIST
        and 0 <= min(points) <= max(points) <= _MOST_POINTS
    ):
        return points[-LONGEST_RUN:], *others
    return inputs


REPRESENTATIVES: dict[type, Callable[[Pack, Inputs], Inputs]] = {
    Foul: _foul,
    RoundScore: _round_score,
    TechnicalKnockout: _technical_knockout,
}


def equivalent_faces(pack: Pack, step: Step, number: Number, face: int) -> range:
    """The faces that would have changed nothing in a ruling but the numbers in this step."""
    if number is JUDGE or step.band is None or step.modified_roll is None:
        return range(face, face + 1)
    lowest, highest = number.faces[0], number.faces[-1]
    edges = _edges(pack.charts[step.chart], step.band)
    at = bisect(edges, step.modified_roll)
    shift = sum([modifier.amount for modifier in step.modifiers])
    # A roll that is pushed past an end of the chart stays at that end.
    start = edges[at - 1] - shift if edges[at - 1] > lowest else lowest
    stop = edges[at] - shift if at < len(edges) and edges[at] <= highest else highest + 1
    return range(max(start, lowest), min(stop, highest + 1))


@lru_cache(maxsize=1024)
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
