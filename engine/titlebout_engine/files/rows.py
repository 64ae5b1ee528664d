"""Turns rows of cells into rows of checked values."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import islice, repeat
from operator import getitem, iadd, itemgetter
from typing import Any, NamedTuple

from titlebout_engine.faults import FAULTS_SHOWN, quoted
from titlebout_engine.files.cells import RawCell, key_of, tidied
from titlebout_engine.files.columns import BadCell, Columns, ColumnValues
from titlebout_engine.files.headers import Header, column_letters, find_header
from titlebout_engine.files.limits import TextLimits
from titlebout_engine.files.problems import WHOLE_FILE, Findings, OtherKind, Problems, Unreadable
from titlebout_engine.ring.wording import listed

_REPEATS_SHOWN = 5
_UNREAD_SHOWN = 60
_KEYS_REMEMBERED = 4096
BATCH_ROWS = 128
_SUMMARY_LABELS = ("total", "totals", "sum", "average", "mean")


class FileLayout(NamedTuple):
    """What the reader must know of one kind of file."""

    noun: str
    # The key of the list in a JSON object, and the key that may wrap each of its items.
    list_key: str
    item_key: str
    table_columns: tuple[Columns, ...]
    message_columns: Columns
    # Whether a caller can say which sheet of a workbook to read.
    takes_sheet: bool = False
    # Whether a warning names the columns that are not read.
    names_unread: bool = False
    # Whether a text may be an error such as #REF!, since stored files must keep opening.
    keeps_errors: bool = False
    # Without limits a file is read a block at a time, so it may have any size.
    limits: TextLimits | None = TextLimits()
    # Whether a program writes the rows, so that a short one was cut.
    has_whole_rows: bool = False
    # For JSON that a program writes, with exact keys: checks the fields beside the list.
    check_fields: Callable[[dict[str, Any]], None] | None = None


class SheetRow(list[str]):
    """A row of a workbook, which knows more than its cells' text."""

    is_hidden = False
    # The places of the formulas that were never worked out.
    unsaved: Collection[int] = ()


class FileRow(NamedTuple):
    """A row's values in the order of its columns. A cell with a fault is a BadCell."""

    row: int
    columns: Columns
    values: Sequence[Any]
    is_sound: bool


