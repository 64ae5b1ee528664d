"""The limits on a roster's file."""

import csv
from functools import partial

import pytest

from load.harness.sample_files import (
    as_csv,
    as_json,
    as_objects,
    as_xlsx,
    sample_rows,
    unzipped,
    zipped,
)
from tests.server.limits.trial import EXHAUSTED, IN_THE_REPLY, Refused, call
from tests.sizes import sized
from titlebout.v1.bout_service_pb2 import ParseRosterRequest
from titlebout_engine.files import (
    MAX_FILE_BYTES,
    MAX_FILE_CELLS,
    MAX_FILE_ROWS,
    MAX_PARTS,
    MAX_SHEETS,
    column_letters,
)
from titlebout_engine.ring.wording import counted

pytestmark = pytest.mark.slow

_HEADINGS, _FIGHTER, *_ = sample_rows()
_ROWS = [_HEADINGS, _FIGHTER]
_PARTS = unzipped(as_xlsx(Main=_ROWS))
_SHEET = "xl/worksheets/sheet1.xml"


def test_each_limit_of_a_file(trial):
    def edge(
        limit,
        allowed,
        where,
        file,
        fighters=1,
        code=EXHAUSTED,
    ):
        trial.edge(limit, allowed, where, file, partial(_has_fighters, trial, fighters), code)

    # The short form has the same sizes, but mostly in blanks.
    many = sized(MAX_FILE_BYTES // len(as_csv([_FIGHTER])) - 10, 1)
    edge(
        "max_file_bytes",
        MAX_FILE_BYTES,
        f"with {counted(many, 'fighter')}",
        partial(_wide, many),
        many,
    )
    edge("max_file_bytes", MAX_FILE_BYTES, "of JSON", as_json(as_objects(_ROWS)).ljust)
    edge("max_file_bytes", MAX_FILE_BYTES, "once decompressed", _decompressing_to)
    edge("max_file_bytes", MAX_FILE_BYTES, "of shared text", _with_shared_text)
    edge("max_file_cells", MAX_FILE_CELLS, "of a workbook", _with_cells)
    many = sized(MAX_FILE_ROWS - 1, 1)
    edge(
        "max_file_rows",
        MAX_FILE_ROWS,
        f"with {counted(many, 'fighter')}",
        partial(_long, many),
        many,
    )
    edge("max_file_rows", MAX_FILE_ROWS, "of a sheet", lambda rows: _reaching(f"A{rows}"))
    trial.edge(
        "max_file_rows",
        MAX_FILE_ROWS,
        "faulty items of JSON",
        lambda count: ParseRosterRequest(content=as_json([0] * count)),
        lambda request: call(trial.bouts.ParseRoster, request).fault_count == MAX_FILE_ROWS,
    )
    edge("max_text", trial.limits.max_text, "in a file", partial(_with_cell, 0), code=IN_THE_REPLY)
    note = partial(_with_cell, len(_HEADINGS))
    edge("characters", csv.field_size_limit(), "in a cell", note, code=IN_THE_REPLY)
    edge("parts", MAX_PARTS, "of a workbook", _with_parts, code=IN_THE_REPLY)
    edge("sheets", MAX_SHEETS, "of a workbook", _with_sheets, code=IN_THE_REPLY)


def _has_fighters(trial, expected, content):
    request, found = ParseRosterRequest(content=content), 0
    while True:
        page = call(trial.bouts.ParseRoster, request)
        if page.faults:
            raise Refused(IN_THE_REPLY, page.faults[0].message)
        found, request.offset = found + len(page.fighters), page.next_offset
        if not page.next_offset:
            return found == expected


def _wide(fighters, size):
    content = as_csv([_HEADINGS, *[_FIGHTER] * fighters])
    return (content + (b" " * 999 + b"\n") * (size // 1000))[:size]


def _long(fighters, rows):
    """Without the fatigued ratings, or the limit on bytes would come first."""
    kept = [place for place, heading in enumerate(_HEADINGS) if not heading.startswith("Fatigued")]
    headings, fighter = ([row[place] for place in kept] for row in _ROWS)
    fighter[:2] = "A", ""
    return as_csv([headings, *[fighter] * fighters, *[[]] * (rows - fighters - 1)])


def _with_cell(place, length):
    fighter = [*_FIGHTER, ""]
    fighter[place] = "x" * length
    return as_csv([[*_HEADINGS, "Notes"], fighter])


def _decompressing_to(size):
    padding = b" " * (size - sum(map(len, _PARTS.values())))
    return zipped(_PARTS | {_SHEET: _PARTS[_SHEET] + padding})


def _with_rows(rows, parts):
    return zipped(parts | {_SHEET: parts[_SHEET].replace(b"</sheetData>", rows + b"</sheetData>")})


def _reaching(cell, parts=_PARTS):
    return _with_rows(b'<row><c r="%b"><v>1</v></c></row>' % cell.encode(), parts)


def _with_cells(count):
    """A rectangle of 1,000 columns, and what is left over in a sheet of its own."""
    rows, rest = divmod(count, 1000)
    parts = unzipped(as_xlsx(Main=_ROWS, Rest=[["1"] * rest]))
    return _reaching(f"{column_letters(999)}{rows}", parts)


def _with_shared_text(size):
    uses, rest = divmod(size, 10_000)
    texts = b"<sst><si><t>%b</t></si><si><t>%b</t></si></sst>" % (b"x" * 10_000, b"x" * rest)
    note = b'<row><c t="s"><v>%d</v></c></row>'
    return _with_rows(note % 0 * uses + note % 1, _PARTS | {"xl/sharedStrings.xml": texts})


def _with_parts(count):
    return zipped(_PARTS | {f"{number}.bin": b"" for number in range(count - len(_PARTS))})


def _with_sheets(count):
    return as_xlsx(None, Main=_ROWS, **{f"Blank {number}": [] for number in range(1, count)})
