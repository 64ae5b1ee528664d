"""Reads a request's body within its limits of size and time, and unpacks it."""

import asyncio
import struct
import zlib
from collections.abc import Mapping

from titlebout_engine import Reason, Refusal
from titlebout_engine.faults import past_limit, quoted
from titlebout_server.limits import enforce
from titlebout_server.transports.http.asgi import Receive

# What precedes the message in gRPC-Web and in a Connect stream: whether it is packed, and its size.
ENVELOPE = struct.Struct(">BI")

_ENCODING_HEADERS = (b"grpc-encoding", b"connect-content-encoding")
_GZIP_WINDOW = 31


class Disconnected(Exception):
    """The caller went away before its body was whole."""


async def read_message(
    receive: Receive, headers: Mapping[bytes, bytes], enveloped: bool, most: int, seconds: float
) -> bytes:
    """Raises `Refusal`."""
    declared = headers.get(b"content-length", b"")
    if declared.isdigit() and len(declared) < 20:
        _enforce(most, int(declared))
    try:
        async with asyncio.timeout(seconds):
            body = await _read(receive, most)
    except TimeoutError:
        what = "the time that the body took"
        raise past_limit("max_body_seconds", seconds, "", what) from None
    if not enveloped:
        return _unpacked(body, headers.get(b"content-encoding"), most)
    packed, size = ENVELOPE.unpack(body[: ENVELOPE.size].rjust(ENVELOPE.size, b"\xff"))
    encoding = next(filter(None, map(headers.get, _ENCODING_HEADERS)), b"identity")
    if size != len(body) - ENVELOPE.size or packed > (encoding != b"identity"):
        raise _malformed("the body must be one message, behind a flag byte and its 4-byte size")
    return _unpacked(body[ENVELOPE.size :], encoding if packed else None, most)


async def _read(receive: Receive, most: int) -> bytes:
    parts, size = [], 0
    while True:
        event = await receive()
        if event["type"] == "http.disconnect":
            raise Disconnected
        parts.append(event.get("body", b""))
        _enforce(most, size := size + len(parts[-1]))
        if not event.get("more_body"):
            return b"".join(parts)


def _unpacked(body: bytes, encoding: bytes | None, most: int) -> bytes:
    name = (encoding or b"identity").decode().lower()
    if name == "identity":
        return body
    if name != "gzip":
        raise _malformed(f"the encoding {quoted(name)} is unknown; use gzip or none")
    stream = zlib.decompressobj(_GZIP_WINDOW)
    try:
        message = stream.decompress(body, most + 1)
    except zlib.error as error:
        raise _malformed(f"the body is not gzip: {error}") from None
    _enforce(most, len(message))
    if not stream.eof or stream.unused_data:
        raise _malformed("the body must be one whole gzip stream")
    return message


def _enforce(most: int, size: int) -> None:
    enforce("max_body_bytes", most, size, "", "body bytes")


def _malformed(message: str) -> Refusal:
    return Refusal.of(Reason.MALFORMED_REQUEST, "", message)
