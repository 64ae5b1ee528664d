"""Reads JSON: the API's own messages, or objects keyed by the headings of a table."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from typing import Any

from titlebout_engine.faults import quoted
from titlebout_engine.rosters.cells import LONGEST_WORD, Cell, Nested, key_of
from titlebout_engine.rosters.headers import SEARCHED_COLUMNS, header_of
from titlebout_engine.rosters.limits import check_rows
from titlebout_engine.rosters.problems import WHOLE_FILE, Unreadable
from titlebout_engine.rosters.records import FileKind, Record, RecordReader, picker

FORMAT = 1
_SHAPES_REMEMBERED = 256
_NESTED = Nested()
# A title such as "[draft]" above a table is not JSON. A comment above JSON gets JSON's error.
_COMMENT = r"((//|/\*|```).*\n\s*)?"
_OPENING = re.compile(
    r"\s*" + _COMMENT + r'(\{\s*(["\'}]|\Z)|\[\s*([\[\]{"]|\Z|(null|[\d-]+)\s*[,\]]))'
)


class _Object(tuple[tuple[str, Any], ...]):
    """An object's pairs, which unlike a dict keep a repeated key."""

    __slots__ = ()


def is_json(text: str) -> bool:
    return bool(_OPENING.match(text))


def json_records(text: str, reader: RecordReader) -> Iterator[Record]:
    kind, (warnings, faults) = reader.kind, reader.findings
    items = _items(_parsed(text), kind)
    check_rows(len(items))
    layouts = (*kind.table_layouts, kind.message_layout)
    header_for = lru_cache(_SHAPES_REMEMBERED)(partial(header_of, layouts=layouts))
    shapes: set[tuple[str, ...]] = set()
    unread: dict[str, None] = {}
    for row, item in enumerate(items, 1):
        if not isinstance(item, _Object):
            faults.add(row, "", f"is {quoted(_text_of(item))}; must be an object")
            continue
        keys, cells = _flattened(item, kind.item_key)
        header = header_for(keys)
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


def _parsed(text: str) -> Any:
    try:
        # Numbers stay text, to be read like any cell however long they are.
        return json.loads(
            text,
            object_pairs_hook=_Object,
            parse_int=str,
            parse_float=str,
            parse_constant=_constant,
        )
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, character {error.colno}"
        raise Unreadable(f"the file is not valid JSON at {place}: {error.msg}") from None
    except RecursionError:
        raise Unreadable("the file's JSON is nested too deeply") from None


def _constant(word: str) -> str | None:
    # Data frames write NaN for an empty cell.
    return None if word == "NaN" else word


def _items(document: Any, kind: FileKind) -> list[Any]:
    if isinstance(document, list):
        return document
    fields = [(key_of(key), value) for key, value in document]
    version = _text_of(dict(fields).get("format", str(FORMAT)))
    is_known = version in (str(FORMAT), f"{FORMAT}.0")
    unknown = f"the file has format {quoted(version)}, and this version reads {FORMAT}"
    # A later format may have any shape, but other kinds of file have a "format" too.
    if not is_known and re.fullmatch(r"[1-9][0-9.]*", str(version)):
        raise Unreadable(f"{unknown}; upgrade titlebout")
    lists = [value for key, value in fields if key == kind.list_key]
    if len(lists) != 1 or not isinstance(lists[0], list):
        raise Unreadable(
            f'a {kind.noun} in JSON must be a list, or an object with one list "{kind.list_key}"'
        )
    if not is_known:
        raise Unreadable(unknown)
    return lists[0]


def _flattened(item: _Object, wrapper: str) -> tuple[tuple[str, ...], list[Cell]]:
    """The keys and cells of an item, with an inner object's fields as "outer.inner"."""
    inner = dict(item).get(wrapper)
    keys, cells = [], []
    for key, value in inner if isinstance(inner, _Object) else item:
        if isinstance(value, _Object):
            outer, fields = key.strip()[:LONGEST_WORD], value[:SEARCHED_COLUMNS]
            keys += [f"{outer}.{field}" for field, _ in fields]
            cells += [_cell_of(part) for _, part in fields]
        keys.append(key)
        cells.append(_cell_of(value))
        if len(keys) >= SEARCHED_COLUMNS:
            break
    return tuple(keys), cells


def _cell_of(value: Any) -> Cell:
    return tuple(map(_text_of, value)) if isinstance(value, list) else _text_of(value)


def _text_of(value: Any) -> str | Nested:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).lower()
    return "" if value is None else _NESTED
