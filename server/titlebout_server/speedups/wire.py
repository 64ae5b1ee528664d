"""Just enough of the protobuf encoding to join messages that are already encoded."""

from functools import lru_cache

from titlebout_server.codec.parsing import LENGTH_DELIMITED, VARINT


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
