"""Reads JSON: the API's own messages, or objects keyed by the headings of a table."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache, partial
from itertools import islice, repeat
from operator import itemgetter
from typing import Any

from titlebout_engine.faults import quoted
from titlebout_engine.files.cells import LONGEST_WORD, Nested, RawCell, key_of
from titlebout_engine.files.formats.decoding import BLOCK_BYTES
from titlebout_engine.files.headers import SEARCHED_COLUMNS, header_of
from titlebout_engine.files.limits import check_rows
from titlebout_engine.files.problems import WHOLE_FILE, Unreadable
from titlebout_engine.files.rows import BATCH_ROWS, FileLayout, FileRow, TableReader, picker
from titlebout_engine.ring.wording import listed

FORMAT = 1
_SHAPES_REMEMBERED = 256
_NESTED = Nested()
_COMMA = re.compile(r",[ \t\n]*")
_NOT_SPACE = re.compile(r"[^ \t\n]")
# A title such as "[draft]" above a table is not JSON. A comment above JSON gets JSON's error.
_COMMENT = r"((//|/\*|```).*\n\s*)?"
_OPENING = re.compile(
    r"\s*" + _COMMENT + r'(\{\s*(["\'}]|\Z)|\[\s*([\[\]{"]|\Z|(null|[\d-]+)\s*[,\]]))'
)


# An object's pairs, which unlike a dict keep a repeated key. Nothing else in JSON is a tuple.
_Object = tuple[tuple[str, Any], ...]


def is_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def json_rows(text: str, rest: Iterator[str], reader: TableReader) -> Iterator[FileRow]:
    """`text` is the file's first block."""
    layout = reader.layout
    if text.lstrip().startswith("["):
        layout = layout._replace(check_fields=None)
    items = _items(_Scanner(text, rest, None if layout.check_fields else tuple), layout)
    if layout.limits:
        held = list(items)
        check_rows(len(held), most=layout.limits.rows)
        items = iter(held)
    return (_written_rows if layout.check_fields else _typed_rows)(items, reader)


def _written_rows(items: Iterator[Any], reader: TableReader) -> Iterator[FileRow]:
    """A program spells each key one way, and looking it up takes half the time of matching it."""
    columns = reader.layout.message_columns
    header = header_of([column.heading for column in columns], [columns])
    paths = [column.heading.rpartition(".")[::2] for column in columns]
    inner = list(dict.fromkeys(outer for outer, _ in paths if outer))
    exact = {outer or key for outer, key in paths}
    proper = {key_of(name): c.heading for c in columns for name in (c.heading, *c.aliases)}
    row, unread = 0, set[str]()
    # A column of many items is looked up in one call, which is far quicker than item by item.
    while batch := list(islice(items, BATCH_ROWS)):
        rows, row = range(row + 1, row + 1 + len(batch)), row + len(batch)
        try:
            objects = {key: _column(batch, key, {}) for key in inner}
            # Someone may have added a key by hand.
            for key in sorted(set[str]().union(*batch) - exact - unread):
                if (heading := proper.get(key_of(key))) in exact:
                    _rename(zip(rows, batch, strict=True), key, heading, reader)
                elif len(unread) < SEARCHED_COLUMNS:
                    unread.add(key)
            cells = [_column(objects.get(outer, batch), key, "") for outer, key in paths]
        except TypeError:
            for at, item in zip(rows, batch, strict=True):
                if type(item) is not dict or any(type(item.get(k, {})) is not dict for k in inner):
                    message = f"must be an object, with the objects {listed(inner)}"
                    reader.findings.faults.add(at, "", message)
            continue
        yield from reader.records(rows, header, list(map(_cells_of, cells)))
    reader.header = header._replace(headings=[*header.headings, *sorted(unread)])


def _rename(items: Iterator[tuple[int, Any]], key: str, heading: str, reader: TableReader) -> None:
    for row, item in items:
        if key in item and item.setdefault(heading, item[key]) != item[key]:
            reader.findings.faults.add(row, heading, "is given more than once; keep one")


