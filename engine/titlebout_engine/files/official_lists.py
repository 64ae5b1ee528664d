"""Referees, cut men and trainers, from the sheets of an owner's workbook."""

from collections.abc import Callable, Iterable
from os import fspath
from typing import Annotated, Any, NamedTuple

from titlebout_engine.faults import Fault, Reason, Refusal
from titlebout_engine.files.cells import RawCell, Spelling, spelling_for, term
from titlebout_engine.files.columns import FileColumn, column_for
from titlebout_engine.files.limits import FilePath, read_file
from titlebout_engine.files.problems import WHOLE_FILE, Unreadable
from titlebout_engine.files.reading import ZIP, rows_of
from titlebout_engine.files.roster_columns import ROSTER
from titlebout_engine.files.rows import FileLayout, FileRow, TableReader
from titlebout_engine.ring.fighters import Fighter
from titlebout_engine.ring.officials import (
    CornerQuality,
    RefereeQuality,
    RefereeStoppage,
    RefereeType,
)
from titlebout_engine.validation.hints import optional, rule_for
from titlebout_engine.validation.terms import Span

# The least Consistency of each quality.
_CONSISTENCIES = {
    85: RefereeQuality.EXCELLENT,
    80: RefereeQuality.VERY_GOOD,
    75: RefereeQuality.GOOD,
    70: RefereeQuality.AVERAGE,
    1: RefereeQuality.BELOW_AVERAGE,
}


class RefereeRatings(NamedTuple):
    type: RefereeType
    quality: RefereeQuality | None
    stoppage: RefereeStoppage | None


class NamedReferee(NamedTuple):
    name: str
    referee: RefereeRatings


class NamedHelper(NamedTuple):
    name: str
    quality: CornerQuality


class Officials(NamedTuple):
    referees: tuple[NamedReferee, ...]
    corners: tuple[NamedHelper, ...]
    trainers: tuple[NamedHelper, ...]


def _rating(heading: str, hint: Any, spelling: Spelling) -> FileColumn:
    """Its cells may be blank, but its heading tells this sheet from others that have names."""
    return FileColumn(heading, optional(rule_for(hint))._replace(optional=False), spelling)


def _stoppage(cell: RawCell) -> Any:
    """A word for fouls says nothing about stoppages."""
    stoppage = term(RefereeStoppage, cell)
    if stoppage is cell and isinstance(term(RefereeType, cell), RefereeType):
        return RefereeStoppage.NORMAL
    return stoppage


_quality = next(column.spelling for column in ROSTER.table_columns[0] if column.heading == "Corner")
_NAME = column_for(Fighter, "name", "Name")
_REFEREES = (
    _NAME,
    FileColumn("Fouls", rule_for(RefereeType), spelling_for(RefereeType)),
    _rating("Stoppage", RefereeStoppage, _stoppage),
    _rating("Consistency", Annotated[int, Span(1, 100)], spelling_for(int)),
)
_HELPERS = (
    _NAME,
    _rating("Cuts/Swell", CornerQuality, _quality),
    _rating("Strategy", CornerQuality, _quality),
)
OFFICIALS = FileLayout(
    "list of officials", "officials", "official", (_REFEREES, _HELPERS), _HELPERS
)


def read_officials(
    paths: Iterable[FilePath],
    max_text: int | None = None,
    warn: Callable[[str], object] | None = None,
    encoding: str = "",
) -> Officials:
    """Everyone in the files, once. Refuses files with any fault, and lists them all."""
    records: list[FileRow] = []
    faults: list[Fault] = []
    for path in paths:
        content, reader = read_file(path), TableReader(OFFICIALS, max_text)
        warnings, problems = reader.findings
        try:
            found = list(rows_of(content, reader, _sheets(content), encoding))
        except Unreadable as error:
            found = []
            problems.add(WHOLE_FILE, "", str(error))
        if not (found or problems.count):
            problems.add(WHOLE_FILE, "", "the file has no officials")
        records += found
        faults += (Fault(Reason.INVALID_FILE, fspath(path), str(f)) for f in problems.by_row())
        for warning in warnings.by_row():
            if warn:
                warn(f"{fspath(path)}: {warning}")
    if faults:
        raise Refusal(faults)
    referees = (_referee(*each.values) for each in records if each.columns is _REFEREES)
    helpers = [each.values for each in records if each.columns is _HELPERS]
    return Officials(
        tuple(dict.fromkeys(referees)),
        tuple(dict.fromkeys(NamedHelper(name, cuts) for name, cuts, _ in helpers if cuts)),
        tuple(dict.fromkeys(NamedHelper(name, plans) for name, _, plans in helpers if plans)),
    )


def _sheets(content: bytes) -> list[str]:
    if not content.startswith(ZIP):
        return []
    # Only a workbook pays for importing openpyxl.
    from titlebout_engine.files.formats.workbooks import sheets_like

    # A roster has names too, and may have a Strategy column.
    return sheets_like(content, OFFICIALS, unlike=ROSTER)


def _referee(
    name: str, fouls: RefereeType, stoppage: RefereeStoppage | None, consistency: int | None
) -> NamedReferee:
    qualities = (each for least, each in _CONSISTENCIES.items() if least <= (consistency or 0))
    return NamedReferee(name, RefereeRatings(fouls, next(qualities, None), stoppage))
