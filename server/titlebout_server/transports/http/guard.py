"""Asks for a credential before anything that is not an RPC."""

from titlebout_engine import Refusal
from titlebout_server.security.keys import Guard
from titlebout_server.transports.http.asgi import App, Receive, Scope, Send, respond

CHALLENGE = ("www-authenticate", "Bearer")


def guarded(app: App, check: Guard | None) -> App:
    if check is None:
        return app

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await check((k.decode("latin-1"), v.decode("latin-1")) for k, v in scope["headers"])
        except Refusal as refusal:
            name, value = CHALLENGE
            return await respond(send, 401, str(refusal), [(name.encode(), value.encode())])
        return await app(scope, receive, send)

    return guard
