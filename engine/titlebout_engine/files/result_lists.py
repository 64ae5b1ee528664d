"""Lists of bouts, as --bouts-out writes them or as someone types them."""

import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from titlebout_engine.faults import FAULTS_SHOWN, quoted
from titlebout_engine.files.cells import ERRORS, key_of, tidied
from titlebout_engine.files.columns import Columns, FileColumn, failed_formula
from titlebout_engine.files.problems import WHOLE_FILE, OtherKind, SheetWanted, Unreadable
from titlebout_engine.files.reading import rows_of
from titlebout_engine.files.rows import FileLayout, FileRow, TableReader
from titlebout_engine.validation.hints import Rule, optional, rule_for

BOUTS_FILE = "titlebout.bouts"
_FILE_VERSION = 1
# A fight card lacks two of the four columns that a list needs.
_MOST_MISSING = 1
# Columns that say nothing to a league, and so need no warning.
_NOT_NEEDED = re.compile(
    r"stage|rounds?|bluerow|(red|blue)(age|card)|judge\d(red|blue)|scorecards|referee|notes?"
)


def _columns(joint: str, mark: str) -> Columns:
    """`mark` is what keeps a spreadsheet from taking a text for a formula."""
    text = rule_for(str)
    may_be_absent = optional(text)
    may_be_blank = may_be_absent._replace(optional=False)

    def column(heading: str, *aliases: str, rule: Rule = may_be_absent) -> FileColumn:
        def spelling(cell: Any) -> Any:
            if not isinstance(cell, str):
                return cell
            return tidied(cell.removeprefix(mark)) or None

        return FileColumn(heading, rule, spelling, aliases)

    return (
        column(f"red{joint}name", "Red", "Red corner", rule=text),
        column(f"red{joint}nickname"),
        column(f"blue{joint}name", "Blue", "Blue corner", rule=may_be_blank),
        column(f"blue{joint}nickname"),
        column("winner", rule=may_be_blank),
        column("winner_name"),
        column("method", rule=text),
        column("date"),
        column("title", "Titles"),
        column("division"),
        column(f"red{joint}row"),
        column("repeat"),
        column("number")._replace(is_unique=True),
        column("seed")._replace(is_unique=True),
    )


def _check_fields(fields: dict[str, Any]) -> None:
    if fields.get("filetype") != BOUTS_FILE:
        raise OtherKind(f"is not a list of bouts: its file_type is not {BOUTS_FILE!r}")
    if (version := fields.get("fileversion", "")) not in (f"{_FILE_VERSION}", f"{_FILE_VERSION}.0"):
        advice = "upgrade titlebout to read a later one"
        raise Unreadable(f"file_version is {quoted(version)}, not {_FILE_VERSION}; {advice}")


RESULTS = FileLayout(
    noun="list of bouts",
    list_key="bouts",
    item_key="",
    table_columns=(_columns("_", "'"),),
    message_columns=_columns(".", ""),
    keeps_errors=True,
    limits=None,
    has_whole_rows=True,
    check_fields=_check_fields,
)


class ResultList:
    """The sound rows of a file, each as it is read. Reading stops once it has many faults."""

    def __init__(self, file: BinaryIO, encoding: str = "", sheet: str = "") -> None:
        # A number alone is what is left of a written row that was cut.
        self._reader = TableReader(RESULTS, is_value=str.isdigit)
        self._rows = rows_of(file, self._reader, sheet, encoding)
        self.findings = self._reader.findings

    def __iter__(self) -> Iterator[FileRow]:
        warnings, faults = self.findings
        for row in self._rows:
            if faults.count > FAULTS_SHOWN:
                return
            if row.is_sound:
                if not ERRORS.isdisjoint(row.values):
                    for column, cell in zip(row.columns, row.values, strict=True):
                        if cell in ERRORS:
                            warnings.gather(row.row, column.heading, failed_formula(cell), cell)
                yield row
        header = self._reader.header
        unread = header.unread() if header and not faults.count else []
        if unread := [quoted(h) for h in unread if not _NOT_NEEDED.fullmatch(key_of(h))]:
            shown = ", ".join(unread[:FAULTS_SHOWN])
            warnings.add(WHOLE_FILE, "", f"these columns are not read: {shown}")

    @property
    def sheets(self) -> tuple[str, ...]:
        """Those to read one by one, if the file has turned out to be a workbook of many lists."""
        stop = self._reader.stopped_by
        return stop.sheets if isinstance(stop, SheetWanted) else ()

    @property
    def is_other_kind(self) -> bool:
        """Whether the file, once read, has turned out to hold something else, such as a roster."""
        header = self._reader.header
        if header and len(header.missing()) > _MOST_MISSING:
            return True
        return isinstance(self._reader.stopped_by, OtherKind)
