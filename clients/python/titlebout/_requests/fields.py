"""Puts plain Python values into protobuf fields, and names the field when one does not fit."""

import reprlib
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, TypeVar

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

from titlebout._errors import TitleBoutError

M = TypeVar("M", bound=Message)

_EXPECTED = {
    FieldDescriptor.CPPTYPE_BOOL: "True or False",
    FieldDescriptor.CPPTYPE_DOUBLE: "a number",
    FieldDescriptor.CPPTYPE_ENUM: "a word or an enum value",
    FieldDescriptor.CPPTYPE_INT32: "a whole number that fits 32 bits",
    FieldDescriptor.CPPTYPE_STRING: "valid Unicode text",
    FieldDescriptor.CPPTYPE_UINT64: "a whole number from 0 to 2^64 - 1",
}


@cache
def enum_words(enum: Any) -> dict[str, int]:
    """An enum's values by their words: "very_lenient" for REFEREE_TYPE_VERY_LENIENT."""
    prefix = _prefix(enum)
    return {v.name.lower().removeprefix(prefix): v.number for v in enum.values if v.number}


def _prefix(enum: Any) -> str:
    return str(enum.values[0].name.lower().removesuffix("unspecified"))


def misfit(where: str, expected: str, value: object) -> TitleBoutError:
    """The error for a value of the wrong type or size."""
    too_big = isinstance(value, int) and value.bit_length() > 128
    shown = "a huge number" if too_big else " ".join(reprlib.repr(value).split())
    return TitleBoutError._at(where, f"must be {expected}, not {shown}", "INVALID_VALUE")


def listed(values: Any) -> list[Any]:
    """The items of a collection, or a lone value as a list of one."""
    if isinstance(values, Iterable) and not isinstance(values, str | Mapping):
        return list(values)
    return [values]


def filled(message: M, where: str = "", /, **values: object) -> M:
    """The message, with these fields set. None leaves a field out."""
    for name, value in values.items():
        put(message, name, value, where)
    return message


def put(message: Message, path: str, value: object, where: str) -> None:
    """Sets the field at a dotted path. `where` is the message's own path, for errors.

    A whole message goes to the field of its type along the path, so that "referee.type" takes
    either a type or a Referee.
    """
    if value is None:
        return
    name, _, rest = path.partition(".")
    where = f"{where}.{name}".lstrip(".")
    field, target = message.DESCRIPTOR.fields_by_name[name], getattr(message, name)
    if field.is_repeated:
        del target[:]
        for index, item in enumerate(listed(value)):
            if field.message_type:
                _fill(target.add(), item, f"{where}[{index}]")
            else:
                _store(target.append, field, item, f"{where}[{index}]")
    elif rest and not isinstance(value, type(target)):
        put(target, rest, value, where)
    elif field.message_type:
        _fill(target, value, where)
    else:
        _store(lambda plain: setattr(message, name, plain), field, value, where)


def _fill(message: Message, value: object, where: str) -> None:
    if isinstance(value, type(message)):
        message.CopyFrom(value)
    elif isinstance(value, tuple | list) and len(value) == len(message.DESCRIPTOR.fields):
        fields: Any = message.DESCRIPTOR.fields
        for field, item in zip(fields, value, strict=True):
            put(message, field.name, item, where)
    elif isinstance(value, Mapping):
        message.SetInParent()
        known = message.DESCRIPTOR.fields_by_name
        for name, item in value.items():
            if not isinstance(name, str) or name not in known:
                text = f"is not one of {', '.join(known)}"
                raise TitleBoutError._at(f"{where}.{name}", text, "UNKNOWN_FIELD")
            put(message, name, item, where)
    else:
        raise misfit(where, f"a {message.DESCRIPTOR.name} or a dict of its fields", value)


def _store(setter: Any, field: Any, value: object, where: str) -> None:
    if field.enum_type and isinstance(value, str):
        value = _enum_number(field.enum_type, value, where)
    try:
        setter(value)
    except (TypeError, ValueError, OverflowError):
        raise misfit(where, _EXPECTED[field.cpp_type], value) from None


def _enum_number(enum: Any, text: str, where: str) -> int:
    words = enum_words(enum)
    word = "_".join(text.lower().replace("-", " ").split()).removeprefix(_prefix(enum))
    if word not in words:
        message = f"must be one of {', '.join(words)}, not {reprlib.repr(text)}"
        raise TitleBoutError._at(where, message, "UNKNOWN_VALUE")
    return words[word]
