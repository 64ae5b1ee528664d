"""A validated chart, with each column expanded so that a look-up is an index."""

from collections.abc import Container, Iterator, Mapping
from typing import Generic, NamedTuple

from titlebout_engine.charts.kinds import ChartKind
from titlebout_engine.charts.schema import (
    ChartEntry,
    Entry,
    ErratumEntry,
    ErratumKind,
    RowT,
    SettingsT,
    parse_band,
)
from titlebout_engine.validation.terms import Span


class Erratum(NamedTuple):
    id: str
    kind: ErratumKind
    printed: str
    used: str
    why: str


class ChartCell(NamedTuple):
    band: Span
    row_index: int


class ChartColumn:
    def __init__(self, column_id: str, cells: list[ChartCell]) -> None:
        self.id = column_id
        self.cells = tuple(sorted(cells, key=lambda cell: cell.band.low))
        self._by_roll = [cell for cell in self.cells[:1] for _ in range(cell.band.low)]
        for cell in self.cells:
            low, high = cell.band
            self._by_roll += [cell] * (1 if high is None else high - low + 1)

    def cell(self, roll: int) -> ChartCell:
        return self._by_roll[roll] if roll < len(self._by_roll) else self.cells[-1]


# What stands for the column where a list is read.
NO_COLUMN = ChartColumn("", [])


class Chart(Generic[RowT, SettingsT]):
    def __init__(
        self,
        kind: ChartKind[RowT, SettingsT],
        entry: ChartEntry[RowT, SettingsT],
        borrowed_from: str = "",
    ) -> None:
        self.id = kind.id
        self.entry = entry
        self.title = entry.title
        self.borrowed_from = borrowed_from
        self.key = entry.key or next(iter(kind.keys))
        self.span = kind.keys[self.key]
        self.settings = entry.settings
        self.row_ids = tuple(entry.rows)
        self.rows = tuple(entry.rows.values())
        self.columns = {
            name: ChartColumn(
                name,
                [ChartCell(r.bands[name], i) for i, r in enumerate(self.rows) if name in r.bands],
            )
            for name in entry.columns
        }
        numbered = self.columns.values() if isinstance(kind.columns, Span) else ()
        self._numbered = [(parse_band(column.id), column) for column in numbered]
        self.errata = tuple(
            Erratum(name, e.kind, e.printed, e.used, e.why) for name, e in entry.errata.items()
        )
        self._near: dict[
            tuple[ChartColumn, ChartCell | None], list[tuple[Erratum, ErratumEntry]]
        ] = {}

    def column(self, key: str | int) -> ChartColumn:
        """The column with this id, or the one whose numbers hold this number."""
        if isinstance(key, str):
            return self.columns[key]
        return next(column for span, column in self._numbered if span.holds(key))

    def row(self, column: str | int, roll: int) -> RowT:
        return self.rows[self.column(column).cell(roll).row_index]

    def errata_at(
        self,
        column: ChartColumn,
        cell: ChartCell | None,
        roll: int | None,
        cases: Container[str] = (),
    ) -> tuple[Erratum, ...]:
        """The errata that bear on one reading of the chart."""
        found: tuple[Erratum, ...] = ()
        for erratum, scope in self._errata_near(column, cell):
            is_in_rolls = scope.rolls is None or (roll is not None and scope.rolls.holds(roll))
            if is_in_rolls and (not scope.case or scope.case in cases):
                found += (erratum,)
        return found

    def errata_of(self, column: ChartColumn, cell: ChartCell) -> tuple[Erratum, ...]:
        """The errata that touch some roll of a cell, whatever the check's inputs."""
        return tuple(erratum for erratum, _ in self._touching(column, cell))

    def is_corrected(self, column: ChartColumn, cell: ChartCell) -> bool:
        return any(
            scope.kind is ErratumKind.CORRECTED
            and scope.marks in ("", self.row_ids[cell.row_index])
            for _, scope in self._touching(column, cell)
        )

    def _touching(
        self, column: ChartColumn, cell: ChartCell
    ) -> Iterator[tuple[Erratum, ErratumEntry]]:
        for erratum, scope in self._errata_near(column, cell):
            if not scope.case and (scope.rolls is None or scope.rolls.overlaps(cell.band)):
                yield erratum, scope

    def _errata_near(
        self, column: ChartColumn, cell: ChartCell | None
    ) -> list[tuple[Erratum, ErratumEntry]]:
        """Those that name this column and row, or none in particular."""
        if (column, cell) not in self._near:
            row_id = None if cell is None else self.row_ids[cell.row_index]
            self._near[column, cell] = [
                (erratum, scope)
                for erratum, scope in zip(self.errata, self.entry.errata.values(), strict=True)
                if (not scope.columns or column.id in scope.columns)
                and (not scope.rows or row_id in scope.rows)
            ]
        return self._near[column, cell]


def named_values(entry: Entry, prefix: str = "") -> Mapping[str, int | bool | str]:
    """A row's or a chart's own values, flat, without those whose default means nothing."""
    values: dict[str, int | bool | str] = {}
    for name, field in type(entry).model_fields.items():
        value = getattr(entry, name)
        is_a_number = type(value) is int and value != 0
        if name in ("text", "bands") or (value == field.default and not is_a_number):
            continue
        if isinstance(value, Entry):
            values.update(named_values(value, f"{prefix}{name}."))
        elif isinstance(value, list):
            values[prefix + name] = ", ".join(map(str, value))
        else:
            values[prefix + name] = getattr(value, "word", value)
    return values