class TableReader:
    """Reads the rows of one file, and collects what is wrong with them."""

    def __init__(
        self,
        layout: FileLayout,
        max_text: int | None = None,
        is_value: Callable[[str], bool] = lambda _: False,
    ) -> None:
        """`is_value` says whether a cell alone in its row is part of a record, and not a note."""
        self.layout = layout
        # The headings that were found last.
        self.header: Header | None = None
        self._is_value = is_value
        self.findings = Findings(Problems(), Problems())
        self.stopped_by: Unreadable | None = None
        self._max_text = max_text
        self._values: dict[int, list[ColumnValues]] = {}

    def record(self, row: int, header: Header, cells: Sequence[RawCell]) -> FileRow:
        """`cells` are in the order of the layout."""
        values = list(map(getitem, self._values_of(header.columns), cells))
        is_sound = True
        if BadCell in map(type, values):
            for place, (column, value) in enumerate(zip(header.columns, values, strict=True)):
                if type(value) is BadCell and column.lenient and value is not cells[place]:
                    message = f"{value.message}, so it counts as blank"
                    self.findings.warnings.gather(row, column.heading, message)
                    values[place] = None
                elif type(value) is BadCell:
                    self.findings.faults.add(row, column.heading, value.message)
                    is_sound = False
        return FileRow(row, header.columns, values, is_sound)

    def records(
        self, rows: range, header: Header, columns: Sequence[Sequence[RawCell]]
    ) -> Iterator[FileRow]:
        """`record` for many rows, given column by column, which is far quicker."""
        known = self._values_of(header.columns)
        values = list(map(ColumnValues.of_all, known, columns))
        if any(each.has_met_fault for each in known):
            return map(self.record, rows, repeat(header), zip(*columns, strict=True))
        fields = zip(rows, repeat(header.columns), zip(*values, strict=True), repeat(True))
        return map(tuple.__new__, repeat(FileRow), fields)

    def table(self, rows: Iterable[list[str]]) -> Iterator[FileRow]:
        rows, top = iter(rows), list[list[str]]()
        found = find_header(_noting(rows, top), self.layout.table_columns)
        if not found:
            raise no_header(self.layout)
        header_row, header = found
        self.header = header
        for place in sorted(_unsaved_in(top[header_row - 1])):
            self.findings.faults.add(header_row, "", _unsaved(header_row, place).message)
        if self._accepts(header_row, header):
            yield from self._body(header_row + 1, header, rows)

    def _body(self, row: int, header: Header, rows: Iterator[list[str]]) -> Iterator[FileRow]:
        pick = picker(header)
        read, hidden = {places[0] for places in header.places if places}, []
        padding = [""] * (1 + max(read))
        needed = [
            (places[0], column)
            for column, places in zip(header.columns, header.places, strict=True)
            if places and not column.lenient
        ]
        # One remembered cell settles for nearly every row that it does not repeat the headings.
        first, width = needed[0][0], len(header.headings)
        first_key, key = key_of(header.headings[first]), lru_cache(_KEYS_REMEMBERED)(key_of)
        last = max(place for place, column in needed if not column.rule.optional)
        least = 1 + max(last, *(place * column.is_unique for place, column in needed))

        def one_by_one(start: int, rows: Iterable[list[str]]) -> Iterator[FileRow]:
            for row, cells in enumerate(rows, start):
                if (
                    first < len(cells)
                    and key(cells[first]) == first_key
                    and _is_repeat(cells, header)
                ):
                    continue
                unsaved = read.intersection(_unsaved_in(cells))
                if (unsaved and not _is_total(cells)) or self._holds_a_record(
                    row, cells, least, width
                ):
                    padded: list[RawCell] = [*cells, *padding]
                    for place in unsaved:
                        padded[place] = _unsaved(row, place)
                    if isinstance(cells, SheetRow) and cells.is_hidden:
                        hidden.append(row)
                    yield self.record(row, header, pick(padded))

        while self.layout.has_whole_rows and (batch := list(islice(rows, BATCH_ROWS))):
            is_even = type(batch[0]) is list and set(map(len, batch)) == {width}
            cells = reduce(iadd, batch, list[str]()) if is_even else []
            keys = set(map(key, set(cells[first::width])))
            if (
                keys
                and keys.isdisjoint(["", first_key])
                and all(map(str.strip, cells[last::width]))
            ):
                # As nearly all of a long list is, which needs none of the care of one_by_one.
                columns = [
                    cells[at[0] :: width] if at else [""] * len(batch) for at in header.places
                ]
                yield from self.records(range(row, row + len(batch)), header, columns)
            else:
                yield from one_by_one(row, batch)
            row += len(batch)
        yield from one_by_one(row, rows)
        self._name_hidden(hidden)

    def _name_hidden(self, rows: Sequence[int]) -> None:
        if rows:
            more = [f"{len(rows) - FAULTS_SHOWN:,} more"] * (len(rows) > FAULTS_SHOWN)
            shown = listed([*map(str, rows[:FAULTS_SHOWN]), *more])
            message = f"hidden rows are read like any other: {shown}; delete a row to leave it out"
            self.findings.warnings.add(WHOLE_FILE, "", message)

    def name_unread(self, row: int, headings: Sequence[str]) -> None:
        if headings and self.layout.names_unread:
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

    def _holds_a_record(self, row: int, cells: list[str], least: int, width: int) -> bool:
        if not any(map(str.strip, cells)):
            return False
        if is_note(filled := list(filter(None, map(str.strip, cells)))):
            if len(filled) == 1 and self._is_value(filled[0][: self._max_text]):
                return True
            message = f"is skipped as a note or a total: {quoted(tidied(filled[0]))}"
            self.findings.warnings.add(row, "", message)
            return False
        if self.layout.has_whole_rows and len(cells) < least:
            self.findings.faults.add(row, "", f"ends in column {len(cells)} of {width}")
            return False
        if len(cells) > width and any(map(str.strip, cells[width:])):
            message = (
                f"has {len(cells)} cells under {width} headings; "
                "put a cell that holds the separator in double quotes"
            )
            self.findings.faults.add(row, "", message)
            return False
        return True

    def _values_of(self, columns: Columns) -> list[ColumnValues]:
        return self._values.get(id(columns)) or self._values.setdefault(
            id(columns),
            [ColumnValues(c, self._max_text, self.layout.keeps_errors) for c in columns],
        )


def picker(header: Header) -> "itemgetter[Any]":
    """Puts a row in the order of the layout. The row must end in a blank, for absent columns."""
    return itemgetter(*(places[0] if places else -1 for places in header.places))


def no_header(layout: FileLayout) -> Unreadable:
    needed = [column.heading for column in layout.table_columns[0] if not column.rule.optional]
    return OtherKind(f"no row has the headings of a {layout.noun}: {', '.join(needed)}")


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
        for column, places in zip(header.columns, header.places, strict=True)
        if places and not column.lenient
    )
