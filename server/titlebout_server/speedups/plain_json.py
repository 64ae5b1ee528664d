"""Reads a JSON request that has nothing odd in it, by giving its members to the message's class.

protobuf-py's native parser is slower once it is made strict: it takes a field twice, rounds
"1.00000000000000001", and crashes the process on deeply nested input.
"""

import json
from functools import cache
from typing import Any

from google.protobuf.message import Message

# Some milliseconds of parsing, for which the interpreter lock is held.
_MOST_BYTES = 64 * 1024
# An object comes as a tuple of its members, so that a repeated one shows.
_decode = json.JSONDecoder(object_pairs_hook=tuple).decode

# By a member's name: its field, the field or oneof that it fills, whether it is a list, and either
# its own members or the type that its value has.
_Members = dict[str, tuple[str, str, bool, Any]]


def to_binary(message_type: type[Message], body: bytes) -> bytes | None:
    """None leaves the body to the strict reader, which takes it or says why not."""
    if len(body) > _MOST_BYTES:
        return None
    try:
        fields = _value(_decode(body.decode()), _members(message_type.DESCRIPTOR))
        return message_type(**fields).SerializeToString()
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        return None


def _value(given: Any, kind: Any) -> Any:
    if type(given) is kind:
        return given
    if kind is int and type(given) is str and given.isascii() and given.isdigit():
        return int(given)
    if type(given) is not tuple or type(kind) is not dict:
        raise TypeError
    fields, filled = {}, set()
    for member, value in given:
        name, place, is_list, inner = kind[member]
        filled.add(place)
        if not is_list:
            fields[name] = value if type(value) is inner else _value(value, inner)
        elif type(value) is list:
            fields[name] = [_value(item, inner) for item in value]
    if not len(given) == len(filled) == len(fields):
        raise ValueError
    return fields


@cache
def _members(descriptor: Any) -> _Members:
    return {
        name: (field.name, (field.containing_oneof or field).name, field.is_repeated, _kind(field))
        for field in descriptor.fields
        for name in (field.name, field.json_name)
    }


def _kind(field: Any) -> Any:
    if field.message_type:
        return _members(field.message_type)
    named = {field.TYPE_STRING: str, field.TYPE_ENUM: str, field.TYPE_BYTES: bytes}
    return bool if field.type == field.TYPE_BOOL else named.get(field.type, int)
