"""Holds a request's body to its limits of size and time, as connectrpc reads it."""

import asyncio

from titlebout_engine.faults import past_limit
from titlebout_server.limits import enforce
from titlebout_server.transports.http.asgi import Event, Receive


def limited(receive: Receive, content_length: bytes, most: int, seconds: float) -> Receive:
    """The same `receive`, which raises `Refusal` at a limit."""
    declared = int(content_length) if content_length.isdigit() and len(content_length) < 20 else 0
    deadline: float | None = asyncio.get_running_loop().time() + seconds
    size = 0

    async def within_limits() -> Event:
        nonlocal deadline, size
        enforce_body_size(most, declared)
        try:
            async with asyncio.timeout_at(deadline):
                event = await receive()
        except TimeoutError:
            what = "the time that the body took"
            raise past_limit("max_body_seconds", seconds, "", what) from None
        enforce_body_size(most, size := size + len(event.get("body", b"")))
        if not event.get("more_body"):
            deadline = None  # Further reads only wait for the caller to go away.
        return event

    return within_limits


def enforce_body_size(most: int, size: int) -> None:
    enforce("max_body_bytes", most, size, "", "body bytes")
