"""Counts, times and logs the calls of one method, whatever their transport."""

import asyncio
import re
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from time import perf_counter
from typing import Any

from google.rpc import code_pb2, status_pb2

from titlebout_engine import Cancelled, Refusal
from titlebout_server.errors import call_status
from titlebout_server.logs import Log
from titlebout_server.metrics import Metrics

REQUEST_ID = "x-request-id"
_PLAIN_ID = re.compile(r"[!-~]([ -~]{0,126}[!-~])?")
# A deadline can be reported as a cancel just before it falls.
_DEADLINE_SLACK_SECONDS = 0.02

# Read only when a line is logged, since most calls never need their headers.
Headers = Callable[[], Iterable[Any] | None]


class Failed(Exception):
    """A call has failed and been counted. Its transport has only to send this."""

    def __init__(self, status: status_pb2.Status, request_id: str) -> None:
        self.status = status
        self.request_id = request_id


class Observer:
    def __init__(self, method: str, metrics: Metrics, log: Log, log_every: int) -> None:
        self._counts = metrics.calls[method]
        self._log = log.bind(method=method)
        self._log_every = log_every
        self._successes = count()

    @contextmanager
    def watching(
        self, headers: Headers, seconds_left: Callable[[], float | None]
    ) -> Iterator[None]:
        """Observe the call that the block makes. An error comes out as `Failed`."""
        began = self.begin()
        try:
            yield
        except (asyncio.CancelledError, Cancelled, GeneratorExit):
            left = seconds_left()
            self._abandoned(began, headers, left is not None and left < _DEADLINE_SLACK_SECONDS)
            raise
        except Exception as error:
            raise self.failed(began, headers, error) from None
        self.succeeded(began, headers)

    def begin(self) -> float:
        self._counts.in_flight += 1
        return perf_counter()

    def succeeded(self, began: float, headers: Headers) -> None:
        seconds = perf_counter() - began
        self._counts.end("OK", seconds)
        if self._log_every and not next(self._successes) % self._log_every:
            self._log.info("call", **_line("OK", seconds, _request_id(headers)))

    def _abandoned(self, began: float, headers: Headers, past_deadline: bool) -> None:
        """The caller cancelled the call, went away or ran out of time."""
        code, seconds = (
            "DEADLINE_EXCEEDED" if past_deadline else "CANCELLED",
            perf_counter() - began,
        )
        self._counts.end(code, seconds)
        self._log.warning("call", **_line(code, seconds, _request_id(headers)))

    def failed(self, began: float, headers: Headers, error: Exception) -> Failed:
        seconds = perf_counter() - began
        request_id = _request_id(headers)
        if isinstance(error, Refusal):
            status = call_status(error)
            line = _line(code_pb2.Code.Name(status.code), seconds, request_id)
            self._log.warning("call", **line, reason=error.reason.value, error=status.message)
        else:
            message = f"a fault in the server; its log has the details under {request_id}"
            status = status_pb2.Status(code=code_pb2.INTERNAL, message=message)
            self._log.error("call", **_line("INTERNAL", seconds, request_id), exc_info=error)
        self._counts.end(code_pb2.Code.Name(status.code), seconds)
        return Failed(status, request_id)


def _line(code: str, seconds: float, request_id: str) -> dict[str, Any]:
    return {"code": code, "seconds": round(seconds, 6), "request_id": request_id}


def _request_id(headers: Headers) -> str:
    for name, value in headers() or ():
        if name == REQUEST_ID and _PLAIN_ID.fullmatch(value):
            return str(value)
    return secrets.token_hex(8)
