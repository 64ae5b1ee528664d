"""Picks the sheets of an XLSX workbook, and gives their rows as text."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from python_calamine import CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from titlebout_engine.faults import quoted
from titlebout_engine.rosters.cells import tidied
from titlebout_engine.rosters.formats.archives import damaged, xml_parts, zipped
from titlebout_engine.rosters.formats.extents import check_extents
from titlebout_engine.rosters.formats.merges import unmerged
from titlebout_engine.rosters.headers import find_header
from titlebout_engine.rosters.limits import MAX_FILE_BYTES, MAX_SHEETS, check_cells, check_rows
from titlebout_engine.rosters.problems import SheetWanted, Unreadable
from titlebout_engine.rosters.records import FileKind, no_header

_SHEETS_SHOWN = 40
_SEARCHED_BYTES = 10 * MAX_FILE_BYTES
_ERROR_CELL = re.compile(rb'(<c [^<>]*?\bt=)"e"')


def chosen_sheets(
    content: bytes, sheets: Sequence[str], kind: FileKind
) -> dict[str, Iterator[list[str]]]:
    """The rows of each named sheet, once; without names, of the only one that is of the kind."""
    workbook, largest = _opened(content)
    if len(sheets) > MAX_SHEETS:
        raise Unreadable(f"too many sheets are named; at most {MAX_SHEETS} are read")
    names = dict.fromkeys(_chosen(workbook, sheet, kind, largest) for sheet in sheets or [""])
    if len(names) > 1:
        # The limits hold for the sheets together, even if they all lead to the same part.
        if len(names) * largest > _SEARCHED_BYTES:
            raise Unreadable(f"the workbook is too large to read {len(names)} sheets at once")
        with _calamine_failures():
            ends = [workbook.get_sheet_by_name(name).end or (-1, -1) for name in names]
        check_rows(sum(row + 1 for row, _ in ends), "the sheets together")
        check_cells(sum((row + 1) * (column + 1) for row, column in ends), "the sheets together")
    return {name: _rows(workbook, name) for name in names}


def _opened(content: bytes) -> tuple[CalamineWorkbook, int]:
    """Also gives the size of its largest part."""
    parts = xml_parts(content)
    if not any(name.lower().endswith("workbook.xml") for name in parts):
        raise Unreadable(
            "the file is an archive but not XLSX (perhaps ODS, XLSB or Numbers); "
            "save it as XLSX or CSV"
        )
    largest = check_extents(parts.values())
    # Calamine gives #DIV/0! and its kin as empty cells, which would pass for ratings left out.
    parts = {name: _ERROR_CELL.sub(rb'\1"str"', part) for name, part in parts.items()}
    with _calamine_failures():
        workbook = CalamineWorkbook.from_filelike(zipped(parts))
    if (count := len(workbook.sheet_names)) > MAX_SHEETS:
        raise Unreadable(f"the workbook has {count:,} sheets; at most {MAX_SHEETS} are read")
    return workbook, largest


def _chosen(workbook: CalamineWorkbook, sheet: str, kind: FileKind, largest: int) -> str:
    names = workbook.sheet_names
    if sheet in names:
        return sheet
    alike = [name for name in names if tidied(name).casefold() == tidied(sheet).casefold()]
    if sheet and len(alike) == 1:
        return alike[0]
    if not sheet and len(names) == 1:
        return names[0]
    # Every sheet may lead to the same part, which the limits have counted only once.
    if len(names) * largest > _SEARCHED_BYTES:
        message = f"the workbook is too large to search; {_choose(sheet, kind, names)}"
        raise SheetWanted(message, names)
    likely = [name for name in names if find_header(_rows(workbook, name), kind.table_layouts)]
    if not likely:
        raise Unreadable(f"in the sheets {_shown(names)}, {no_header(kind)}")
    visible = {s.name for s in workbook.sheets_metadata if s.visible == SheetVisibleEnum.Visible}
    likely = [name for name in likely if name in visible] or likely
    if not sheet and len(likely) == 1:
        return likely[0]
    raise SheetWanted(_choose(sheet, kind, likely), likely)


def _choose(sheet: str, kind: FileKind, names: Sequence[str]) -> str:
    if not kind.takes_sheet:
        return f"keep only the sheet with the {kind.noun}, of these: {_shown(names)}"
    cause = f"there is no sheet {quoted(sheet)}" if sheet else "no sheet is named"
    return f"{cause}; name one that holds a {kind.noun}: {_shown(names)}"


def _rows(workbook: CalamineWorkbook, name: str) -> Iterator[list[str]]:
    with _calamine_failures():
        sheet = workbook.get_sheet_by_name(name)
        if sheet.end is not None:
            yield from unmerged(
                _texts(sheet, sheet.end[1]), sheet.merged_cell_ranges or [], sheet.end
            )


def _texts(sheet: CalamineSheet, last_column: int) -> Iterator[list[str]]:
    for row in sheet.iter_rows():
        # Calamine leaves out the empty columns on the left.
        margin = last_column + 1 - len(row)
        yield [] if row.count("") == len(row) else [""] * margin + list(map(_text_of, row))


def _text_of(value: object) -> str:
    # Spreadsheets show 15 digits, which hides the rounding errors of their formulas.
    return f"{value:.15g}" if isinstance(value, float) else str(value)


def _shown(names: Sequence[str]) -> str:
    more = len(names) - _SHEETS_SHOWN
    return ", ".join(map(quoted, names[:_SHEETS_SHOWN])) + (f" and {more} more" * (more > 0))


@contextmanager
def _calamine_failures() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except BaseException as error:
        # A Rust panic is no Exception, and its class cannot be imported.
        if isinstance(error, Exception) or type(error).__name__ == "PanicException":
            raise damaged() from None
        raise


def sheets_like(content: bytes, kind: FileKind, unlike: FileKind) -> list[str]:
    """The names of all the sheets that have the headings of one kind, and not of the other."""
    workbook, largest = _opened(content)
    names = workbook.sheet_names
    if len(names) * largest > _SEARCHED_BYTES:
        raise Unreadable(f"the workbook is too large to search for a {kind.noun}")
    return [
        name
        for name in names
        if find_header(_rows(workbook, name), kind.table_layouts)
        and not find_header(_rows(workbook, name), unlike.table_layouts)
    ]
