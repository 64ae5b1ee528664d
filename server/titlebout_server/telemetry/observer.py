"""Admits, counts, times and logs the calls of one method, whatever their transport."""

import asyncio
import re
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from time import perf_counter
from traceback import clear_frames
from typing import Any

from google.rpc import code_pb2, status_pb2

from titlebout_engine import Cancelled, Reason, Refusal
from titlebout_server.errors import call_status, is_server_trouble
from titlebout_server.security.keys import Keys
from titlebout_server.telemetry.logs import Log
from titlebout_server.telemetry.metrics import CallCounts, Metrics, Series

REQUEST_ID = "x-request-id"
TRACEPARENT = "traceparent"
# W3C Trace Context. A version after 00 may add parts.
_TRACE = re.compile(
    r"(?!ff|00.{54})[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}(?=-|\Z)"
)
_PLAIN_ID = re.compile(r"[!-~]([ -~]{0,126}[!-~])?")
# A refusal may quote an invitation or a token that was sent in the wrong field. Seeds are shorter.
_SECRET = re.compile(r"[0-9a-fA-F]{21,}|eyJ[\w.-]+")
# A deadline can be reported as a cancel just before it falls.
_DEADLINE_SLACK_SECONDS = 0.02

# Read only for a key or a log line, since most calls never need their headers.
Headers = Callable[[], Iterable[Any] | None]


class Failed(Exception):
    """A call has failed and been counted. Its transport has only to send this."""

    def __init__(self, status: status_pb2.Status, request_id: str) -> None:
        self.status = status
        self.request_id = request_id


class Observer:
    def __init__(
        self, method: str, keys: Keys | None, metrics: Metrics, log: Log, log_every: int
    ) -> None:
        self.keys = keys
        self._metrics, self._counts = metrics, CallCounts(metrics.counters, method)
        self._log = log.bind(method=method)
        self._log_every = log_every
        self._successes = count()

    @contextmanager
    def watching(
        self, headers: Headers, seconds_left: Callable[[], float | None]
    ) -> Iterator[bytes | None]:
        """Observe the block's call, and give its key's digest. An error comes out as `Failed`."""
        began = self.begin()
        try:
            yield self.keys.check(headers()) if self.keys else None
        except (asyncio.CancelledError, Cancelled, GeneratorExit):
            left = seconds_left()
            self._abandoned(began, headers, left is not None and left < _DEADLINE_SLACK_SECONDS)
            raise
        except Exception as error:
            raise self.failed(began, headers, error) from None
        self.succeeded(began, headers)

    def begin(self) -> float:
        self._counts.begin()
        return perf_counter()

    def succeeded(self, began: float, headers: Headers) -> None:
        seconds = perf_counter() - began
        self._counts.end("OK", seconds)
        if self._log_every and not next(self._successes) % self._log_every:
            self._log.info("call", **_line("OK", seconds, _ids(headers)))

    def _abandoned(self, began: float, headers: Headers, past_deadline: bool) -> None:
        """The caller cancelled the call, went away or ran out of time."""
        code = "DEADLINE_EXCEEDED" if past_deadline else "CANCELLED"
        seconds = perf_counter() - began
        self._counts.end(code, seconds)
        self._log.warning("call", **_line(code, seconds, _ids(headers)))

    def failed(self, began: float, headers: Headers, error: Exception) -> Failed:
        seconds = perf_counter() - began
        ids = _ids(headers)
        request_id = ids["request_id"]
        if isinstance(error, Refusal):
            status = call_status(error)
            line = _line(code_pb2.Code.Name(status.code), seconds, ids)
            self._metrics.add(Series.REFUSALS, error.reason)
            cause = _SECRET.sub("...", status.message)
            self._log.warning("call", **line, reason=error.reason.value, error=cause)
        elif is_server_trouble(error):
            # The error's own words may name the server's files, so only the log has them.
            reason = Reason.SERVER_TROUBLE
            message = f"the server lacks a resource; its log has the details under {request_id}"
            status = call_status(Refusal.of(reason, "", message))
            self._metrics.add(Series.REFUSALS, reason)
            line = _line("UNAVAILABLE", seconds, ids)
            cause = f"{type(error).__name__}: {error}"
            self._log.error("call", **line, reason=reason.value, error=cause)
        else:
            message = f"a fault in the server; its log has the details under {request_id}"
            status = status_pb2.Status(code=code_pb2.INTERNAL, message=message)
            self._log.error("call", **_line("INTERNAL", seconds, ids), exc_info=error)
        self._counts.end(code_pb2.Code.Name(status.code), seconds)
        _release_frames(error)
        return Failed(status, request_id)


def _release_frames(error: BaseException | None) -> None:
    """The transports keep an error in a cycle, and its frames hold the whole parsed request."""
    while error:
        clear_frames(error.__traceback__)
        error = error.__context__


def _line(code: str, seconds: float, ids: dict[str, str]) -> dict[str, Any]:
    return {"code": code, "seconds": round(seconds, 6), **ids}


def _ids(headers: Headers) -> dict[str, str]:
    given = dict(headers() or ())
    own = _PLAIN_ID.fullmatch(given.get(REQUEST_ID, ""))
    ids = {"request_id": own[0] if own else secrets.token_hex(8)}
    if trace := _TRACE.match(given.get(TRACEPARENT, "")):
        ids[TRACEPARENT] = trace[0]
    return ids
