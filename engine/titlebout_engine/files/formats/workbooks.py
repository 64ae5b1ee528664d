"""Picks the sheets of an XLSX workbook, and gives their rows as text."""

from collections.abc import Iterator, Sequence

from titlebout_engine.faults import quoted
from titlebout_engine.files.cells import tidied
from titlebout_engine.files.formats.xlsx import Workbook
from titlebout_engine.files.headers import find_header
from titlebout_engine.files.limits import MAX_SHEETS, check_rows
from titlebout_engine.files.problems import OtherKind, SheetWanted, Unreadable
from titlebout_engine.files.rows import FileLayout, no_header

_SHEETS_SHOWN = 40


def chosen_sheets(
    content: bytes, sheets: Sequence[str], layout: FileLayout
) -> dict[str, Iterator[list[str]]]:
    """The rows of each named sheet, once; without names, of the only one that is of the kind."""
    workbook = Workbook(content)
    if len(sheets) > MAX_SHEETS:
        raise Unreadable(f"too many sheets are named; at most {MAX_SHEETS} are read")
    names = dict.fromkeys(_chosen(workbook, sheet, layout) for sheet in sheets or [""])
    check_rows(sum(workbook.sheet(name).height for name in names), "the sheets together")
    return {name: workbook.sheet(name).rows() for name in names}


def sheets_like(content: bytes, layout: FileLayout, unlike: FileLayout) -> list[str]:
    """The names of all the sheets that have the headings of one kind, and not of the other."""
    book = Workbook(content)
    return [n for n in book.names if _holds(book, n, layout) and not _holds(book, n, unlike)]


def _holds(workbook: Workbook, name: str, layout: FileLayout) -> bool:
    return bool(find_header(workbook.sheet(name).rows(), layout.table_columns))


def _chosen(workbook: Workbook, sheet: str, layout: FileLayout) -> str:
    names = workbook.names
    if sheet in names:
        return sheet
    alike = [name for name in names if tidied(name).casefold() == tidied(sheet).casefold()]
    if sheet and len(alike) == 1:
        return alike[0]
    if not sheet and len(names) == 1:
        return names[0]
    likely = [name for name in names if _holds(workbook, name, layout)]
    if not likely:
        raise OtherKind(f"in the sheets {_shown(names)}, {no_header(layout)}")
    likely = [name for name in likely if name in workbook.visible] or likely
    if not sheet and len(likely) == 1:
        return likely[0]
    raise SheetWanted(_choose(sheet, layout, likely), likely)


def _choose(sheet: str, layout: FileLayout, names: Sequence[str]) -> str:
    if not layout.takes_sheet:
        return f"keep only the sheet with the {layout.noun}, of these: {_shown(names)}"
    cause = f"there is no sheet {quoted(sheet)}" if sheet else "no sheet is named"
    return f"{cause}; name one that holds a {layout.noun}: {_shown(names)}"


def _shown(names: Sequence[str]) -> str:
    more = len(names) - _SHEETS_SHOWN
    return ", ".join(map(quoted, names[:_SHEETS_SHOWN])) + (f" and {more} more" * (more > 0))
