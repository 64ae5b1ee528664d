"""Reads JSON: the API's own messages, or objects keyed by the headings of a table."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from operator import itemgetter
from typing import Any

from titlebout_engine.faults import quoted
from titlebout_engine.files.cells import LONGEST_WORD, Nested, RawCell, key_of
from titlebout_engine.files.formats.decoding import BLOCK_BYTES
from titlebout_engine.files.headers import SEARCHED_COLUMNS, Header, header_of
from titlebout_engine.files.limits import check_rows
from titlebout_engine.files.problems import WHOLE_FILE, Unreadable
from titlebout_engine.files.rows import FileLayout, FileRow, TableReader, picker

FORMAT = 1
_SHAPES_REMEMBERED = 256
_NESTED = Nested()
_TEXT = frozenset([str])
_COMMA = re.compile(r",[ \t\n]*")
_NOT_SPACE = re.compile(r"[^ \t\n]")
# A title such as "[draft]" above a table is not JSON. A comment above JSON gets JSON's error.
_COMMENT = r"((//|/\*|```).*\n\s*)?"
_OPENING = re.compile(
    r"\s*" + _COMMENT + r'(\{\s*(["\'}]|\Z)|\[\s*([\[\]{"]|\Z|(null|[\d-]+)\s*[,\]]))'
)


# An object's pairs, which unlike a dict keep a repeated key. Nothing else in JSON is a tuple.
_Object = tuple[tuple[str, Any], ...]
# An item's keys, and then the place and the keys of each inner object.
_Shape = tuple[Any, ...]


def is_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def json_rows(text: str, rest: Iterator[str], reader: TableReader) -> Iterator[FileRow]:
    """`text` is the file's first block."""
    layout, (warnings, faults) = reader.layout, reader.findings
    items = _items(_Scanner(text, rest), layout)
    if layout.limits:
        held = list(items)
        check_rows(len(held), most=layout.limits.rows)
        items = iter(held)
    # What a program wrote has the keys of a message, and none of a table's ways with text.
    choices = (*(() if layout.check_fields else layout.table_columns), layout.message_columns)
    shapes: set[_Shape] = set()
    unread: dict[str, None] = {}

    @lru_cache(_SHAPES_REMEMBERED)
    def plan_for(shape: _Shape) -> tuple[Header, Any, list[str]]:
        keys, sources = _flat_keys(shape)
        header = header_of(keys, choices)
        if shape not in shapes and len(shapes) < _SHAPES_REMEMBERED:
            shapes.add(shape)
            unread.update(dict.fromkeys(header.unread()))
            for heading, message in header.misspellings():
                warnings.add(row, heading, message)
        pick = itemgetter(*picker(header)([*sources, -1]))
        return header, pick, [heading for heading, _ in header.repeated()]

    for row, item in enumerate(items, 1):
        if type(item) is not tuple:
            faults.add(row, "", f"is {quoted(_text_of(item))}; must be an object")
            continue
        shape, values = _flattened(item, layout.item_key)
        reader.header, pick, repeated = plan_for(shape)
        for heading in repeated:
            faults.add(row, heading, "is given more than once; keep one")
        if not _TEXT.issuperset(map(type, cells := pick(values))):
            cells = list(map(_cell_of, cells))
        record = reader.record(row, reader.header, cells)
        yield record._replace(is_sound=False) if repeated else record
    reader.name_unread(WHOLE_FILE, list(unread))


class _Scanner:
    """Parses one value at a time, since a whole document takes many times the size of its text."""

    def __init__(self, text: str, rest: Iterator[str]) -> None:
        self._text, self._rest = text, rest
        self._at = self._lines_dropped = 0
        # Numbers stay text, to be read like any cell however long they are.
        self._decode = json.JSONDecoder(
            object_pairs_hook=tuple, parse_int=str, parse_float=str, parse_constant=_constant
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
                yield from (scanner.value() for _ in scanner.members("[", "]"))
            else:
                fields[key] = _text_of(scanner.value())
    elif scanner.peek() == "[" and not layout.check_fields:
        are_lists.append(True)
        yield from (scanner.value() for _ in scanner.members("[", "]"))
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


def _flattened(item: _Object, wrapper: str) -> tuple[_Shape, tuple[Any, ...]]:
    """The item's shape, and its values followed by those of its inner objects and a blank."""
    if wrapper and type(inner := dict(item).get(wrapper)) is tuple:
        item = inner
    keys, values = zip(*item[:SEARCHED_COLUMNS]) if item else ((), ())  # noqa: B905 (pairs)
    shape: _Shape = (keys,)
    for place, value in enumerate(values):
        if type(value) is tuple and value and len(values) < 2 * SEARCHED_COLUMNS:
            fields, parts = zip(*value[:SEARCHED_COLUMNS])  # noqa: B905
            shape += ((place, fields),)
            values += parts
    return shape, (*values, "")


def _flat_keys(shape: _Shape) -> tuple[list[str], list[int]]:
    """The keys, with an inner object's as "outer.inner", and the place of each one's value."""
    keys, sources = list[str](), list[int]()
    inner, end = dict(shape[1:]), len(shape[0])
    for place, key in enumerate(shape[0]):
        fields = inner.get(place, ())
        keys += [*(f"{key.strip()[:LONGEST_WORD]}.{field}" for field in fields), key]
        sources += [*range(end, end := end + len(fields)), place]
    return keys, sources


def _cell_of(value: Any) -> RawCell:
    return tuple(map(_text_of, value)) if isinstance(value, list) else _text_of(value)


def _text_of(value: Any) -> str | Nested:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else _NESTED
