"""Reads a running server's state, and waits for it to change."""

import time
from collections.abc import Callable
from typing import TypeVar

import psutil

from load.harness.launch import Server

T = TypeVar("T")

RUNNING = "titlebout_simulations_running"
WAITING = "titlebout_simulations_waiting"
IN_FLIGHT = "titlebout_calls_in_flight"

_PATIENCE_SECONDS = 60
_POLL_SECONDS = 0.02


def soon(find: Callable[[], T], seconds: float = _PATIENCE_SECONDS) -> T:
    """The first answer that is true, or the last when the time is up."""
    deadline = time.monotonic() + seconds
    while not (found := find()) and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)
    return found


def is_idle(server: Server) -> bool:
    return not any(server.metric(gauge) for gauge in (IN_FLIGHT, RUNNING, WAITING))


def megabytes(server: Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e6
