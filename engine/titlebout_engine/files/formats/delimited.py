"""Splits CSV, TSV and their kin into rows, finding the separator by the headings."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from io import StringIO
from itertools import chain

from titlebout_engine.files.headers import find_header
from titlebout_engine.files.limits import MAX_FILE_BYTES, check_rows
from titlebout_engine.files.problems import Problems, Unreadable
from titlebout_engine.files.rows import FileLayout, no_header

_USUAL_SEPARATORS = ",;\t|"
_OTHER_SEPARATORS_TRIED = 5
_SNIFFED_CHARACTERS = 100_000
_EXCEL_HINT = re.compile(r'"?sep=([^"\n])[^\w\n]*\n', re.IGNORECASE)


def delimited_rows(
    text: str, rest: Iterator[str], layout: FileLayout, faults: Problems
) -> Iterator[list[str]]:
    """`text` is the file's first block."""
    # Excel shows no row for its hint. The headings say more surely what the separator is.
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
    if layout.limits:
        check_rows(text.removesuffix("\n").count("\n") + 1, most=layout.limits.rows)
    separator, width = _separator_and_width(text.lstrip("\n")[:_SNIFFED_CHARACTERS], layout)
    lines = (StringIO(block.removesuffix("\n") + "\n") for block in chain([text], rest))
    return _rows(chain.from_iterable(lines), separator, width, faults)


def _separator_and_width(head: str, layout: FileLayout) -> tuple[str, int]:
    others = Counter(re.findall(r'[^\w"\n]', head)).most_common(_OTHER_SEPARATORS_TRIED)
    lines = head.split("\n")
    for separator in dict.fromkeys([*_USUAL_SEPARATORS, *dict(others)]):
        rows = (_first_row([line], separator) for line in lines)
        # A heading may be wrapped over two lines, and a title may have a stray quote.
        for attempt in (rows, _reader((f"{line}\n" for line in lines), separator)):
            if found := find_header(attempt, layout.table_columns):
                return separator, len(found[1].headings)
    raise no_header(layout)


def _reader(lines: Iterator[str], separator: str, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict)


def _first_row(lines: Sequence[str], separator: str, strict: bool = False) -> list[str]:
    return next(_reader(iter(lines), separator, strict), [])


def _rows(
    lines: Iterator[str], separator: str, width: int, faults: Problems
) -> Iterator[list[str]]:
    """A row with an open quote is a fault and comes out empty; the rows after it are kept."""
    row = reread = 0
    taken: list[str] = []
    again: deque[str] = deque()

    def remaining() -> Iterator[str]:
        while again:
            taken.append(again.popleft())
            yield taken[-1]
        for line in lines:
            taken.append(line)
            yield line

    reader = _reader(remaining(), separator)
    while True:
        row += 1
        taken.clear()
        try:
            cells = next(reader)
            # A cell has a line feed only if it took more lines, or was open when the file ended.
            if len(taken) > 1 or (cells and "\n" in cells[-1]):
                _check_quotes(taken, separator, width)
        except StopIteration:
            return
        except csv.Error:
            message = "has a double quote that is not closed"
            if len(taken[0]) > csv.field_size_limit():
                message = f"has a cell of over {csv.field_size_limit():,} characters"
            faults.add(row, "", message)
            reread += sum(map(len, taken[1:]))
            if reread > MAX_FILE_BYTES:
                raise Unreadable(f"too many quotes are open to read on past row {row}") from None
            again.extendleft(reversed(taken[1:]))
            cells, reader = [], _reader(remaining(), separator)
        yield cells


def _check_quotes(lines: Sequence[str], separator: str, width: int) -> None:
    """Tells a cell of several lines from an open quote that swallowed the next rows."""
    for cell in _first_row(lines, separator, strict=True):
        if "\n" in cell and separator != " " and cell.count(separator) >= width - 1:
            raise csv.Error