def _column(objects: list[Any], key: str, absent: object) -> list[Any]:
    try:
        return list(map(itemgetter(key), objects))
    except KeyError:
        return list(map(dict.get, objects, repeat(key), repeat(absent)))


def _cells_of(column: list[Any]) -> list[RawCell]:
    with suppress(TypeError):
        # The quickest check that all are texts.
        "".join(column)
        return column
    if set(map(type, column)) == {int}:
        return list(map(repr, column))
    return [value if type(value) is str else _cell_of(value) for value in column]


def _typed_rows(items: Iterator[Any], reader: TableReader) -> Iterator[FileRow]:
    layout, (warnings, faults) = reader.layout, reader.findings
    choices = (*layout.table_columns, layout.message_columns)
    header_for = lru_cache(_SHAPES_REMEMBERED)(partial(header_of, choices=choices))
    shapes: set[tuple[str, ...]] = set()
    unread: dict[str, None] = {}
    for row, item in enumerate(items, 1):
        if not isinstance(item, tuple):
            faults.add(row, "", f"is {quoted(_text_of(item))}; must be an object")
            continue
        keys, cells = _flattened(item, layout.item_key)
        header = reader.header = header_for(keys)
        if keys not in shapes and len(shapes) < _SHAPES_REMEMBERED:
            shapes.add(keys)
            unread |= dict.fromkeys(header.unread())
            for heading, message in header.misspellings():
                warnings.add(row, heading, message)
        repeated = [heading for heading, _ in header.repeated()]
        for heading in repeated:
            faults.add(row, heading, "is given more than once; keep one")
        record = reader.record(row, header, picker(header)([*cells, ""]))
        yield record._replace(is_sound=False) if repeated else record
    reader.name_unread(WHOLE_FILE, list(unread))


