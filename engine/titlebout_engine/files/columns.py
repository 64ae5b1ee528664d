"""A column of a file: its heading, and how its cells become values."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple, get_type_hints

from titlebout_engine.faults import Fault
from titlebout_engine.files.cells import ERRORS, RawCell, Spelling, spelling_for
from titlebout_engine.validation.hints import Rule, optional, rules_of

_MOST_REMEMBERED = 2**16
_SURROGATE = re.compile("[\ud800-\udfff]")


class FileColumn(NamedTuple):
    heading: str
    rule: Rule
    spelling: Spelling
    # Other headings, which count only where the proper one is absent.
    aliases: tuple[str, ...] = ()
    # A column that a release passed over may hold anything, so a bad cell is only a warning.
    lenient: bool = False
    # Whether every row has another text, which is neither spelt, checked nor remembered.
    is_unique: bool = False

    def optional(self) -> "FileColumn":
        return self._replace(rule=optional(self.rule))


# One way to head the columns of a file.
Columns = tuple[FileColumn, ...]


def column_for(record: type, field: str, heading: str, *aliases: str) -> FileColumn:
    spelling = spelling_for(get_type_hints(record)[field])
    return FileColumn(heading, rules_of(record)[field], spelling, aliases)


class BadCell(NamedTuple):
    message: str


def failed_formula(error: str) -> str:
    return f"is {error}, the error of a formula; mend the formula"


class ColumnValues(dict[RawCell, Any]):
    """Each cell's value, or a BadCell. A column repeats itself, so a text is read only once."""

    def __init__(self, column: FileColumn, max_text: int | None, keeps_errors: bool) -> None:
        self._column = column
        self.has_met_fault = False
        self._max_text = max_text
        self._keeps_errors = keeps_errors

    def __missing__(self, cell: RawCell) -> Any:
        if (self._column.is_unique and type(cell) is str) or isinstance(cell, BadCell):
            return cell
        if len(self) == _MOST_REMEMBERED:
            self.clear()
        faults: list[Fault] = []
        value = self._column.rule.apply(self._column.spelling(cell), "", faults)
        complaint = faults[0].message if faults else self._complaint_about_text(value)
        self.has_met_fault |= bool(complaint)
        self[cell] = value = BadCell(complaint) if complaint else value
        return value

    def of_all(self, cells: Sequence[RawCell]) -> Sequence[Any]:
        if self._column.is_unique and set(map(type, cells)) == {str}:
            return cells
        if cells[0] == cells[-1] and cells.count(cells[0]) == len(cells):
            return [self[cells[0]]] * len(cells)
        return list(map(self.__getitem__, cells))

    def _complaint_about_text(self, value: Any) -> str:
        for text in value if isinstance(value, tuple) else (value,):
            if not isinstance(text, str):
                continue
            if self._max_text is not None and len(text) > self._max_text:
                return f"has {len(text)} characters, past the limit max_text of {self._max_text}"
            if text in ERRORS and not self._keeps_errors:
                return failed_formula(text)
            if _SURROGATE.search(text):
                return "has half of a surrogate pair; must be valid Unicode"
        return ""
