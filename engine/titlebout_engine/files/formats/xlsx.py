"""Reads the cells of an XLSX workbook as text, within the limits.

Openpyxl gives dates, ranges and escapes. Its read-only mode tells neither hidden rows nor merged
cells, gives a formula or its result but not both, refuses a workbook over an odd font, and takes
hundreds of megabytes for a long row of empty cells.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any
from xml.parsers import expat

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.cell import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel
from openpyxl.utils.escape import unescape

from titlebout_engine.files.formats.archives import damaged, xml_parts
from titlebout_engine.files.headers import column_letters
from titlebout_engine.files.limits import MAX_SHEETS, check_bytes, check_cells, check_rows
from titlebout_engine.files.problems import Unreadable
from titlebout_engine.files.rows import SheetRow, is_note

_TRUE = ("1", "true")
_DIGITS = "0123456789"
# Openpyxl takes the letter that pads a number for a part of a date.
_PADDING = re.compile(r"\*\w")
_LONGEST_FORMAT = 255
_DEEPEST = 100
_LAST_ROW = 999_999_999
# Hears of an element as it ends: its tag, attributes and text, and its parent's tag and attributes.
_Listener = Callable[[str, dict[str, str], str, tuple[str, dict[str, str]]], None]


class Workbook:
    def __init__(self, content: bytes) -> None:
        self._parts = {_key(name): part for name, part in xml_parts(content).items()}
        books = [name for name in self._parts if name.endswith("workbook.xml")]
        if not books:
            raise Unreadable(
                "the file is an archive but not XLSX (perhaps ODS, XLSB or Numbers); "
                "save it as XLSX or CSV"
            )
        folder, book = posixpath.split(
            "xl/workbook.xml" if "xl/workbook.xml" in books else books[0]
        )
        self.epoch, self.asks_to_recalculate = WINDOWS_EPOCH, False
        self.visible: set[str] = set()
        self.texts: list[str] = []
        # For each style, by its number, the format of its dates or "".
        self.date_formats: dict[str, str] = {}
        self.cell_count = self.shared_size = 0
        self._folder, self._runs = folder, list[str]()
        self._formats = {str(number): code for number, code in BUILTIN_FORMATS.items()}
        self._targets: dict[str, str] = {}
        self._paths: dict[str, str] = {}
        self._sheets: dict[str, Sheet] = {}
        for name in (f"_rels/{book}.rels", book, "sharedstrings.xml"):
            if part := self._parts.get(posixpath.join(folder, name)):
                _parse(part, self._take)
        # Styles only tell dates from numbers, which is no reason to refuse a workbook.
        with suppress(Unreadable):
            _parse(self._parts.get(posixpath.join(folder, "styles.xml"), b""), self._take)
        self.names = list(self._paths)
        if len(self.names) > MAX_SHEETS:
            count = len(self.names)
            raise Unreadable(f"the workbook has {count:,} sheets; at most {MAX_SHEETS} are read")

    def sheet(self, name: str) -> "Sheet":
        if name not in self._sheets:
            # A part is taken out, so that many sheets cannot have one read again and again.
            self._sheets[name] = Sheet(self, self._parts.pop(self._paths[name], b""))
        return self._sheets[name]

    def _take(self, tag: str, given: dict[str, str], text: str, parent: tuple[str, Any]) -> None:
        if tag == "t" and parent[0] != "rPh":
            self._runs.append(text)
        elif tag == "si":
            self.texts.append(_unescaped("".join(self._runs)))
            self._runs.clear()
        elif tag == "Relationship":
            self._targets[given.get("Id", "")] = given.get("Target", "")
        elif tag == "sheet":
            target = {_local(key): value for key, value in given.items()}["id"]
            self._paths[given["name"]] = _key(posixpath.join(self._folder, self._targets[target]))
            if given.get("state", "visible") == "visible":
                self.visible.add(given["name"])
        elif tag == "workbookPr" and given.get("date1904") in _TRUE:
            self.epoch = MAC_EPOCH
        elif tag == "calcPr":
            self.asks_to_recalculate = given.get("fullCalcOnLoad") in _TRUE
        elif tag == "numFmt" and parent[0] == "numFmts":
            self._formats[given.get("numFmtId", "")] = given.get("formatCode", "")[:_LONGEST_FORMAT]
        elif tag == "xf" and parent[0] == "cellXfs":
            code = self._formats.get(given.get("numFmtId", "0"), "")
            self.date_formats[str(len(self.date_formats))] = code if _is_date(code) else ""


class Sheet:
    """Rows and columns count from 0."""

    def __init__(self, book: Workbook, part: bytes) -> None:
        self._book = book
        self._cells: dict[int, dict[int, str]] = defaultdict(dict)
        self._unsaved: dict[int, set[int]] = defaultdict(set)
        self._hidden: set[int] = set()
        self._merges: dict[int, list[tuple[int, int, int]]] = defaultdict(list)
        self._inside: dict[str, str] = {}
        self._runs: list[str] = []
        self._next_row = self._next_column = 0
        _parse(part, self._take)
        self.height = max(self._cells, default=-1) + 1
        self._width = max(map(max, self._cells.values()), default=-1) + 1
        book.cell_count += self.height * self._width
        subject = (
            f"a sheet that reaches cell {column_letters(max(self._width - 1, 0))}{self.height}"
        )
        check_rows(self.height, subject)
        check_cells(book.cell_count, subject)
        check_bytes(book.shared_size, "the workbook's text, once decompressed,")

    def rows(self) -> Iterator[list[str]]:
        """A merged cell's value goes to the cells that it covers, which are saved as blank."""
        room = self.height * self._width
        covering: list[tuple[int, range, str]] = []
        for row, cells in enumerate(map(self._row, range(self.height))):
            for bottom, left, right in self._merges.get(row, ()) if cells else ():
                if columns := range(left, min(right + 1, self._width)):
                    # Words are merged sideways to make room, and ratings because they are the same.
                    is_rating = cells[left].lstrip("-").isdigit()
                    covering.append((bottom, columns if is_rating else columns[:1], cells[left]))
            covering = [merge for merge in covering if merge[0] >= row]
            # Only merges that overlap, which no spreadsheet writes, cover more than the sheet.
            if (room := room - sum(len(columns) for _, columns, _ in covering)) < 0:
                raise damaged()
            # Filling an empty row or a note would make a record of it.
            if (
                covering
                and (filled := list(filter(None, map(str.strip, cells))))
                and not is_note(filled)
            ):
                for _, columns, value in covering:
                    for column in columns:
                        cells[column] = cells[column] or value
            yield cells

    def _row(self, row: int) -> list[str]:
        if row not in self._cells:
            return []
        cells = SheetRow([""] * self._width)
        for column, text in self._cells[row].items():
            cells[column] = text
        cells.is_hidden, cells.unsaved = row in self._hidden, self._unsaved.get(row, ())
        return cells

    def _take(self, tag: str, given: dict[str, str], text: str, parent: tuple[str, Any]) -> None:
        if tag in ("v", "f", "is"):
            self._inside[tag] = text
        elif tag == "c":
            self._take_cell(given, parent[1])
        elif tag == "t" and parent[0] in ("is", "r"):
            self._runs.append(text)
        elif tag == "row":
            self._next_row, self._next_column = int(given.get("r", self._next_row + 1)), 0
            if given.get("hidden") in _TRUE or given.get("ht") == "0":
                self._hidden.add(self._next_row - 1)
        elif tag == "mergeCell":
            # A range without both of its corners covers nothing.
            with suppress(TypeError, ValueError):
                left, top, right, bottom = range_boundaries(given.get("ref", ""))
                self._merges[top - 1].append((bottom - 1, left - 1, right - 1))

    def _take_cell(self, given: dict[str, str], its_row: dict[str, str]) -> None:
        if reference := given.get("r"):
            letters = reference.rstrip(_DIGITS)
            row, column = int(reference[len(letters) :]) - 1, column_index_from_string(letters) - 1
        else:
            row, column = int(its_row.get("r", self._next_row + 1)) - 1, self._next_column
        if not 0 <= row < _LAST_ROW:
            raise damaged()
        self._next_column = column + 1
        if not (inside := self._inside):
            return
        kind = given.get("t")
        if "is" in inside:
            text = _unescaped("".join(self._runs))
        else:
            text = self._text_of(inside.get("v", ""), kind, given.get("s", "0"))
        if "f" in inside and "is" not in inside:
            # A program that cannot calculate leaves no result, or 0 and a request to recalculate.
            has_result = text or (kind == "str" and "v" in inside)
            if not has_result or (self._book.asks_to_recalculate and inside["v"] == "0"):
                self._unsaved[row].add(column)
                self._cells[row][column] = text
        if text:
            self._cells[row][column] = text
        inside.clear()
        self._runs.clear()

    def _text_of(self, value: str, kind: str | None, style: str) -> str:
        if not value or kind in ("str", "e", "inlineStr"):
            return _unescaped(value)
        if kind == "d":
            return value.replace("T", " ")
        if kind == "s" and value.strip().isdecimal():
            text = self._book.texts[int(value)]
            self._book.shared_size += len(text)
            return text
        if kind == "b":
            return str(value not in ("0", "false"))
        if kind not in ("n", None):
            raise damaged()
        try:
            number = float(value)
        except ValueError:
            return value
        if code := self._book.date_formats.get(style):
            with suppress(OverflowError, ValueError):
                moment = from_excel(number, self._book.epoch, is_timedelta_format(code))
                is_day = isinstance(moment, datetime) and number.is_integer()
                return str(moment.date() if is_day else moment)
        # Spreadsheets show 15 digits, which hides the rounding errors of their formulas.
        return f"{number:.15g}"