class _Scanner:
    """Parses one value at a time, since a whole document takes many times the size of its text."""

    def __init__(self, text: str, rest: Iterator[str], objects: type | None) -> None:
        self._text, self._rest = text, rest
        self._at = self._lines_dropped = 0
        self._gives_dicts = objects is None
        # Numbers stay text, to be read like any cell however long they are.
        self._decode = json.JSONDecoder(
            object_pairs_hook=objects, parse_int=str, parse_float=str, parse_constant=_constant
        ).raw_decode

    def peek(self) -> str:
        """The next character that is not a space, or "" at the end."""
        while not (found := _NOT_SPACE.search(self._text, self._at)):
            if not self._read_on():
                self._at = len(self._text)
                return ""
        self._at = found.start()
        return found[0]

    def take(self, marks: str) -> str:
        if not (mark := self.peek()) or mark not in marks:
            raise self.invalid(f"Expecting {marks[0]!r} delimiter")
        self._at += 1
        return mark

    def members(self, opening: str, closing: str) -> Iterator[None]:
        """Stops before each member of a list or an object, for the caller to take it."""
        self.take(opening)
        if self.peek() != closing:
            yield
            while (comma := _COMMA.match(self._text, self._at)) or self.peek() == ",":
                self._at = comma.end() if comma else self._at + 1
                yield
        self.take("," + closing)

    def values(self) -> Iterator[Any]:
        """Those of a list. Where each dict has a line, a block of them takes one call."""
        tried = ""
        for _ in self.members("[", "]"):
            if self._gives_dicts and tried is not self._text:
                tried = self._text
                end = tried.rfind("},\n", self._at, self._at + 2 * BLOCK_BYTES) + 1
                if values := _parsed_list(tried[self._at : end]):
                    self._at = end
                    yield from values
                    continue
            yield self.value()

    def value(self) -> Any:
        if not self._text.startswith("{", self._at):
            self.peek()
        while True:
            try:
                value, self._at = self._decode(self._text, self._at)
            except json.JSONDecodeError as error:
                # A block ends with a line, so it never cuts a string or a number.
                if _NOT_SPACE.search(self._text, error.pos) or not self._read_on():
                    self._at = error.pos
                    raise self.invalid(error.msg) from None
            except RecursionError:
                raise Unreadable("the file's JSON is nested too deeply") from None
            else:
                return value

    def invalid(self, cause: str) -> Unreadable:
        error = json.JSONDecodeError(cause, self._text, self._at)
        place = f"line {self._lines_dropped + error.lineno}, character {error.colno}"
        return Unreadable(f"the file is not valid JSON at {place}: {cause}")

    def _read_on(self) -> bool:
        done = self._text.rfind("\n", 0, self._at) + 1
        # The text doubles, so that a long value is not parsed again for every block.
        more = "".join(islice(self._rest, 1 + (len(self._text) - done) // BLOCK_BYTES))
        if more:
            self._lines_dropped += self._text.count("\n", 0, done)
            self._text, self._at = self._text[done:] + more, self._at - done
        return bool(more)


def _parsed_list(members: str) -> Any:
    """None leaves the text to the standard parser, which is slower but names a fault."""
    # Only a list of bouts pays for the import.
    from pydantic_core import from_json

    try:
        return from_json(f"[{members}]", allow_inf_nan=False, cache_strings="keys")
    except ValueError:
        return None


def _constant(word: str) -> str | None:
    # Data frames write NaN for an empty cell.
    return None if word == "NaN" else word


def _items(scanner: _Scanner, layout: FileLayout) -> Iterator[Any]:
    fields: dict[str, Any] = {}
    are_lists = []
    if scanner.peek() == "{":
        for _ in scanner.members("{", "}"):
            if scanner.peek() != '"':
                raise scanner.invalid("Expecting property name enclosed in double quotes")
            key = key_of(scanner.value())
            scanner.take(":")
            if key == layout.list_key:
                are_lists.append(scanner.peek() == "[")
            if key == layout.list_key and are_lists[-1]:
                yield from scanner.values()
            else:
                fields[key] = _text_of(scanner.value())
    elif scanner.peek() == "[" and not layout.check_fields:
        are_lists.append(True)
        yield from scanner.values()
    else:
        scanner.value()
    if scanner.peek():
        raise scanner.invalid("Extra data")
    if layout.check_fields:
        layout.check_fields(fields)
    _check_format(fields.get("format", str(FORMAT)), are_lists == [True], layout)


def _check_format(version: str | Nested, has_list: bool, layout: FileLayout) -> None:
    is_known = version in (str(FORMAT), f"{FORMAT}.0")
    unknown = f"the file has format {quoted(version)}, and this version reads {FORMAT}"
    # A later format may have any shape, but other kinds of file have a "format" too.
    if not is_known and re.fullmatch(r"[1-9][0-9.]*", str(version)):
        raise Unreadable(f"{unknown}; upgrade titlebout")
    if not has_list:
        shapes = "" if layout.check_fields else "a list, or "
        raise Unreadable(
            f'a {layout.noun} in JSON must be {shapes}an object with one list "{layout.list_key}"'
        )
    if not is_known:
        raise Unreadable(unknown)


def _flattened(item: _Object, wrapper: str) -> tuple[tuple[str, ...], list[RawCell]]:
    """The keys and cells of an item, with an inner object's fields as "outer.inner"."""
    inner = dict(item).get(wrapper)
    keys, cells = [], []
    for key, value in inner if isinstance(inner, tuple) else item:
        if isinstance(value, tuple):
            outer, fields = key.strip()[:LONGEST_WORD], value[:SEARCHED_COLUMNS]
            keys += [f"{outer}.{field}" for field, _ in fields]
            cells += [_cell_of(part) for _, part in fields]
        keys.append(key)
        cells.append(_cell_of(value))
        if len(keys) >= SEARCHED_COLUMNS:
            break
    return tuple(keys), cells


def _cell_of(value: Any) -> RawCell:
    return tuple(map(_text_of, value)) if isinstance(value, list) else _text_of(value)


def _text_of(value: Any) -> str | Nested:
    if isinstance(value, str):
        return value
    if isinstance(value, int | float):
        return str(value).lower()
    return "" if value is None else _NESTED
