"""Picks the sheets of an XLSX workbook, and gives their rows as text."""

from collections.abc import Iterator, Sequence

from titlebout_engine.faults import quoted
from titlebout_engine.rosters.cells import tidied
from titlebout_engine.rosters.formats.xlsx import Workbook
from titlebout_engine.rosters.headers import find_header
from titlebout_engine.rosters.limits import MAX_SHEETS, check_rows
from titlebout_engine.rosters.problems import SheetWanted, Unreadable
from titlebout_engine.rosters.records import FileKind, no_header

_SHEETS_SHOWN = 40


def chosen_sheets(
    content: bytes, sheets: Sequence[str], kind: FileKind
) -> dict[str, Iterator[list[str]]]:
    """The rows of each named sheet, once; without names, of the only one that is of the kind."""
    workbook = Workbook(content)
    if len(sheets) > MAX_SHEETS:
        raise Unreadable(f"too many sheets are named; at most {MAX_SHEETS} are read")
    names = dict.fromkeys(_chosen(workbook, sheet, kind) for sheet in sheets or [""])
    check_rows(sum(workbook.sheet(name).height for name in names), "the sheets together")
    return {name: workbook.sheet(name).rows() for name in names}


def sheets_like(content: bytes, kind: FileKind, unlike: FileKind) -> list[str]:
    """The names of all the sheets that have the headings of one kind, and not of the other."""
    book = Workbook(content)
    return [n for n in book.names if _holds(book, n, kind) and not _holds(book, n, unlike)]


def _holds(workbook: Workbook, name: str, kind: FileKind) -> bool:
    return bool(find_header(workbook.sheet(name).rows(), kind.table_layouts))


def _chosen(workbook: Workbook, sheet: str, kind: FileKind) -> str:
    names = workbook.names
    if sheet in names:
        return sheet
    alike = [name for name in names if tidied(name).casefold() == tidied(sheet).casefold()]
    if sheet and len(alike) == 1:
        return alike[0]
    if not sheet and len(names) == 1:
        return names[0]
    likely = [name for name in names if _holds(workbook, name, kind)]
    if not likely:
        raise Unreadable(f"in the sheets {_shown(names)}, {no_header(kind)}")
    likely = [name for name in likely if name in workbook.visible] or likely
    if not sheet and len(likely) == 1:
        return likely[0]
    raise SheetWanted(_choose(sheet, kind, likely), likely)


def _choose(sheet: str, kind: FileKind, names: Sequence[str]) -> str:
    if not kind.takes_sheet:
        return f"keep only the sheet with the {kind.noun}, of these: {_shown(names)}"
    cause = f"there is no sheet {quoted(sheet)}" if sheet else "no sheet is named"
    return f"{cause}; name one that holds a {kind.noun}: {_shown(names)}"


def _shown(names: Sequence[str]) -> str:
    more = len(names) - _SHEETS_SHOWN
    return ", ".join(map(quoted, names[:_SHEETS_SHOWN])) + (f" and {more} more" * (more > 0))
