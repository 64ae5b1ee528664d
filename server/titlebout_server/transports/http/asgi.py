"""The little of ASGI that is needed here."""

from collections.abc import Awaitable, Callable, Iterable, MutableMapping
from typing import Any

Scope = MutableMapping[str, Any]
Event = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Event]]
Send = Callable[[Event], Awaitable[None]]
App = Callable[[Scope, Receive, Send], Awaitable[None]]

# Our own listener sets this in a scope once the whole request has come.
HAS_ARRIVED = "titlebout.has_arrived"


async def respond(
    send: Send, status: int, text: str, headers: Iterable[tuple[bytes, bytes]] = ()
) -> None:
    plain = (b"content-type", b"text/plain; charset=utf-8")
    await send({"type": "http.response.start", "status": status, "headers": [plain, *headers]})
    await send({"type": "http.response.body", "body": f"{text}\n".encode()})


async def acknowledge_lifespan(receive: Receive, send: Send) -> None:
    for _ in ("startup", "shutdown"):
        await send({"type": f"{(await receive())['type']}.complete"})
