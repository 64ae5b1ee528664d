"""Lays a house pack's changes over a chart."""

from typing import Any

from titlebout_engine.charts.kinds import KINDS
from titlebout_engine.charts.loader import Document
from titlebout_engine.charts.problems import PackProblem, place, suggestion
from titlebout_engine.charts.schema import plain_band
from titlebout_engine.validation.terms import Span

_REMOVE, _REPLACE = "remove", "replace"


def changed_chart(
    name: str, base: Document | None, changes: Document, problems: list[PackProblem]
) -> Document | None:
    """The chart's table, or None if it is removed. Faulty changes are added to `problems`."""
    if name in KINDS and isinstance(KINDS[name].columns, Span):
        changes = _with_plain_columns(changes)
    if base is not None:
        base = _within_columns(base, changes.get("columns"))
        # What the chart is, and how it is read, outlasts its rows.
        if changes.get(_REPLACE) is True:
            base = {key: value for key, value in base.items() if key != "rows"}
            changes = {**changes, _REPLACE: False}
    charts = {} if base is None else {name: base}
    changed: Document | None = _merged(charts, {name: changes}, ("charts",), problems).get(name)
    return changed


def _with_plain_columns(value: Any, key: str = "") -> Any:
    """The changes, with hyphens for the typeset dashes in the ids of numbered columns."""
    if key == "columns" and isinstance(value, list):
        return [plain_band(column) if isinstance(column, str) else column for column in value]
    if not isinstance(value, dict):
        return value
    if key != "bands":
        return {name: _with_plain_columns(inner, name) for name, inner in value.items()}
    plain = {plain_band(column): band for column, band in value.items()}
    # A column that is given in both spellings is left for the validator to refuse.
    return plain if len(plain) == len(value) else value


def _within_columns(base: Document, columns: object) -> Document:
    """Bands go when their column does."""
    if not isinstance(columns, list):
        return base
    rows = {
        name: {**row, "bands": {c: band for c, band in row["bands"].items() if c in columns}}
        if "bands" in row
        else row
        for name, row in base["rows"].items()
    }
    return {**base, "rows": rows}


def _merged(
    base: Document, changes: Document, path: tuple[str, ...], problems: list[PackProblem]
) -> Document:
    merged = {} if changes.get(_REPLACE) is True else dict(base)
    for key, value in changes.items():
        here = (*path, key)
        if key in (_REMOVE, _REPLACE) and not isinstance(value, dict):
            if not isinstance(value, bool):
                problems.append((place(*here), "must be true or false"))
        elif _is_removal(path, value):
            merged.pop(key, None)
            if key not in base:
                problems.append((place(*here), f"is not there to remove{suggestion(key, base)}"))
            elif value and len(value) > 1:
                problems.append((place(*here), "is removed, so it takes no other key"))
        elif isinstance(value, dict):
            inner = merged.get(key)
            merged[key] = _merged(inner if isinstance(inner, dict) else {}, value, here, problems)
        else:
            merged[key] = value
    return merged


def _is_removal(path: tuple[str, ...], value: Any) -> bool:
    if isinstance(value, dict):
        return value.get(_REMOVE) is True
    return value is False and path[-1] == "bands"
