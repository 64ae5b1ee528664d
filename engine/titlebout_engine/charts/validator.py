"""Finds what a chart's types cannot: gaps, overlaps, and names that lead nowhere."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from titlebout_engine.charts import kinds
from titlebout_engine.charts.kinds import ChartKind
from titlebout_engine.charts.schema import ChartEntry, parse_band
from titlebout_engine.ring.terms import Span

Problem = tuple[str, str]  # where in the chart, and what is wrong
AnyEntry = ChartEntry[Any, Any]

_NO_TOP = 10**9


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
            yield f"gap: nothing covers {span(covered + 1, low - 1)}"
        elif low <= covered:
            yield f"overlap: {span(low, min(high, covered))} is covered twice"
        covered = max(covered, high)
    if covered < top:
        yield f"gap: nothing covers {span(covered + 1, top)}"


def chart_problems(kind: ChartKind[Any, Any], entry: AnyEntry) -> Iterator[Problem]:
    yield from (("columns", problem) for problem in _column_problems(kind, entry.columns))
    for row_id, row in entry.rows.items():
        if not row.bands:
            yield f"rows.{row_id}", "no roll reaches this row"
        yield from _unknown(f"rows.{row_id}.bands", row.bands, entry.columns)
    for name, erratum in entry.errata.items():
        yield from _unknown(f"errata.{name}.columns", erratum.columns, entry.columns)
        yield from _unknown(f"errata.{name}.rows", erratum.rows, entry.rows)
    whole = kind.keys.get(entry.key or next(iter(kind.keys)))
    if whole is None:
        yield from _unknown("key", [entry.key], kind.keys)
        return
    for column in entry.columns:
        bands = [row.bands[column] for row in entry.rows.values() if column in row.bands]
        yield from ((f"columns.{column}", p) for p in coverage_problems(bands, whole))


def second_card_problems(entries: Mapping[str, AnyEntry]) -> Iterator[Problem]:
    """Each row that asks for a second card needs its column on the chart for that card."""

    def rows(kind: ChartKind[Any, Any]) -> Iterable[tuple[str, Any]]:
        return entries[kind.id].rows.items() if kind.id in entries else ()

    needed = {
        kinds.KNOCKDOWN_SECOND_CARD: [
            name for name, r in rows(kinds.KNOCKDOWN) if r.fall or r.knockout == "second_card"
        ],
        kinds.REACTION_SECOND_CARD: [name for name, r in rows(kinds.REACTION) if r.second_card],
        kinds.CUT_CAUSE: [
            kinds.ONLY_COLUMN for _, r in rows(kinds.CUTS) if r.cause == "second_card"
        ],
    }
    for kind, columns in needed.items():
        present = entries[kind.id].columns if kind.id in entries else []
        for column in dict.fromkeys(columns):
            if column not in present:
                yield kind.id, f"a row asks for a second card, so the column {column!r} is needed"


def _column_problems(kind: ChartKind[Any, Any], columns: list[str]) -> Iterator[str]:
    if isinstance(kind.columns, Span):
        try:
            yield from coverage_problems([parse_band(column) for column in columns], kind.columns)
        except ValueError as error:
            yield str(error)
    elif kind.columns is not None and tuple(columns) != kind.columns:
        yield f"must be {', '.join(kind.columns)}"


def _unknown(where: str, names: Iterable[str], known: Iterable[str]) -> Iterator[Problem]:
    for name in names:
        if name not in known:
            yield where, f"{name!r} is unknown; use one of {', '.join(known)}"
