"""The ASGI application: the RPCs, their description, the probes, and perhaps CORS and the demo."""

from collections.abc import Callable, Sequence

from titlebout_server.security.keys import Guard
from titlebout_server.telemetry.observer import REQUEST_ID
from titlebout_server.transports.http.asgi import (
    App,
    Receive,
    Scope,
    Send,
    acknowledge_lifespan,
    respond,
)
from titlebout_server.transports.http.connect import Rpcs
from titlebout_server.transports.http.guard import guarded
from titlebout_server.transports.http.openapi import openapi_app

_REPLY_HEADERS = (
    "connect-content-encoding",
    "grpc-encoding",
    "grpc-message",
    "grpc-status",
    "grpc-status-details-bin",
    REQUEST_ID,
    f"trailer-{REQUEST_ID}",
)


def make_app(
    rpcs: Rpcs,
    guard: Guard | None,
    is_ready: Callable[[], bool],
    origins: Sequence[str],
    demo: bool,
) -> App:
    description = guarded(openapi_app(rpcs.by_path, needs_key=guard is not None), guard)
    elsewhere = _demo() if demo else guarded(_not_found, guard)

    async def app(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await acknowledge_lifespan(receive, send)
        if scope["type"] != "http":
            return await send({"type": "websocket.close"})
        # A host that mounts us under a prefix gives that as the root.
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        if path in rpcs.by_path:
            return await rpcs(path, scope, receive, send)
        if path == "/healthz" or (path == "/readyz" and is_ready()):
            return await respond(send, 200, "ok")
        if path == "/readyz":
            return await respond(send, 503, "not ready")
        if path == "/openapi.json":
            return await description(scope, receive, send)
        return await elsewhere(scope, receive, send)

    if not origins:
        return app
    from starlette.middleware.cors import CORSMiddleware

    return CORSMiddleware(
        app,
        allow_origins=[origin.lower().rstrip("/") for origin in origins],
        allow_methods=["GET", "POST"],
        # A page may add headers of its own, as tracing libraries do.
        allow_headers=["*"],
        expose_headers=_REPLY_HEADERS,
    )


async def _not_found(scope: Scope, receive: Receive, send: Send) -> None:
    await respond(send, 404, "This server has no such RPC. A path is /titlebout.v1.SERVICE/METHOD.")


def _demo() -> App:
    from starlette.exceptions import HTTPException
    from starlette.staticfiles import StaticFiles

    files = StaticFiles(packages=[("titlebout_demo", "page")], html=True)

    async def demo(scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await files(scope, receive, send)
        except HTTPException:
            await _not_found(scope, receive, send)

    return demo
