"""Turns rows of cells into rows of checked values."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from operator import getitem, itemgetter
from typing import Any, NamedTuple

from titlebout_engine.faults import FAULTS_SHOWN, quoted
from titlebout_engine.ring.wording import listed
from titlebout_engine.rosters.cells import Cell, key_of, tidied
from titlebout_engine.rosters.columns import BadCell, ColumnValues, Layout
from titlebout_engine.rosters.headers import Header, column_letters, find_header
from titlebout_engine.rosters.problems import WHOLE_FILE, Findings, Problems, Unreadable

_REPEATS_SHOWN = 5
_UNREAD_SHOWN = 60
_SUMMARY_LABELS = ("total", "totals", "sum", "average", "mean")


class FileKind(NamedTuple):
    """A roster or a deck, as far as reading its file goes."""

    noun: str
    # The key of the list in a JSON object, and the key that may wrap each of its items.
    list_key: str
    item_key: str
    table_layouts: tuple[Layout, ...]
    message_layout: Layout
    # Whether a caller can say which sheet of a workbook to read.
    takes_sheet: bool
    # Whether a warning names the columns that are not read.
    names_unread: bool = False
    # Whether a text may be an error such as #REF!, since stored files must keep opening.
    keeps_errors: bool = False


class SheetRow(list[str]):
    """A row of a workbook, which knows more than its cells' text."""

    is_hidden = False
    # The places of the formulas that were never worked out.
    unsaved: Collection[int] = ()


class Record(NamedTuple):
    """A row's values in the order of its layout. A cell with a fault is a BadCell."""

    row: int
    layout: Layout
    values: list[Any]
    is_sound: bool


class RecordReader:
    """Reads the rows of one file, and collects what is wrong with them."""

    def __init__(self, kind: FileKind, max_text: int | None = None) -> None:
        self.kind = kind
        self.findings = Findings(Problems(), Problems())
        self.offered_sheets: tuple[str, ...] = ()
        self._max_text = max_text
        self._values: dict[int, list[ColumnValues]] = {}

    def record(self, row: int, header: Header, cells: Sequence[Cell]) -> Record:
        """`cells` are in the order of the layout."""
        values = list(map(getitem, self._values_for(header.layout), cells))
        is_sound = True
        if BadCell in map(type, values):
            for place, (column, value) in enumerate(zip(header.layout, values, strict=True)):
                if type(value) is BadCell and column.lenient and value is not cells[place]:
                    message = f"{value.message}, so it counts as blank"
                    self.findings.warnings.gather(row, column.heading, message)
                    values[place] = None
                elif type(value) is BadCell:
                    self.findings.faults.add(row, column.heading, value.message)
                    is_sound = False
        return Record(row, header.layout, values, is_sound)

    def table(self, rows: Iterable[list[str]]) -> Iterator[Record]:
        rows, top = iter(rows), list[list[str]]()
        found = find_header(_noting(rows, top), self.kind.table_layouts)
        if not found:
            raise no_header(self.kind)
        header_row, header = found
        for place in sorted(_unsaved_in(top[header_row - 1])):
            self.findings.faults.add(header_row, "", _unsaved(header_row, place).message)
        if not self._accepts(header_row, header):
            return
        pick = picker(header)
        padding = [""] * (1 + max(max(places, default=0) for places in header.places))
        read, hidden = {places[0] for places in header.places if places}, []
        for row, cells in enumerate(rows, header_row + 1):
            if _is_repeat(cells, header):
                continue
            unsaved = read.intersection(_unsaved_in(cells))
            if (unsaved and not _is_total(cells)) or self._holds_a_record(row, cells, header):
                padded: list[Cell] = [*cells, *padding]
                for place in unsaved:
                    padded[place] = _unsaved(row, place)
                if isinstance(cells, SheetRow) and cells.is_hidden:
                    hidden.append(row)
                yield self.record(row, header, pick(padded))
        self._name_hidden(hidden)

    def _name_hidden(self, rows: Sequence[int]) -> None:
        if rows:
            more = [f"{len(rows) - FAULTS_SHOWN:,} more"] * (len(rows) > FAULTS_SHOWN)
            shown = listed([*map(str, rows[:FAULTS_SHOWN]), *more])
            message = f"hidden rows are read like any other: {shown}; delete a row to leave it out"
            self.findings.warnings.add(WHOLE_FILE, "", message)

    def name_unread(self, row: int, headings: Sequence[str]) -> None:
        if headings and self.kind.names_unread:
            shown = ", ".join(quoted(tidied(heading)) for heading in headings[:_UNREAD_SHOWN])
            more = len(headings) - _UNREAD_SHOWN
            message = f"these columns are not read: {shown}" + f" and {more} more" * (more > 0)
            self.findings.warnings.add(row, "", message)

    def _accepts(self, row: int, header: Header) -> bool:
        faults = [(heading, "is missing from the headings") for heading in header.missing()]
        for heading, places in header.repeated():
            columns = listed([column_letters(place) for place in places[:_REPEATS_SHOWN]])
            faults.append((heading, f"is the heading of columns {columns}; keep one"))
        for heading, message in faults:
            self.findings.faults.add(row, heading, message)
        for heading, message in header.misspellings():
            self.findings.warnings.add(row, heading, message)
        if not faults:
            self.name_unread(row, header.unread())
        return not faults

    def _holds_a_record(self, row: int, cells: list[str], header: Header) -> bool:
        filled = list(filter(None, map(str.strip, cells)))
        if not filled:
            return False
        if is_note(filled):
            message = f"is skipped as a note or a total: {quoted(tidied(filled[0]))}"
            self.findings.warnings.add(row, "", message)
            return False
        if any(map(str.strip, cells[len(header.headings) :])):
            message = (
                f"has {len(cells)} cells under {len(header.headings)} headings; "
                "put a cell that holds the separator in double quotes"
            )
            self.findings.faults.add(row, "", message)
            return False
        return True

    def _values_for(self, layout: Layout) -> list[ColumnValues]:
        if id(layout) not in self._values:
            self._values[id(layout)] = [
                ColumnValues(c, self._max_text, self.kind.keeps_errors) for c in layout
            ]
        return self._values[id(layout)]


