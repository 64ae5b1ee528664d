"""Tells a file's format by its content, and hands it to the reader for that format."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from titlebout_engine.faults import quoted
from titlebout_engine.rosters.formats.decoding import decoded
from titlebout_engine.rosters.formats.delimited import delimited_rows
from titlebout_engine.rosters.formats.documents import is_json, json_records
from titlebout_engine.rosters.limits import check_bytes
from titlebout_engine.rosters.problems import WHOLE_FILE, SheetWanted, Unreadable
from titlebout_engine.rosters.records import Record, RecordReader

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook (XLS), or one with a password",
    b"%PDF-": "a PDF",
    b"\x1f\x8b": "compressed with gzip",
    b"{\\rtf": "rich text (RTF)",
    b"<?xml": "XML",
}


def records_of(
    content: bytes, reader: RecordReader, sheet: str | Sequence[str] = "", encoding: str = ""
) -> Iterator[Record]:
    """The file's records, sheet after sheet. What is wrong goes to the reader's findings."""
    check_bytes(len(content))
    sheets = list(filter(None, [sheet] if isinstance(sheet, str) else sheet))
    with _as_fault(reader):
        if content.startswith(_ZIP):
            yield from _workbook_records(content, reader, sheets)
        else:
            yield from _text_records(content, reader, sheets, encoding)


@contextmanager
def _as_fault(reader: RecordReader) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        reader.findings.faults.add(WHOLE_FILE, "", str(error))
        if isinstance(error, SheetWanted):
            reader.offered_sheets = error.sheets


def _workbook_records(content: bytes, reader: RecordReader, sheets: list[str]) -> Iterator[Record]:
    # Only a workbook pays for importing openpyxl.
    from titlebout_engine.rosters.formats.workbooks import chosen_sheets

    chosen = chosen_sheets(content, sheets, reader.kind)
    for name, rows in chosen.items():
        if len(chosen) > 1:
            for problems in reader.findings:
                problems.start_sheet(name)
        with _as_fault(reader):
            yield from reader.table(rows)


def _text_records(
    content: bytes, reader: RecordReader, sheets: list[str], encoding: str
) -> Iterator[Record]:
    for signature, name in _OTHER_FORMATS.items():
        if content.startswith(signature):
            raise Unreadable(f"the file is {name}; save it as XLSX or CSV")
    text = decoded(content, encoding, reader.findings.warnings)
    if not text.strip():
        raise Unreadable("the file is empty")
    if sheets:
        named = "the sheets are" if sheets[1:] else f"the sheet {quoted(sheets[0])} is"
        message = f"the file is not a workbook, so {named} ignored"
        reader.findings.warnings.add(WHOLE_FILE, "", message)
    if is_json(text):
        return json_records(text, reader)
    return reader.table(delimited_rows(text, reader.kind, reader.findings.faults))
