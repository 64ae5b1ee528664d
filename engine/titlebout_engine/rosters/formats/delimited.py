"""Splits CSV, TSV and their kin into rows, finding the separator by the headings."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from titlebout_engine.rosters.headers import find_header
from titlebout_engine.rosters.limits import MAX_FILE_BYTES, check_rows
from titlebout_engine.rosters.problems import Problems, Unreadable
from titlebout_engine.rosters.records import FileKind, no_header

_USUAL_SEPARATORS = ",;\t|"
_OTHER_SEPARATORS_TRIED = 5
_SNIFFED_CHARACTERS = 100_000
_EXCEL_HINT = re.compile(r'"?sep=([^"\n])[^\w\n]*\n', re.IGNORECASE)


def delimited_rows(text: str, kind: FileKind, faults: Problems) -> Iterator[list[str]]:
    # Excel shows no row for its hint. The headings say more surely what the separator is.
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
    text = text.removesuffix("\n")
    check_rows(text.count("\n") + 1)
    separator, width = _separator_and_width(text.lstrip("\n")[:_SNIFFED_CHARACTERS], kind)
    return _rows([f"{line}\n" for line in text.split("\n")], separator, width, faults)


def _separator_and_width(head: str, kind: FileKind) -> tuple[str, int]:
    others = Counter(re.findall(r'[^\w"\n]', head)).most_common(_OTHER_SEPARATORS_TRIED)
    lines = head.split("\n")
    for separator in dict.fromkeys([*_USUAL_SEPARATORS, *dict(others)]):
        rows = (_first_row([line], separator) for line in lines)
        # A heading may be wrapped over two lines, and a title may have a stray quote.
        for attempt in (rows, _reader((f"{line}\n" for line in lines), separator)):
            if found := find_header(attempt, kind.table_layouts):
                return separator, len(found[1].headings)
    raise no_header(kind)


def _reader(lines: Iterator[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict)


def _first_row(lines: Sequence[str], separator: str, strict: bool = False) -> list[str]:
    return next(_reader(iter(lines), separator, strict), [])


def _rows(lines: list[str], separator: str, width: int, faults: Problems) -> Iterator[list[str]]:
    """A row with an open quote is a fault and comes out empty; the rows after it are kept."""
    position = row = reread = 0

    def remaining() -> Iterator[str]:
        nonlocal position
        while position < len(lines):
            position += 1
            yield lines[position - 1]

    while position < len(lines):
        start, row = position, row + 1
        try:
            cells = next(_reader(remaining(), separator))
            if '"' in lines[start] and any("\n" in cell for cell in cells):
                _check_quotes(lines[start:position], separator, width)
        except csv.Error:
            message = "has a double quote that is not closed"
            if len(lines[start]) > csv.field_size_limit():
                message = f"has a cell of over {csv.field_size_limit():,} characters"
            faults.add(row, "", message)
            reread += sum(map(len, lines[start + 1 : position]))
            if reread > MAX_FILE_BYTES:
                raise Unreadable(f"too many quotes are open to read on past row {row}") from None
            cells, position = [], start + 1
        yield cells


def _check_quotes(lines: Sequence[str], separator: str, width: int) -> None:
    """Tells a cell of several lines from an open quote that swallowed the next rows."""
    for cell in _first_row(lines, separator, strict=True):
        if "\n" in cell and separator != " " and cell.count(separator) >= width - 1:
            raise csv.Error