@lru_cache(maxsize=1024)
def _is_date(code: str) -> bool:
    return bool(is_date_format(_PADDING.sub("", code)))


def _unescaped(text: str) -> str:
    if "_x" not in text:
        return text
    # An emoji is escaped as two halves.
    return str(unescape(text)).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _parse(part: bytes, listener: _Listener) -> None:
    """Builds no tree, which would take fifty times the part's size."""
    opened: list[tuple[str, dict[str, str]]] = [("", {})]
    texts: list[str] = []

    def start(name: str, attributes: dict[str, str]) -> None:
        opened.append((_local(name) if ":" in name else name, attributes))
        texts.clear()
        if len(opened) > _DEEPEST:
            raise damaged()

    def end(_: str) -> None:
        tag, attributes = opened.pop()
        listener(tag, attributes, "".join(texts), opened[-1])
        texts.clear()

    def refuse_doctype(*_: object) -> None:
        raise damaged()

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = texts.append, refuse_doctype
    try:
        parser.Parse(part.lstrip(), True)
    except (expat.ExpatError, LookupError, ValueError):
        raise damaged() from None


def _local(name: str) -> str:
    return name.rpartition(":")[2]


def _key(path: str) -> str:
    return posixpath.normpath(path.replace("\\", "/")).lstrip("/").lower()
