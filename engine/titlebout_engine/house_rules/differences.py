"""How two versions of a chart differ, wording aside."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from titlebout_engine.charts.chart import Chart, ChartColumn, named_values
from titlebout_engine.charts.schema import Entry
from titlebout_engine.validation.terms import Span

AnyChart = Chart[Any, Any]
Value = int | bool | str | None


class CellChange(NamedTuple):
    """Rolls that lead to another row. A row is None where the chart has no such roll."""

    column: str
    rolls: Span
    before: str | None
    after: str | None


class ValueChange(NamedTuple):
    """`row` is None for a setting, and a value is None where it is not given."""

    row: str | None
    name: str
    before: Value
    after: Value


class Differences(NamedTuple):
    cells: list[CellChange]
    values: list[ValueChange]
    settings: list[ValueChange]


def differences(before: AnyChart | None, after: AnyChart | None) -> Differences:
    """Either may be a chart that its pack lacks."""
    both = (before, after)
    charts = [chart for chart in both if chart]
    cells = [
        change
        for column in dict.fromkeys(name for chart in charts for name in chart.columns)
        for change in _cell_changes(column, before, after)
    ]
    values = [
        change
        for row in dict.fromkeys(name for chart in charts for name in chart.row_ids)
        for change in _value_changes(row, *(c.entry.rows.get(row) if c else None for c in both))
    ]
    settings = list(_value_changes(None, *(chart.settings if chart else None for chart in both)))
    if before and after and before.key != after.key:
        settings.append(ValueChange(None, "key", before.key, after.key))
    return Differences(cells, values, settings)


def _cell_changes(name: str, *charts: AnyChart | None) -> Iterator[CellChange]:
    columns = [chart.columns.get(name) if chart else None for chart in charts]
    bands = [cell.band for column in columns if column for cell in column.cells]
    edges = sorted({b.low for b in bands} | {b.high + 1 for b in bands if b.high is not None})
    for low, following in zip(edges, [*edges[1:], None], strict=True):
        before, after = map(_row_at, charts, columns, (low, low))
        if before != after:
            yield CellChange(name, Span(low, following and following - 1), before, after)


def _row_at(chart: AnyChart | None, column: ChartColumn | None, roll: int) -> str | None:
    if chart is None or column is None or not chart.span.holds(roll):
        return None
    return chart.row_ids[column.cell(roll).row_index]


def _value_changes(row: str | None, *entries: Entry | None) -> Iterator[ValueChange]:
    return changed_values(row, *({} if entry is None else named_values(entry) for entry in entries))


def changed_values(row: str | None, *values: Mapping[str, Value]) -> Iterator[ValueChange]:
    before, after = values
    for name in {**before, **after}:
        if before.get(name) != after.get(name):
            yield ValueChange(row, name, before.get(name), after.get(name))