def picker(header: Header) -> "itemgetter[Any]":
    """Puts a row in the order of the layout. The row must end in a blank, for absent columns."""
    return itemgetter(*(places[0] if places else -1 for places in header.places))


def no_header(kind: FileKind) -> Unreadable:
    needed = [column.heading for column in kind.table_layouts[0] if not column.rule.optional]
    return Unreadable(f"no row has the headings of a {kind.noun}: {', '.join(needed)}")


def is_note(filled: list[str]) -> bool:
    """Whether the filled cells of a row are a remark or totals."""
    return len(filled) == 1 or _is_total(filled)


def _is_total(cells: list[str]) -> bool:
    filled = filter(None, map(str.strip, cells))
    return key_of(next(filled, "")) in _SUMMARY_LABELS and not any(map(str.isalpha, filled))


def _noting(rows: Iterator[list[str]], seen: list[list[str]]) -> Iterator[list[str]]:
    for cells in rows:
        seen.append(cells if _unsaved_in(cells) else [])
        yield cells


def _unsaved_in(cells: list[str]) -> Collection[int]:
    return cells.unsaved if isinstance(cells, SheetRow) else ()


def _unsaved(row: int, place: int) -> BadCell:
    return BadCell(
        f"the formula in cell {column_letters(place)}{row} was never worked out; "
        "open the file in a spreadsheet, recalculate it and save it"
    )


def _is_repeat(cells: list[str], header: Header) -> bool:
    return all(
        places[0] < len(cells) and key_of(cells[places[0]]) == key_of(header.headings[places[0]])
        for column, places in zip(header.layout, header.places, strict=True)
        if places and not column.lenient
    )
