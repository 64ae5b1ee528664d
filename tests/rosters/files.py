"""The sample files as rows, and ways to save rows."""

import csv
import io
import json
import zipfile

import openpyxl
import pytest

from titlebout_engine import Refusal
from titlebout_engine.rosters import parse_roster, sample_roster
from titlebout_engine.rosters.samples import SAMPLES

FIGHTERS = [entry.fighter for entry in sample_roster().entries]


def sample_rows(name="roster"):
    return list(csv.reader(io.StringIO((SAMPLES / f"{name}.csv").read_text(encoding="utf-8"))))


def changed(*changes, name="roster"):
    """The sample with cells replaced, each given as (row number, heading, text)."""
    rows = sample_rows(name)
    headings = list(rows[0])
    for row, heading, text in changes:
        rows[row - 1][headings.index(heading)] = text
    return rows


def without(rows, is_dropped):
    kept = [place for place, heading in enumerate(rows[0]) if not is_dropped(heading)]
    return [[row[place] for place in kept] for row in rows]


def as_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_json(document):
    return json.dumps(document).encode()


def as_objects(rows):
    return [dict(zip(rows[0], map(typed, row), strict=True)) for row in rows[1:]]


def typed(cell):
    return int(cell) if cell.lstrip("-").isdigit() else cell or None


def as_xlsx(cells=None, **sheets):
    """`cells` are put into the last sheet, by their reference."""
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append([typed(cell) for cell in row])
    for reference, value in (cells or {}).items():
        sheet[reference] = value
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file.getvalue()


def fighters_in(content, **options):
    roster = parse_roster(content, **options)
    assert roster.faults == ()
    return [entry.fighter for entry in roster.entries]


def places(problems):
    return [(problem.row, problem.column) for problem in problems]


def whole_file_fault(content, **options):
    roster = parse_roster(content, **options)
    assert (roster.entries, places(roster.faults)) == ((), [(0, "")])
    return roster.faults[0].message


def refusal_of(call, *arguments):
    with pytest.raises(Refusal) as raised:
        call(*arguments)
    return raised.value
