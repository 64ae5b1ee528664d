"""Runs uvicorn on the server's own event loop."""

import asyncio
import logging
import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import uvicorn

from titlebout_server.limits import SECONDS_TO_READ_A_REFUSAL
from titlebout_server.security.tls import Tls
from titlebout_server.settings import Settings
from titlebout_server.telemetry.logs import Log
from titlebout_server.transports.http.asgi import App, Receive, Scope, Send
from titlebout_server.transports.http.connections import Connection
from titlebout_server.transports.ports import listen

_HEADER_SECONDS = 10


class Listener(uvicorn.Server):
    def __init__(
        self,
        app: App,
        settings: Settings,
        port: int,
        tls: Tls | None,
        log: Log,
        shared: bool = False,
    ) -> None:
        """Binds at once. Raises `OSError`."""
        unread_seconds = settings.limits.max_stall_seconds + SECONDS_TO_READ_A_REFUSAL
        self._sockets = listen(settings.host, port, shared, unread_seconds)
        self.port: int = self._sockets[0].getsockname()[1]
        # Calls have our own log lines, and uvicorn's would not be JSON.
        logging.getLogger("uvicorn.error").disabled = True

        async def logged(scope: Scope, receive: Receive, send: Send) -> None:
            try:
                await app(scope, receive, send)
            except Exception:
                log.error("http failed", exc_info=True)
                raise

        request_seconds = _HEADER_SECONDS + settings.limits.max_body_seconds
        connection: Any = partial(Connection, request_seconds, settings.limits.max_connections)
        # uvicorn asks for whole seconds, but takes any.
        keep_alive_seconds: Any = settings.keep_alive_seconds
        config = uvicorn.Config(
            logged,
            interface="asgi3",
            http=connection,
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=keep_alive_seconds,
            timeout_graceful_shutdown=math.ceil(settings.grace_seconds),
            ssl_context_factory=(lambda *_: tls.context()) if tls else None,
        )
        # At once, so that a fault is a failed start.
        config.load()
        super().__init__(config)

    def start(self) -> None:
        self._serving = asyncio.create_task(self.serve(self._sockets))

    async def stop(self) -> None:
        self.should_exit = True
        await self._serving

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Our own handlers stop both transports, and uvicorn has no option to leave them be."""
        yield
