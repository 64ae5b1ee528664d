"""Reading and writing the fields of any message."""

from collections.abc import Callable, Sequence
from typing import Any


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
