"""The API's values in words, and any text made safe for a terminal."""

from collections.abc import Iterator
from typing import Any

from google.protobuf.message import Message

from titlebout.toolkit import enum_words
from titlebout.v1.bout_service_pb2 import Share
from titlebout.v1.charts_pb2 import Band, Erratum
from titlebout.v1.ring_pb2 import Style, Tactic

SIDES = ("red", "blue")


def enum_word(enum: Any, number: int) -> str:
    return next((word for word, known in enum_words(enum).items() if known == number), str(number))


def tactic_word(tactic: int) -> str:
    return enum_word(Tactic.DESCRIPTOR, tactic).replace("_", "-")


def style_word(style: int) -> str:
    return enum_word(Style.DESCRIPTOR, style)


def band_text(band: Band) -> str:
    if not band.HasField("high"):
        return f"{band.low}+"
    return str(band.low) if band.low == band.high else f"{band.low}-{band.high}"


def erratum_kind(erratum: Erratum) -> str:
    return enum_word(Erratum.DESCRIPTOR.fields_by_name["kind"].enum_type, erratum.kind)


def erratum_text(erratum: Erratum) -> str:
    printed, used = erratum.printed.rstrip("."), erratum.used.rstrip(".")
    return f"Printed: {printed}. Used: {used}. {erratum.why}"


def field_texts(message: Message, with_defaults: bool = True) -> Iterator[tuple[str, str]]:
    """Each field's name and value, with nested messages flattened."""
    fields: Any = message.DESCRIPTOR.fields
    for field in fields:
        value = getattr(message, field.name)
        if field.message_type:
            nested = field_texts(value, with_defaults=False)
            yield from ((f"{field.name}.{name}", text) for name, text in nested)
        elif field.enum_type:
            if value:
                yield field.name, enum_word(field.enum_type, value)
        elif value or with_defaults:
            yield field.name, ("no", "yes")[value] if isinstance(value, bool) else str(value)


def percent(share: Share) -> str:
    return f"{share.fraction:7.2%}" if share.count else f"{'-':>7}"


def interval(share: Share) -> str:
    return f"{share.low:.2%} to {share.high:.2%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def printable(text: str) -> str:
    """The text with its control characters spelt out, so that none can act as an escape."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def dashed(name: str) -> str:
    return name.replace("_", "-")
