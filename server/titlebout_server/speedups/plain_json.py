"""Reads a JSON request with protobuf-py's native parser, if that is sure to read it strictly.

The parser takes a field twice, rounds "1.00000000000000001", and crashes the process on deeply
nested input. So it is given only documents that have none of these.
"""

import json
from functools import cache
from typing import Any

from google.protobuf.message import Message

from titlebout_server.speedups.json_replies import protobuf_py_type

# Some milliseconds of parsing, for which the interpreter lock is held.
_MOST_BYTES = 64 * 1024
# An object comes as a tuple of its members, so that a repeated one shows.
_decode = json.JSONDecoder(object_pairs_hook=tuple).decode

# By a member's name: what it may set only once, its message's members, and whether it takes text.
_Members = dict[str, tuple[str, Any, bool]]


def to_binary(message_type: type[Message], body: bytes) -> bytes | None:
    """None leaves the body to the strict reader, which takes it or says why not."""
    descriptor = message_type.DESCRIPTOR
    try:
        if len(body) <= _MOST_BYTES and _is_plain(_decode(body.decode()), _members(descriptor)):
            binary: bytes = protobuf_py_type(descriptor).from_json(body).to_binary()
            return binary
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        pass
    return None


def _is_plain(document: Any, members: _Members) -> bool:
    if type(document) is not tuple:
        return False
    taken = set()
    for name, given in document:
        once, inner, takes_text = members[name]
        taken.add(once)
        for value in given if type(given) is list else (given,):
            if inner is not None:
                if not _is_plain(value, inner):
                    return False
            elif type(value) is str:
                if not (takes_text or (value.isascii() and value.isdigit())):
                    return False
            elif not isinstance(value, int):
                return False
    return len(taken) == len(document)


@cache
def _members(descriptor: Any) -> _Members:
    return {
        name: (
            (field.containing_oneof or field).name,
            _members(field.message_type) if field.message_type else None,
            field.type in (field.TYPE_STRING, field.TYPE_ENUM),
        )
        for field in descriptor.fields
        # The parsers differ on faulty base64.
        if field.type != field.TYPE_BYTES
        for name in (field.name, field.json_name)
    }
