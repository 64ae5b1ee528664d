"""Parses a request. A large one goes in pieces, since the parser holds the interpreter lock."""

from typing import Any, TypeVar

from google.protobuf.message import DecodeError, Message

from titlebout_engine import Reason, Refusal

MessageT = TypeVar("MessageT", bound=Message)

# Protobuf's wire types.
VARINT, FIXED64, LENGTH_DELIMITED, FIXED32 = 0, 1, 2, 5
# At worst, some milliseconds of parsing.
PIECE_BYTES = 128 * 1024
_WIDTHS = {FIXED64: 8, FIXED32: 4}
_LONGEST_VARINT = 10


def parse(message_type: type[MessageT], encoded: bytes) -> MessageT:
    try:
        if len(encoded) <= PIECE_BYTES:
            return message_type.FromString(encoded)
        _merge(message := message_type(), memoryview(encoded))
        return message
    except (DecodeError, IndexError):
        text = f"the bytes are not a valid {message_type.DESCRIPTOR.full_name}"
        raise Refusal.of(Reason.MALFORMED_REQUEST, "", text) from None


def _merge(message: Any, encoded: memoryview) -> None:
    """Merging runs of whole fields, one after another, is the same as parsing them together."""
    merged = end = 0
    while end < len(encoded):
        start = end = _past_short_fields(encoded, end, merged + PIECE_BYTES)
        if start >= len(encoded):
            break
        tag, body = _varint(encoded, start)
        number, wire_type = divmod(tag, 8)
        if wire_type == LENGTH_DELIMITED:
            length, body = _varint(encoded, body)
            end = body + length
        elif wire_type == VARINT:
            _, end = _varint(encoded, body)
        else:  # What is not a plain field is left to the parser, with all that follows.
            end = body + _WIDTHS.get(wire_type, len(encoded))
        if wire_type == LENGTH_DELIMITED and body + PIECE_BYTES < end <= len(encoded):
            field = message.DESCRIPTOR.fields_by_number.get(min(number, 2**31 - 1))
            if field and field.message_type:
                message.MergeFromString(encoded[merged:start])
                part = getattr(message, field.name)
                _merge(part.add() if field.is_repeated else part, encoded[body:end])
                merged = end
        if end - merged >= PIECE_BYTES:
            message.MergeFromString(encoded[merged:end])
            merged = end
    message.MergeFromString(encoded[merged:])


def _past_short_fields(encoded: memoryview, place: int, stop: int) -> int:
    """Skips those whose tag and length have a byte each, of which there may be millions."""
    stop = min(stop, len(encoded) - 1)
    while place < stop and encoded[place] & 0x87 == LENGTH_DELIMITED and encoded[place + 1] < 0x80:
        place += 2 + encoded[place + 1]
    return place


def _varint(encoded: memoryview, start: int) -> tuple[int, int]:
    """Its value, and where it ends."""
    value = 0
    for place in range(_LONGEST_VARINT):
        value |= ((byte := encoded[start + place]) & 0x7F) << 7 * place
        if byte < 0x80:
            return value, start + place + 1
    raise DecodeError
