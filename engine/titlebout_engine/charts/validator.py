"""Finds what a chart's types cannot: gaps, overlaps, and names that lead nowhere."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from titlebout_engine.charts import kinds
from titlebout_engine.charts.draft import Draft
from titlebout_engine.charts.kinds import ChartKind
from titlebout_engine.charts.problems import PackProblem, place, suggestion, unknown
from titlebout_engine.charts.schema import parse_band
from titlebout_engine.validation.terms import Span

_NO_TOP = 10**9
_GAP = "gap: nothing covers"


def coverage_problems(bands: Iterable[Span], whole: Span) -> Iterator[str]:
    def span(low: int, high: int) -> Span:
        return Span(low, None if high == _NO_TOP else high)

    top = _NO_TOP if whole.high is None else whole.high
    covered = whole.low - 1
    for band in sorted(bands, key=lambda band: band.low):
        low, high = band.low, _NO_TOP if band.high is None else band.high
        if low < whole.low or high > top:
            yield f"{band} reaches outside {whole}"
        low, high = max(low, whole.low), min(high, top)
        if low > high:
            continue
        if low > covered + 1:
            yield f"{_GAP} {span(covered + 1, low - 1)}"
        elif low <= covered:
            yield f"overlap: {span(low, min(high, covered))} is covered twice"
        covered = max(covered, high)
    if covered < top:
        yield f"{_GAP} {span(covered + 1, top)}"


def chart_problems(draft: Draft, usual_rows: Iterable[str] = ()) -> Iterator[PackProblem]:
    """`usual_rows` are the ids that a row with no bands may be a misspelling of."""
    for row_id, bands in draft.bands.items():
        if bands == {} and draft.kind.columns != ():
            hint = "" if row_id in usual_rows else suggestion(row_id, usual_rows)
            yield place("rows", row_id), f"no roll reaches this row{hint}"
    if (needed := draft.kind.row_ids) and draft.has_rows:
        yield from _unknown("rows", draft.bands, needed)
        yield from ((place("rows", n), "is missing") for n in needed if n not in draft.bands)
    whole = draft.kind.keys.get(draft.key)
    if whole is None:
        yield "key", unknown(draft.key, draft.kind.keys)
    if draft.columns is None:
        return
    yield from (("columns", problem) for problem in _column_problems(draft.kind, draft.columns))
    for row_id, bands in draft.bands.items():
        yield from _unknown(place("rows", row_id, "bands"), bands or (), draft.columns)
    for name, erratum in draft.errata.items():
        yield from _unknown(f"errata.{name}.columns", erratum.columns, draft.columns)
        yield from _unknown(f"errata.{name}.rows", erratum.rows, draft.bands)
    if whole is not None and draft.has_rows:
        yield from _band_problems(draft, whole)


def _band_problems(draft: Draft, whole: Span) -> Iterator[PackProblem]:
    for column in dict.fromkeys(draft.columns or ()):
        found = [band for band, _ in draft.cells(column)]
        # A band that cannot be read may be the very one that fills a gap.
        is_whole = draft.is_readable(column)
        for problem in coverage_problems(found, whole):
            if is_whole or not problem.startswith(_GAP):
                yield place("columns", column), problem


def second_card_problems(drafts: Mapping[str, Draft]) -> Iterator[PackProblem]:
    """Each row that asks for a second card needs its column on the chart for that card."""

    def rows(kind: ChartKind[Any, Any]) -> Iterable[tuple[str, Any]]:
        return drafts[kind.id].rows.items() if kind.id in drafts else ()

    needed = {
        second: [name for name, row in rows(first) if asks(row)]
        for first, second, asks in kinds.SECOND_CARDS
    }
    needed[kinds.CUT_CAUSE] = [
        kinds.ONLY_COLUMN for _, row in rows(kinds.CUTS) if row.cause == "second_card"
    ]
    for kind, columns in needed.items():
        present = drafts[kind.id].columns if kind.id in drafts else []
        for column in dict.fromkeys(columns):
            if present is not None and column not in present:
                yield kind.id, f"a row asks for a second card, so the column {column!r} is needed"


def _column_problems(kind: ChartKind[Any, Any], columns: list[str]) -> Iterator[str]:
    if isinstance(kind.columns, Span):
        try:
            yield from coverage_problems([parse_band(column) for column in columns], kind.columns)
        except ValueError as error:
            yield str(error)
    elif kind.columns is None:
        if not columns or len(set(columns)) < len(columns):
            yield "must name at least one column, and none twice"
    elif tuple(columns) != kind.columns:
        yield f"must be {', '.join(kind.columns) or 'empty'}"


def _unknown(where: str, names: Iterable[str], known: Iterable[str]) -> Iterator[PackProblem]:
    return ((where, unknown(name, known)) for name in names if name not in known)
