"""Packs and charts as messages."""

from collections.abc import Mapping
from typing import Any

from titlebout.v1 import charts_pb2 as pb
from titlebout_engine.bout.options import named_defaults
from titlebout_engine.charts.chart import Chart, ChartColumn, named_values
from titlebout_engine.charts.pack import Pack
from titlebout_server.codec.fields import fields_of

_VALUE_FIELDS = {bool: "flag", int: "number", str: "text"}


def edition_message(pack: Pack, is_default: bool) -> pb.Edition:
    return pb.Edition(
        id=pack.id,
        name=pack.name,
        fingerprint=pack.fingerprint,
        is_default=is_default,
        charts=[
            pb.ChartSummary(id=chart.id, title=chart.title, borrowed_from=chart.borrowed_from)
            for chart in pack.charts.values()
        ],
        options=_values(pack.named_options),
        defaults=_values(named_defaults(pack)),
    )


def chart_message(chart: Chart[Any, Any]) -> pb.Chart:
    return pb.Chart(
        id=chart.id,
        title=chart.title,
        borrowed_from=chart.borrowed_from,
        key=chart.key,
        range=fields_of(chart.span),
        columns=[_column(chart, column) for column in chart.columns.values()],
        rows=[
            pb.Row(id=row_id, text=row.meaning, values=_values(named_values(row)))
            for row_id, row in zip(chart.row_ids, chart.rows, strict=True)
        ],
        settings=_values(named_values(chart.settings)),
        errata=fields_of(chart.errata),
    )


def _column(chart: Chart[Any, Any], column: ChartColumn) -> pb.Column:
    cells = [
        pb.Cell(
            band=fields_of(cell.band),
            row_index=cell.row_index,
            corrected=chart.is_corrected(column, cell),
            errata=[erratum.id for erratum in chart.errata_of(column, cell)],
        )
        for cell in column.cells
    ]
    return pb.Column(id=column.id, cells=cells)


def _values(values: Mapping[str, Any]) -> list[pb.NamedValue]:
    return [
        pb.NamedValue(name=name, **{_VALUE_FIELDS[type(value)]: value})
        for name, value in values.items()
    ]
