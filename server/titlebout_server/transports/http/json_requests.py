"""Reads JSON requests strictly, since a misspelt `seed` would otherwise give a random result.

A plain request takes a quicker way. Google's parser reads the rest, and so gives every refusal.
"""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterator
from decimal import Decimal
from difflib import get_close_matches
from functools import cache
from itertools import islice
from typing import Any

from google.protobuf import json_format
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass

from titlebout_engine import Fault, Reason, Refusal
from titlebout_engine.faults import quoted
from titlebout_server.limits import enforce
from titlebout_server.speedups import plain_json

_Test = Callable[[Any, Any], bool]

MAX_JSON_VALUES = 1_000_000

_DIGITS = re.compile(r"-?[0-9]+")
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]{1,9})?")
_FAULTS_SOUGHT = 200
_KEY_CHARACTERS = 40
_FIRST_INEXACT = 2**53
# The parser lets some of Python's own errors through.
_PARSE_ERRORS = (json_format.ParseError, ValueError, TypeError, OverflowError, SystemError)


def to_binary(message_type: type[Message], body: bytes) -> bytes:
    """Raises `Refusal`. An empty body is an empty message."""
    binary = plain_json.to_binary(message_type, body)
    return read_strictly(message_type, body) if binary is None else binary


def read_strictly(message_type: type[Message], body: bytes) -> bytes:
    # Each value takes microseconds to read, and other limits apply only after that.
    values = sum(map(body.count, b",{"))
    enforce("max_json_values", MAX_JSON_VALUES, values, "", "commas and objects")
    try:
        document = json.loads(
            body or b"{}", object_pairs_hook=_without_repeats, parse_float=_unrounded
        )
    except (ValueError, RecursionError) as error:
        raise _malformed(f"the JSON cannot be read: {error}") from None
    if not isinstance(document, dict):
        raise _malformed("the body must be a JSON object")
    # The parser is lax about types, and stops at the first fault without naming its path.
    descriptor = message_type.DESCRIPTOR
    failure = next(_faults(descriptor, document, "", _is_well_typed), None)
    if failure is None:
        try:
            return json_format.ParseDict(document, message_type()).SerializeToString()
        except _PARSE_ERRORS as error:
            failure = _malformed(str(error)).faults[0]
    found = islice(_faults(descriptor, document, "", _parses), _FAULTS_SOUGHT)
    raise Refusal(list(found) or [failure])


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(repeated, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise ValueError(f"{quoted(repeated)} is given twice")
    return fields


def _unrounded(text: str) -> float:
    if abs(number := float(text)) >= _FIRST_INEXACT:
        raise ValueError(f"{quoted(text)} may have been rounded; send a seed as a string of digits")
    return number


def _malformed(message: str) -> Refusal:
    return Refusal.of(Reason.MALFORMED_REQUEST, "", _encodable(" ".join(message.split())[:300]))


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


def _faults(descriptor: Any, document: Any, path: str, fits: _Test) -> Iterator[Fault]:
    if not isinstance(document, dict):
        yield Fault(Reason.MALFORMED_REQUEST, path, f"is {_shown(document)}; must be an object")
        return
    fields = _fields_by_key(descriptor)
    for key, value in document.items():
        field = fields.get(key)
        name = field.name if field else _encodable(key[:_KEY_CHARACTERS])
        where = f"{path}.{name}" if path else name
        if field is None:
            yield Fault(Reason.UNKNOWN_FIELD, where, _unknown(descriptor, name))
        elif key != name and name in document:
            yield Fault(Reason.MALFORMED_REQUEST, where, f"is also given as {key}")
        elif value is None:
            continue
        elif not field.is_repeated:
            yield from _value_faults(field, value, where, fits)
        elif isinstance(value, list):
            for index, item in enumerate(value):
                yield from _value_faults(field, item, f"{where}[{index}]", fits)
        else:
            yield Fault(Reason.MALFORMED_REQUEST, where, f"is {_shown(value)}; must be a list")


@cache
def _fields_by_key(descriptor: Any) -> dict[str, Any]:
    return {key: field for field in descriptor.fields for key in (field.name, field.json_name)}


def _unknown(descriptor: Any, name: str) -> str:
    known = [field.json_name for field in descriptor.fields]
    near = get_close_matches(name, known, 1)
    return f"is not a field of {descriptor.name}" + (f"; did you mean {near[0]}?" if near else "")


def _value_faults(field: Any, value: Any, path: str, fits: _Test) -> Iterator[Fault]:
    if field.message_type:
        yield from _faults(field.message_type, value, path, fits)
    elif fits(field, value):
        return
    elif field.enum_type:
        names = ", ".join(each.name for each in field.enum_type.values[1:])
        yield Fault(Reason.UNKNOWN_VALUE, path, f"is {_shown(value)}; must be one of {names}")
    else:
        message = f"is {_shown(value)}; must be {_expected(field, value)}"
        yield Fault(Reason.MALFORMED_REQUEST, path, message)


def _is_well_typed(field: Any, value: Any) -> bool:
    if field.type == field.TYPE_BOOL:
        return isinstance(value, bool)
    if field.type in (field.TYPE_STRING, field.TYPE_BYTES):
        return isinstance(value, str)
    if field.type == field.TYPE_DOUBLE:
        return type(value) in (int, float) or bool(type(value) is str and _NUMBER.fullmatch(value))
    if not isinstance(value, str):
        is_whole = type(value) is int or (type(value) is float and value.is_integer())
    elif field.enum_type and value in field.enum_type.values_by_name:
        return True
    else:
        is_whole = bool(_DIGITS.fullmatch(value) or _is_exactly_whole(value))
    # The parser would keep only the low 32 bits of an enum's number.
    return is_whole and (not field.enum_type or -(2**31) <= Decimal(value) < 2**31)


def _is_exactly_whole(text: str) -> bool:
    """The parser reads "1e2" or "100.0" through a float, which must not round it."""
    if not _NUMBER.fullmatch(text):
        return False
    number = float(text)
    return number.is_integer() and Decimal(text) == int(number)


def _parses(field: Any, value: Any) -> bool:
    if not _is_well_typed(field, value):
        return False
    alone = {field.name: [value] if field.is_repeated else value}
    try:
        json_format.ParseDict(alone, GetMessageClass(field.containing_type)())
    except _PARSE_ERRORS:
        return False
    return True


def _expected(field: Any, value: Any) -> str:
    """How a number travels is told only if that may be what is wrong."""
    as_text = "" if isinstance(value, str) else ", in a string"
    size = " that fits 32 bits" if _is_well_typed(field, value) else ""
    return {
        field.TYPE_BOOL: "true or false",
        field.TYPE_BYTES: "base64 in a string",
        field.TYPE_DOUBLE: "a number",
        field.TYPE_STRING: "a string",
        field.TYPE_UINT64: f"a whole number from 0 to 2^64 - 1{as_text}",
    }.get(field.type, f"a whole number{size}")


def _shown(value: Any) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "a list"
    return quoted(value) if isinstance(value, str) else json.dumps(value)[:_KEY_CHARACTERS]
