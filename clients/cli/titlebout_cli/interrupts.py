"""Ends a command on Ctrl-C or a signal, but never while it puts its files in order."""

import math
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from titlebout_server.process.signals import ending_signals

# A closing terminal hangs up twice, and Ctrl-C is often pressed twice.
_SECONDS_TO_UNWIND = 1.0


@dataclass
class _State:
    holding: bool = False
    held: int = 0
    last_raised: float = -math.inf


_state = _State()


def unwind_on_signals() -> None:
    """Unlike a signal's default, this saves a game and removes a half-written file."""
    for number in ending_signals():
        signal.signal(number, _unwind)
    if signal.getsignal(signal.SIGINT) is not signal.SIG_IGN:
        signal.signal(signal.SIGINT, _unwind)


def _unwind(number: int, _: object = None) -> None:
    if _state.holding:
        _state.held = number
    elif time.monotonic() - _state.last_raised > _SECONDS_TO_UNWIND:
        _state.last_raised = time.monotonic()
        if number == signal.SIGINT:
            raise KeyboardInterrupt
        sys.exit(128 + number)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A signal takes effect only after the block."""
    was_holding, _state.holding = _state.holding, True
    try:
        yield
    finally:
        _release(was_holding)


def _release(still_holding: bool) -> None:
    _state.holding = still_holding
    number, _state.held = _state.held, 0
    if number:
        _unwind(number)


def run_then_tidy(work: Callable[[], None], tidy: Callable[[], None]) -> None:
    """However the work ends, the tidying is done in full."""
    try:
        try:
            work()
        finally:
            # A closing terminal fails a read first, so its signal may come as late as this.
            _state.holding = True
    finally:
        _state.holding = True
        try:
            tidy()
        finally:
            _release(False)
