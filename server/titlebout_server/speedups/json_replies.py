"""Writes replies as JSON, with their defaults. protobuf-py does so several times faster.

A large reply goes piece by piece, since the writer holds the interpreter lock.
"""

import math
import threading
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from google.protobuf import descriptor_pb2
from google.protobuf.message import Message
from protobuf import wkt

# About half a millisecond of writing.
_PIECE_BYTES = 8 * 1024
# protobuf-py makes a class when it is first asked for, and shows it before it is finished.
_making_a_class = threading.Lock()


def from_binary(message_type: type[Message], reply: bytes) -> bytes:
    message = _protobuf_py_type(message_type.DESCRIPTOR).from_binary(reply)
    text: str = message.to_json(always_emit_implicit=True)
    return text.encode()


def from_binary_in_pieces(message_type: type[Message], reply: bytes) -> bytes:
    """The same JSON as `from_binary` gives, but for the order of an object's members."""
    if len(reply) <= _PIECE_BYTES:
        return from_binary(message_type, reply)
    return b"".join(_pieces(message_type.FromString(reply), len(reply)))


def _pieces(message: Message, size: int) -> Iterator[bytes]:
    if size <= _PIECE_BYTES:
        yield _whole(message)
        return
    fields = message.ListFields()
    plain = {field.name: value for field, value in fields if not _holds_messages(field)}
    # What is left to write. It has an empty array for each list of messages.
    rest = _whole(type(message)(**plain))[:-1]
    lists = {_opening(f): (f, v) for f, v in fields if _holds_messages(f) and f.is_repeated}
    separator = b"" if rest == b"{" else b","
    for opening in sorted(lists, key=rest.index):
        head, _, rest = rest.partition(opening)
        yield head + opening
        yield from _items(type(message), *lists[opening], size)
    yield rest
    for field, value in fields:
        if _holds_messages(field) and not field.is_repeated:
            yield b'%s"%s":' % (separator, field.json_name.encode())
            yield from _pieces(value, value.ByteSize())
            separator = b","
    yield b"}"


def _items(owner: Any, field: Any, items: Sequence[Message], size: int) -> Iterator[bytes]:
    """Small items are written several at a time, in an owner that holds nothing else."""
    at_once = math.ceil(len(items) * _PIECE_BYTES / size)
    before, after = _around(owner, field)
    for first in range(0, len(items), at_once):
        yield b"," if first else b""
        if at_once == 1:
            yield from _pieces(items[first], items[first].ByteSize())
        else:
            yield _whole(owner(**{field.name: items[first : first + at_once]}))[before:-after]


@cache
def _around(owner: Any, field: Any) -> tuple[int, int]:
    head, opening, tail = _whole(owner()).partition(_opening(field))
    return len(head + opening), len(tail)


def _holds_messages(field: Any) -> bool:
    return field.message_type is not None and not field.message_type.GetOptions().map_entry


def _opening(field: Any) -> bytes:
    return b'"%s":[' % field.json_name.encode()


def _whole(message: Message) -> bytes:
    return from_binary(type(message), message.SerializeToString())


@cache
def _protobuf_py_type(descriptor: Any) -> Any:
    with _making_a_class:
        return _registry(descriptor.file).message(descriptor.full_name).type


@cache
def _registry(file: Any) -> Any:
    files = descriptor_pb2.FileDescriptorSet()
    for each in dict.fromkeys(_with_imports(file)):
        described = files.file.add()
        each.CopyToProto(described)
        for message in described.message_type:
            _add_json_names(message, each.message_types_by_name[message.name])
    return wkt.FileDescriptorSet.from_binary(files.SerializeToString()).to_registry()


def _with_imports(file: Any) -> list[Any]:
    return [*(each for direct in file.dependencies for each in _with_imports(direct)), file]


def _add_json_names(described: descriptor_pb2.DescriptorProto, descriptor: Any) -> None:
    """Python's stubs leave them out, and protobuf-py does not work them out."""
    for field in described.field:
        field.json_name = descriptor.fields_by_name[field.name].json_name
    for nested in described.nested_type:
        _add_json_names(nested, descriptor.nested_types_by_name[nested.name])
