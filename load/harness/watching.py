"""Reads a running server's state, and waits for it to change."""

import time
from collections.abc import Callable

import psutil

from load.harness.launch import Server

RUNNING = "titlebout_simulations_running"
WAITING = "titlebout_simulations_waiting"
IN_FLIGHT = "titlebout_calls_in_flight"

_PATIENCE_SECONDS = 60
_POLL_SECONDS = 0.02


def soon(holds: Callable[[], object], seconds: float = _PATIENCE_SECONDS) -> bool:
    deadline = time.monotonic() + seconds
    while not holds():
        if time.monotonic() > deadline:
            return False
        time.sleep(_POLL_SECONDS)
    return True


def is_idle(server: Server) -> bool:
    return not any(server.metric(gauge) for gauge in (IN_FLIGHT, RUNNING, WAITING))


def megabytes(server: Server) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e6
