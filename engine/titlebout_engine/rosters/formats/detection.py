"""Tells a file's format by its content, and hands it to the reader for that format."""

from collections.abc import Iterator

from titlebout_engine.faults import quoted
from titlebout_engine.rosters.formats.decoding import decoded
from titlebout_engine.rosters.formats.delimited import delimited_rows
from titlebout_engine.rosters.formats.documents import is_json, json_records
from titlebout_engine.rosters.limits import check_bytes
from titlebout_engine.rosters.problems import WHOLE_FILE, Unreadable
from titlebout_engine.rosters.records import Record, RecordReader

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (XLS), or one with a password",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "compressed with gzip",
    b"{\\rtf": "rich text (RTF)",
    b"<?xml": "XML",
}


def records_of(content: bytes, reader: RecordReader, sheet: str = "") -> Iterator[Record]:
    """The file's records. What is wrong with it goes to the reader's findings."""
    check_bytes(len(content))
    try:
        yield from _records(content, reader, sheet)
    except Unreadable as error:
        reader.findings.faults.add(WHOLE_FILE, "", str(error))


def _records(content: bytes, reader: RecordReader, sheet: str) -> Iterator[Record]:
    if content.startswith(_ZIP):
        # Only a workbook pays for importing calamine.
        from titlebout_engine.rosters.formats.workbooks import sheet_rows

        return reader.table(sheet_rows(content, sheet, reader.kind))
    for signature, name in _OTHER_FORMATS.items():
        if content.startswith(signature):
            raise Unreadable(f"the file is {name}; save it as XLSX or CSV")
    text = decoded(content)
    if not text.strip():
        raise Unreadable("the file is empty")
    if sheet:
        message = f"the file is not a workbook, so the sheet {quoted(sheet)} is ignored"
        reader.findings.warnings.add(WHOLE_FILE, "", message)
    if is_json(text):
        return json_records(text, reader)
    return reader.table(delimited_rows(text, reader.kind, reader.findings.faults))
