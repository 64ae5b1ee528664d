"""Answers an ordinary Connect call of a small RPC, in less time than connectrpc's layers take.

connectrpc still gets every other call, and writes every error.
"""

import asyncio
import re
from collections.abc import Iterator

from titlebout_engine import Refusal
from titlebout_server.handlers.registry import RpcMethod
from titlebout_server.speedups import json_replies
from titlebout_server.telemetry.observer import Failed, Observer
from titlebout_server.transports.http import json_requests
from titlebout_server.transports.http.asgi import HAS_ARRIVED, Event, Receive, Scope, Send
from titlebout_server.transports.http.compression import GZIP

JSON, PROTO = b"application/json", b"application/proto"
# The most that is read on the event loop.
INLINE_JSON_BYTES = 8 * 1024
# A body that takes longer is left to the path that keeps deadlines and limits of time.
_BODY_SECONDS = 0.02
_NONE_OR_AMPLE_MILLISECONDS = re.compile(rb"([1-9][0-9]{2,9})?")


async def answer(
    method: RpcMethod,
    observer: Observer,
    headers: dict[bytes, bytes],
    scope: Scope,
    receive: Receive,
    send: Send,
) -> Receive | None:
    """Unless it has answered, gives the `receive` with which connectrpc must go on."""

    def as_text() -> Iterator[tuple[str, str]]:
        return ((name.decode("latin-1"), value.decode()) for name, value in headers.items())

    content_type = headers.get(b"content-type")
    if not (
        scope["method"] == "POST"
        and content_type in (JSON, PROTO)
        and b"content-encoding" not in headers
        and headers.get(b"connect-protocol-version", b"1") == b"1"
        and _NONE_OR_AMPLE_MILLISECONDS.fullmatch(headers.get(b"connect-timeout-ms", b""))
        and len(length := headers.get(b"content-length", b"")) < 10
        and length.isdigit()
        and int(length) <= min(INLINE_JSON_BYTES, method.max_body_bytes)
    ):
        return receive
    try:
        if observer.keys:
            observer.keys.check(as_text())
        # A timer would take a tenth of the call's time.
        event = await (receive() if HAS_ARRIVED in scope else _promptly(receive))
    except (Refusal, TimeoutError):
        return receive
    if event.get("more_body") or len(body := event.get("body", b"")) != int(length) or not body:
        return _beginning_with(event, receive)
    began = observer.begin()
    try:
        if content_type == JSON:
            reply = method.answer(json_requests.to_binary(method.request_type, body))
            reply = json_replies.from_binary(method.response_type, reply)
        else:
            reply = method.answer(body)
    except Exception as error:
        return _beginning_with(observer.failed(began, as_text, error), receive)
    observer.succeeded(began, as_text)
    if (encoding := _encoding(headers.get(b"accept-encoding", b""))) == b"gzip":
        reply = GZIP.compress(reply)
    described = [
        (b"content-type", content_type),
        (b"content-encoding", encoding),
        (b"vary", b"Accept-Encoding"),
        (b"content-length", b"%d" % len(reply)),
    ]
    await send({"type": "http.response.start", "status": 200, "headers": described})
    await send({"type": "http.response.body", "body": reply})
    return None


async def _promptly(receive: Receive) -> Event:
    async with asyncio.timeout(_BODY_SECONDS):
        return await receive()


def _encoding(accepted: bytes) -> bytes:
    for name in map(bytes.strip, accepted.split(b",")):
        if name in (b"gzip", b"identity"):
            return name
    return b"identity"


def _beginning_with(first: Event | Failed, receive: Receive) -> Receive:
    unread = [first]

    async def again() -> Event:
        event = unread.pop() if unread else await receive()
        if isinstance(event, Failed):
            raise event
        return event

    return again
