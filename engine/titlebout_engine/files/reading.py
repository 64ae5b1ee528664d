"""Tells a file's format by its content, and hands it to the reader for that format."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import BinaryIO

from titlebout_engine.faults import quoted
from titlebout_engine.files.formats.decoding import decoded_blocks
from titlebout_engine.files.formats.delimited import delimited_rows
from titlebout_engine.files.formats.documents import is_json, json_rows
from titlebout_engine.files.limits import MAX_FILE_BYTES, check_bytes
from titlebout_engine.files.problems import WHOLE_FILE, OtherKind, Unreadable
from titlebout_engine.files.rows import FileRow, TableReader

_OPENING_BYTES = 2000
ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (XLS), or one with a password",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "compressed with gzip",
    b"{\\rtf": "rich text (RTF)",
    b"<?xml": "XML",
}


def rows_of(
    source: bytes | BinaryIO,
    reader: TableReader,
    sheet: str | Sequence[str] = "",
    encoding: str = "",
) -> Iterator[FileRow]:
    """Rows as they are read, sheet after sheet. What is wrong goes to the reader's findings."""
    file = BytesIO(source) if isinstance(source, bytes) else source
    limits = reader.layout.limits
    content = file.read(limits.bytes + 1 if limits else _OPENING_BYTES)
    if limits:
        check_bytes(len(content), most=limits.bytes)
    sheets = list(filter(None, [sheet] if isinstance(sheet, str) else sheet))
    with _as_fault(reader):
        if content.startswith(ZIP):
            content += file.read(MAX_FILE_BYTES)
            check_bytes(len(content))
            yield from _workbook_rows(content, reader, sheets)
        else:
            yield from _text_rows(content, file, reader, sheets, encoding)


@contextmanager
def _as_fault(reader: TableReader) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        reader.findings.faults.add(WHOLE_FILE, "", str(error))
        reader.stopped_by = error


def _workbook_rows(content: bytes, reader: TableReader, sheets: list[str]) -> Iterator[FileRow]:
    # Only a workbook pays for importing openpyxl.
    from titlebout_engine.files.formats.workbooks import chosen_sheets

    chosen = chosen_sheets(content, sheets, reader.layout)
    for name, rows in chosen.items():
        if len(chosen) > 1:
            for problems in reader.findings:
                problems.start_sheet(name)
        with _as_fault(reader):
            yield from reader.table(rows)


def _text_rows(
    content: bytes, file: BinaryIO, reader: TableReader, sheets: list[str], encoding: str
) -> Iterator[FileRow]:
    for signature, name in _OTHER_FORMATS.items():
        if content.startswith(signature):
            raise OtherKind(f"the file is {name}; save it as XLSX or CSV")
    rest = decoded_blocks(file, content, encoding, reader.findings.warnings)
    text = next(rest, "")
    if not text.strip():
        raise OtherKind("the file is empty")
    if sheets:
        named = "the sheets are" if sheets[1:] else f"the sheet {quoted(sheets[0])} is"
        message = f"the file is not a workbook, so {named} ignored"
        reader.findings.warnings.add(WHOLE_FILE, "", message)
    if is_json(text):
        return json_rows(text, rest, reader)
    return reader.table(delimited_rows(text, rest, reader.layout, reader.findings.faults))
