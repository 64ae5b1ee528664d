"""Just enough of the protobuf encoding to join messages that are already encoded."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

VARINT = 0
FIXED64 = 1
LENGTH_DELIMITED = 2
FIXED32 = 5


def varint(number: int) -> bytes:
    encoded = bytearray()
    while number > 0x7F:
        encoded.append(number & 0x7F | 0x80)
        number >>= 7
    encoded.append(number)
    return bytes(encoded)


def tag(field_number: int, wire_type: int) -> bytes:
    return varint(field_number << 3 | wire_type)


@lru_cache(maxsize=8192)
def header(field_number: int, length: int) -> bytes:
    """What precedes an encoded message of this length to make it a field of another."""
    return tag(field_number, LENGTH_DELIMITED) + varint(length)


def true_flag(field_number: int) -> bytes:
    return tag(field_number, VARINT) + varint(True)


def embed(field_number: int, encoded: bytes) -> bytes:
    return header(field_number, len(encoded)) + encoded


def field_at(descriptor: Any, path: str) -> Any:
    """The descriptor of the field at a dotted path."""
    name, _, rest = path.partition(".")
    field = descriptor.fields_by_name[name]
    return field_at(field.message_type, rest) if rest else field


def optional(message: Any, name: str) -> Any:
    return getattr(message, name) if message.HasField(name) else None


def bounded(values: Sequence[Any], most: int, read: Callable[[Any], Any] | None = None) -> Any:
    """A repeated field as a tuple. One that is too long is refused by its length, so only that."""
    head = values[: most + 1]
    if len(head) > most:
        return range(len(values))
    return tuple(head if read is None else map(read, head))


def fields_of(record: Any) -> Any:
    """An engine value as keyword arguments for the message that has the same field names."""
    if hasattr(record, "_fields"):
        return {
            name: fields_of(value) if isinstance(value, tuple) else value
            for name, value in zip(record._fields, record, strict=True)
        }
    return [fields_of(item) if isinstance(item, tuple) else item for item in record]
