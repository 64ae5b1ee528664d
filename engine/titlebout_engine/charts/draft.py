"""Reads as much of a chart's table as is sound, so that no fault hides another."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import ValidationError

from titlebout_engine.charts.kinds import ChartKind
from titlebout_engine.charts.problems import PackProblem, place, type_problems, under
from titlebout_engine.charts.schema import ChartEntry, ChartHead, Entry, parse_band, parse_id
from titlebout_engine.validation.terms import Span

EntryT = TypeVar("EntryT", bound=Entry)


def sound_part(
    model: type[EntryT], table: Mapping[str, Any], stand_ins: Mapping[str, Any]
) -> tuple[EntryT, set[str], list[PackProblem]]:
    """The entry with stand-ins or defaults for its faulty keys, those keys, and their faults."""
    try:
        return model.model_validate(table), set(), []
    except ValidationError as error:
        faulty = {str(item["loc"][0]) for item in error.errors()}
        rest = {key: value for key, value in table.items() if key not in faulty}
        entry = model.model_validate({**stand_ins, **rest})
        return entry, faulty, list(type_problems(model, error))


class Draft:
    """Whatever could not be read is None, or is left out of `rows`."""

    def __init__(self, kind: ChartKind[Any, Any], table: Mapping[str, Any]) -> None:
        head, faulty, self.problems = sound_part(ChartHead, table, {"title": "", "rows": {}})
        self.kind, self.title, self.errata = kind, head.title, head.errata
        self.key = head.key or next(iter(kind.keys))
        self.columns = None if "columns" in faulty else head.columns
        self.has_rows = "rows" not in faulty
        self.settings: Any = None
        if "settings" not in faulty:
            self.settings = self._read(kind.settings, head.settings, "settings")
        self.rows: dict[str, Any] = {}
        self.bands: dict[str, Mapping[str, Span | None] | None] = {}
        for row_id, values in head.rows.items():
            self._add_row(row_id, values)

    def cells(self, column: str) -> list[tuple[Span, str]]:
        """The column's readable bands, lowest first, each with the id of its row."""
        found = ((bands and bands.get(column), name) for name, bands in self.bands.items())
        return sorted(((band, name) for band, name in found if band), key=lambda c: c[0].low)

    def is_readable(self, column: str) -> bool:
        return all(bands is not None and bands.get(column, True) for bands in self.bands.values())

    def entry(self) -> ChartEntry[Any, Any]:
        """The chart, once it is known to have no faults."""
        columns = self.columns or []
        return ChartEntry(self.title, self.key, columns, self.rows, self.settings, self.errata)

    def _add_row(self, row_id: str, values: object) -> None:
        where = place("rows", row_id)
        try:
            parse_id(row_id)
        except ValueError as error:
            self.problems.append((where, f"a row's id {error}"))
        if row := self._read(self.kind.row, values, where):
            self.rows[row_id], self.bands[row_id] = row, row.bands
        elif isinstance(values, dict) and isinstance(bands := values.get("bands", {}), dict):
            self.bands[row_id] = {column: _band(text) for column, text in bands.items()}
        else:
            self.bands[row_id] = None

    def _read(self, model: type[Entry], values: object, where: str) -> Any:
        try:
            return model.model_validate(values)
        except ValidationError as error:
            self.problems += under(where, type_problems(model, error))
            return None


def _band(text: object) -> Span | None:
    try:
        return parse_band(text)
    except ValueError:
        return None
