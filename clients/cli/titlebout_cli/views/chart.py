"""A chart, and the list of charts, for people."""

from collections.abc import Iterable, Iterator

from rich.text import Text

from titlebout.v1.adjudication_pb2 import ListEditionsResponse
from titlebout.v1.charts_pb2 import Cell, Chart, ChartSummary, NamedValue, Row
from titlebout_cli.views.output import Grid, View, definitions, heading, plain, table
from titlebout_cli.wording import band_text, erratum_kind, erratum_text
from titlebout_engine.charts.loader import PRINTED_EDITIONS, load_pack

# Not a star, which is a result on the knockdown grid.
CORRECTED = "!"
_OF_LISTS = "Effects are added to the ratings for a round. A lower defense is better."
_MOST_COLUMNS_OF_BANDS = 6
_LONGEST_RESULT_IN_A_CELL = 5


def editions_view(reply: ListEditionsResponse) -> View:
    titles = {chart.id: chart.title for edition in reply.editions for chart in edition.charts}
    sources = [
        {chart.id: _source(edition.id, chart) for chart in edition.charts}
        for edition in reply.editions
    ]
    yield table(
        ["Chart", *(edition.id for edition in reply.editions), "Title"],
        ([name, *(of.get(name, "-") for of in sources), title] for name, title in titles.items()),
    )


def _source(edition: str, chart: ChartSummary) -> str:
    if chart.borrowed_from:
        return "borrowed"
    if edition not in PRINTED_EDITIONS:
        return "included"
    # A later server may have a chart that this version lacks.
    known = load_pack(edition).charts.get(chart.id)
    if not known or "ours" in known.entry.errata:
        return "ours"
    return "unprinted" if "source" in known.entry.errata else "printed"


def chart_view(chart: Chart, edition: str) -> View:
    borrowed = f", borrowed from {chart.borrowed_from}" if chart.borrowed_from else ""
    yield plain(f"{chart.title} ({edition}{borrowed})", "bold")
    yield plain(f"Read by {chart.key}, {band_text(chart.range)}." if chart.columns else _OF_LISTS)
    if not chart.columns:
        yield from _list(chart)
    elif len(chart.columns) == 1:
        yield from _one_column(chart)
    else:
        yield _grid(chart)
        yield from heading("Results")
        yield definitions((row.id, _meaning(row)) for row in chart.rows)
    if chart.settings:
        yield from heading("Settings")
        yield definitions((value.name, _value(value)) for value in chart.settings)
    if chart.errata:
        is_marked = any(cell.corrected for column in chart.columns for cell in column.cells)
        yield from heading(
            f"Errata ({CORRECTED} marks a corrected cell)" if is_marked else "Errata"
        )
        yield definitions(_errata(chart))


def _list(chart: Chart) -> View:
    for row in chart.rows:
        yield from heading(f"{row.id}: {row.text}" if row.text else row.id)
        yield definitions((value.name, _value(value)) for value in row.values)


def _one_column(chart: Chart) -> View:
    cells = chart.columns[0].cells
    rows = [(_band(cell), _meaning(chart.rows[cell.row_index])) for cell in cells]
    yield ""
    yield table((chart.key, "Result"), rows)


def _grid(chart: Chart) -> Grid:
    """Bands by result and column, unless another layout suits a wide chart better."""
    column_ids, row_ids = [c.id for c in chart.columns], [row.id for row in chart.rows]
    is_wide = len(column_ids) > _MOST_COLUMNS_OF_BANDS
    if is_wide and chart.key == "d20" and max(map(len, row_ids)) <= _LONGEST_RESULT_IN_A_CELL:
        rolls = range(chart.range.low, chart.range.high + 1)
        cells = [[_result(chart, c.cells, roll) for c in chart.columns] for roll in rolls]
        return _labelled(chart.key, column_ids, map(str, rolls), cells)
    bands = [[_bands(c.cells, index) for c in chart.columns] for index in range(len(row_ids))]
    if is_wide and len(column_ids) > len(row_ids):
        return _labelled("Column", row_ids, column_ids, zip(*bands, strict=True))
    return _labelled("Result", column_ids, row_ids, bands)


def _labelled(
    corner: str, across: list[str], down: Iterable[str], cells: Iterable[Iterable[Text]]
) -> Grid:
    rows = [[plain(label), *row] for label, row in zip(down, cells, strict=True)]
    return Grid([corner, *across], rows)


def _marked(text: str, cell: Cell) -> Text:
    return plain(text + CORRECTED, "bold yellow") if cell.corrected else plain(text)


def _band(cell: Cell) -> Text:
    return _marked(band_text(cell.band), cell)


def _bands(cells: Iterable[Cell], row_index: int) -> Text:
    return Text(",").join(_band(c) for c in cells if c.row_index == row_index) or Text("-")


def _result(chart: Chart, cells: Iterable[Cell], roll: int) -> Text:
    cell = [cell for cell in cells if cell.band.low <= roll][-1]
    return _marked(chart.rows[cell.row_index].id, cell)


def _meaning(row: Row) -> str:
    values = ", ".join(v.name if v.flag else f"{v.name} {_value(v)}" for v in row.values)
    return f"{row.text} ({values})" if row.text and values else row.text or values or row.id


def _value(value: NamedValue) -> str:
    if value.HasField("flag"):
        return "yes" if value.flag else "no"
    return str(value.number) if value.HasField("number") else value.text


def _errata(chart: Chart) -> Iterator[tuple[str, str]]:
    for erratum in chart.errata:
        yield erratum_kind(erratum), _place(chart, erratum.id) + erratum_text(erratum)


def _place(chart: Chart, erratum_id: str) -> str:
    """The columns that an erratum touches, or the bands of a lone column, unless it is all."""
    if len(chart.columns) == 1:
        label, parts = "At", {band_text(cell.band): [cell] for cell in chart.columns[0].cells}
    else:
        label, parts = "Column", {column.id: list(column.cells) for column in chart.columns}
    touched = [name for name, cells in parts.items() if any(erratum_id in c.errata for c in cells)]
    return f"{label} {', '.join(touched)}. " if 0 < len(touched) < len(parts) else ""
