"""The sample files as rows, and ways to save rows, for tests and drills."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import openpyxl

from titlebout_engine.rosters.samples import SAMPLES

Rows = Sequence[Sequence[str]]


def sample_rows(name: str = "roster") -> list[list[str]]:
    return list(csv.reader(io.StringIO((SAMPLES / f"{name}.csv").read_text(encoding="utf-8"))))


def as_csv(rows: Iterable[Sequence[str]], encoding: str = "utf-8", **dialect: Any) -> bytes:
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_json(document: object) -> bytes:
    return json.dumps(document).encode()


def as_objects(rows: Rows) -> list[dict[str, int | str | None]]:
    return [dict(zip(rows[0], map(typed, row), strict=True)) for row in rows[1:]]


def typed(cell: str) -> int | str | None:
    return int(cell) if cell.lstrip("-").isdigit() else cell or None


def as_xlsx(cells: Mapping[str, object] | None = None, **sheets: Rows) -> bytes:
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


def unzipped(content: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(parts: Mapping[str, bytes]) -> bytes:
    """The same parts always give the same bytes: a bare `ZipInfo` has no time of day."""
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, part in parts.items():
            archive.writestr(ZipInfo(name), part, ZIP_DEFLATED)
    return file.getvalue()
