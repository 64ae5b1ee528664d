"""Holds a call's bodies to the limits of size, time and room, as connectrpc reads and writes."""

import asyncio

from titlebout_server.handlers.registry import RpcMethod
from titlebout_server.limits import body_too_slow, enforce
from titlebout_server.scheduling.lanes import Lane
from titlebout_server.scheduling.transfers import UNADMITTED_BYTES, Hold
from titlebout_server.transports.http.asgi import Event, Receive, Send

# The most that gzip can make of one byte.
_GZIP_RATIO = 1_032


def limited(
    receive: Receive,
    length: bytes,
    method: RpcMethod,
    seconds: float,
    hold: Hold,
    is_compressed: bool,
) -> Receive:
    """The same `receive`, which waits for room, and raises `Refusal` at a limit."""
    most = method.max_body_bytes
    expected = int(length) if length.isdigit() and len(length) < 20 else most
    ratio = _GZIP_RATIO if is_compressed else 1
    deadline: float | None = None
    size, is_first, tail = 0, True, b""

    async def within_limits() -> Event:
        nonlocal deadline, size, is_first, tail
        if is_first:
            is_first = False
            enforce_body_size(most, expected)
            if expected * ratio > UNADMITTED_BYTES:
                await hold.reserve(min(expected * ratio, most))
            deadline = asyncio.get_running_loop().time() + seconds
        try:
            async with asyncio.timeout_at(deadline):
                event = await receive()
        except TimeoutError:
            raise body_too_slow(seconds) from None
        body = event.get("body", b"")
        enforce_body_size(most, size := size + len(body))
        tail = (tail + body[-4:])[-4:]
        if deadline and not event.get("more_body"):
            deadline = None  # Further reads only wait for the caller to go away.
            if hold.size and method.needs.lane > Lane.CHECKS:
                # Gzip ends with the size of its content.
                content = min(int.from_bytes(tail, "little"), size * ratio, most)
                await hold.keep(max(size, content))
        return event

    return within_limits


def counted(send: Send, hold: Hold) -> Send:
    """The same `send`, which counts a large body until the caller has taken it."""

    async def until_taken(event: Event) -> None:
        if len(body := event.get("body", b"")) <= UNADMITTED_BYTES:
            return await send(event)
        hold.count_reply(len(body))
        # A server waits for its buffer to drain only before it writes more.
        # A stream's frame stays whole, since a deadline may end the stream between the two.
        end = len(body) if event.get("more_body") else -1
        await send({**event, "body": body[:end], "more_body": True})
        await send({**event, "body": body[end:]})
        return hold.count_reply(0)

    return until_taken


def enforce_body_size(most: int, size: int) -> None:
    enforce("max_body_bytes", most, size, "", "body bytes")
