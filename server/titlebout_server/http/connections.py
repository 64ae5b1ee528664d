"""Bounds what a connection may do before the application sees it, which uvicorn does not."""

import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from titlebout_engine.faults import past_limit

MAX_HEADER_BYTES = 65_536
_TOO_LARGE = past_limit("max_header_bytes", MAX_HEADER_BYTES, "", "the size of the headers")
# A read may also hold much that is not a header, so an unfinished one is measured roughly.
_MOST_UNFINISHED_BYTES = 16 * MAX_HEADER_BYTES


class Connection(HttpToolsProtocol):
    def __init__(self, request_seconds: float, **given: Any) -> None:
        super().__init__(**given)
        self._request_seconds = request_seconds
        self._complaint = ""
        self._bytes_since_body = 0
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._start_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._start_timer()
        self._bytes_since_body += len(data)
        super().data_received(data)
        if self._bytes_since_body > _MOST_UNFINISHED_BYTES and not self.transport.is_closing():
            self.send_400_response(str(_TOO_LARGE))

    def on_headers_complete(self) -> None:
        size = len(self.url) + sum(len(name) + len(value) for name, value in self.headers)
        if size > MAX_HEADER_BYTES:
            self._complaint = str(_TOO_LARGE)
            raise ValueError(self._complaint)
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._bytes_since_body = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._bytes_since_body = 0
        self._stop_timer()
        super().on_message_complete()

    def send_400_response(self, msg: str) -> None:
        super().send_400_response(self._complaint or msg)

    def _start_timer(self) -> None:
        if not self._timer:
            self._timer = self.loop.call_later(self._request_seconds, self.transport.abort)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
