"""Bounds what a connection may do before the application sees it.

uvicorn has no options for this. It puts no time limit on a request, and `limit_concurrency` keeps
any number of silent connections. Only its h11 parser bounds headers, and that one is slower.
"""

import asyncio
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from titlebout_engine.faults import past_limit
from titlebout_server.transports.http.asgi import HAS_ARRIVED

MAX_HEADER_BYTES = 65_536
_TOO_LARGE = str(past_limit("max_header_bytes", MAX_HEADER_BYTES, "", "the size of the headers"))
# A read may also hold much that is not a header, so an unfinished one is measured roughly.
_MOST_UNFINISHED_BYTES = 16 * MAX_HEADER_BYTES
_TOO_MANY = b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"


class _StopParsing(Exception):
    """The only way to stop the parser from one of its callbacks."""


class Connection(HttpToolsProtocol):
    """Takes one request at a time, and stays with HTTP/1.1."""

    def __init__(self, request_seconds: float, max_connections: int, **given: Any) -> None:
        super().__init__(**given)
        self._request_seconds, self._max_connections = request_seconds, max_connections
        self._complaint = "This is not a valid HTTP/1.1 request."
        self._bytes_since_body = 0
        self._head_to_read_again = b""
        self._ignores_the_rest = False
        self._timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) <= self._max_connections:
            self._start_timer()
        else:
            # At once, or a burst of refused connections would count against the next.
            self.connections.discard(self)
            self._ignores_the_rest = True
            transport.write(_TOO_MANY)
            transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self._ignores_the_rest:
            return
        self._unset_keepalive_if_required()
        self._bytes_since_body += len(data)
        self._parse(data)
        if self._bytes_since_body > _MOST_UNFINISHED_BYTES and not self.transport.is_closing():
            self.send_400_response(_TOO_LARGE)
        if self._is_answering():
            self._stop_timer()
        else:
            self._start_timer()

    def _parse(self, data: bytes) -> None:
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            head, self._head_to_read_again = self._head_to_read_again, b""
            if head:
                self.parser = httptools.HttpRequestParser(self)
                self._parse(head + data[upgrade.args[0] :])
        except httptools.HttpParserError:
            if self._is_answering():
                # The sender of a pipelined request must repeat it on another connection.
                self.cycle.keep_alive, self._ignores_the_rest = False, True
            else:
                self.send_400_response(self._complaint)

    def on_message_begin(self) -> None:
        if self._is_answering():
            raise _StopParsing  # uvicorn would queue pipelined requests without bound.
        self._stop_timer()
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        size = len(self.url) + sum(len(name) + len(value) for name, value in self.headers)
        if size > MAX_HEADER_BYTES:
            self._complaint = _TOO_LARGE
            raise _StopParsing
        if self.parser.should_upgrade() and b"upgrade" in dict(self.headers):
            # The parser skips the body of a request that offers HTTP/2, as curl's and Java's may.
            self._head_to_read_again = self._head_without_upgrade()
        else:
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._bytes_since_body = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._bytes_since_body = 0
        if not self._head_to_read_again:
            self.scope[HAS_ARRIVED] = True  # type: ignore[literal-required]
            super().on_message_complete()

    def _head_without_upgrade(self) -> bytes:
        version = self.parser.get_http_version().encode()
        first = b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, version)
        headers = [b"%s: %s" % header for header in self.headers if header[0] != b"upgrade"]
        return b"\r\n".join([first, *headers, b"", b""])

    def _is_answering(self) -> bool:
        return self.cycle is not None and not (self.cycle.more_body or self.cycle.response_complete)

    def _start_timer(self) -> None:
        if not self._timer:
            self._timer = self.loop.call_later(self._request_seconds, self.transport.abort)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
