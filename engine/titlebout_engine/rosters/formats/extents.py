"""Measures a workbook's sheets before calamine loads them.

Calamine allocates the whole rectangle around a sheet's cells, and copies a shared text into each
cell that uses it. When that memory is not there, it ends the process. Its own limit, which cannot
be set, allows 3 GB for a file of two cells.
"""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from xml.parsers import expat

from titlebout_engine.rosters.formats.archives import damaged
from titlebout_engine.rosters.headers import column_letters
from titlebout_engine.rosters.limits import check_bytes, check_cells, check_rows

_REFERENCE = re.compile(r"([A-Za-z]{1,3})([0-9]{1,9})")
_CELLS_OR_TEXTS = re.compile(rb"[<:/](sheetData|sst)\b")
_TEXT_INDEX = re.compile(rb"<[^<>]*/>|<[^<>]*>([0-9]{0,9})</")
_NEVER_NESTED = frozenset(["c", "row", "si", "sst"])


def check_extents(parts: Iterable[bytes]) -> int:
    """Refuses sheets that are past the limits. Gives the most cells or bytes of any one."""
    scanner = _Scanner()
    cells = largest = 0
    for part in filter(_CELLS_OR_TEXTS.search, parts):
        rows, columns = scanner.extent_of(part)
        cells += rows * columns
        largest = max(largest, rows * columns, len(part))
        if rows and columns:
            subject = f"a sheet that reaches cell {column_letters(columns - 1)}{rows}"
            check_rows(rows, subject)
            check_cells(cells, subject)
    check_bytes(scanner.shared_text_size(), "the workbook's text, once decompressed,")
    return max(largest, scanner.shared_text_size())


class _Scanner:
    """Refuses what no spreadsheet writes, wherever calamine might read it in another way."""

    def __init__(self) -> None:
        self._text_sizes: Counter[int] = Counter()
        self._text_uses: Counter[int] = Counter()

    def extent_of(self, part: bytes) -> tuple[int, int]:
        self._column = self._last_row = self._last_column = 0
        self._next_row, self._cell_row, self._text_index = 1, 0, -1
        self._in_cell = self._in_text = self._has_texts = self._is_shared = False
        self._part = part
        self._parser = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.StartDoctypeDeclHandler = _refuse_doctype
        try:
            parser.Parse(part, True)
        except (expat.ExpatError, LookupError, ValueError):
            raise damaged() from None
        finally:
            del self._parser
        return self._last_row, self._last_column

    def shared_text_size(self) -> int:
        return sum(self._text_sizes[index] * uses for index, uses in self._text_uses.items())

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.split(":", 1)[-1]
        if tag in _NEVER_NESTED and (self._in_cell or self._in_text):
            raise ValueError(name)
        if tag == "c":
            self._cell_row, self._column = self._next_row, self._column + 1
            if "r" in attributes:
                self._cell_row, self._column = _position(attributes["r"])
            self._in_cell, self._is_shared = True, attributes.get("t") == "s"
        elif self._in_cell:
            # A cell that has only a style has nothing inside, and takes no room.
            self._last_row = max(self._last_row, self._cell_row)
            self._last_column = max(self._last_column, self._column)
            if tag == "v" and self._is_shared:
                self._count_use()
        elif tag == "row":
            self._next_row = int(attributes.get("r", self._next_row))
            if self._next_row < 1:
                raise ValueError(name)
        elif tag in ("sst", "si"):
            self._start_texts(tag)

    def _start_texts(self, tag: str) -> None:
        if self._has_texts != (tag == "si"):
            raise ValueError("there must be one list of texts, around them all")
        self._has_texts = True
        if tag == "si":
            self._text_index, self._in_text = self._text_index + 1, True
            self._parser.CharacterDataHandler = self._count_text

    def _end(self, name: str) -> None:
        tag = name.split(":", 1)[-1]
        if tag == "c":
            self._in_cell = False
        elif tag == "row":
            self._next_row, self._column = self._next_row + 1, 0
        elif tag == "si":
            self._in_text, self._parser.CharacterDataHandler = False, None

    def _count_use(self) -> None:
        # Calamine takes an index that it cannot read for 0.
        if not (index := _TEXT_INDEX.match(self._part, self._parser.CurrentByteIndex)):
            raise ValueError
        self._text_uses[int(index[1] or 0)] += 1

    def _count_text(self, characters: str) -> None:
        self._text_sizes[self._text_index] += len(characters)


def _position(reference: str) -> tuple[int, int]:
    match = _REFERENCE.fullmatch(reference)
    if not match or not int(match[2]):
        raise ValueError(reference)
    return int(match[2]), _column_number(match[1].upper())


@lru_cache
def _column_number(letters: str) -> int:
    return _column_number(letters[:-1]) * 26 + ord(letters[-1]) - ord("A") + 1 if letters else 0


def _refuse_doctype(*_: object) -> None:
    raise damaged()
