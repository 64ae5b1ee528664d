"""Deadlines, and when to try a call again."""

import math
import time
from secrets import SystemRandom

from titlebout._errors import TitleBoutError
from titlebout._requests.fields import misfit

DEFAULT_TIMEOUT_SECONDS = 10.0
FIRST_PAUSE_SECONDS = 0.05
LONGEST_PAUSE_SECONDS = 1.0
# gRPC takes a deadline that overflows its clock for one that has passed.
_LONGEST_TIMEOUT_SECONDS = 365 * 24 * 3600
# A stopping server answers CANCELLED to the calls that it has accepted but not begun.
_TRANSIENT_FAILURES = ("UNAVAILABLE", "CANCELLED")
# gRPC gives one code to a full host and to a message or headers that are too large.
_LARGE_MESSAGE = "message larger than max"
_LARGE_HEADERS = "metadata size exceeds"
# Not the shared generator, which a game may have seeded for itself.
_jitter = SystemRandom()


def checked_timeout(seconds: float) -> float:
    if not (isinstance(seconds, int | float) and seconds > 0):
        raise misfit("timeout", "a number of seconds above 0", seconds)
    return min(seconds, _LONGEST_TIMEOUT_SECONDS)


def is_message_refused(error: TitleBoutError) -> bool:
    """Whether gRPC itself found the request or the reply too large."""
    return error.reason == "RESOURCE_EXHAUSTED" and _LARGE_MESSAGE in str(error)


def _is_busy(error: TitleBoutError) -> bool:
    if error.reason == "RESOURCE_EXHAUSTED":
        return not is_message_refused(error) and _LARGE_HEADERS not in str(error)
    return error.reason == "OVERLOADED"


class Attempts:
    """The time that one call has for all its attempts. `patience` bounds one run of failures."""

    def __init__(self, timeout: float, retry: bool, patience: float = math.inf) -> None:
        self._deadline = time.monotonic() + checked_timeout(timeout)
        self._retry = retry
        self._patience = patience
        self.succeeded()

    def succeeded(self) -> None:
        """Ends a run of failures, as when a stream moves on."""
        self._backoff = FIRST_PAUSE_SECONDS
        self._patience_ends = math.inf

    @property
    def seconds_left(self) -> float:
        return self._deadline - time.monotonic()

    def pause_after(self, error: TitleBoutError) -> float | None:
        """How long to wait before the next attempt, or None to give up."""
        if error.reason == "CLUSTER_FAILED":
            return None
        now = time.monotonic()
        self._patience_ends = min(self._patience_ends, now + self._patience)
        # An attempt with no time to fail by itself would hide the cause behind the deadline.
        spare = min(self._deadline, self._patience_ends) - now - 2 * FIRST_PAUSE_SECONDS
        is_transient = error.code in _TRANSIENT_FAILURES or _is_busy(error)
        asked = max(error.retry_after or 0, 0)
        if not self._retry or not is_transient or spare <= asked:
            return None
        pause = self._backoff * _jitter.uniform(0.5, 1)
        self._backoff = min(2 * self._backoff, LONGEST_PAUSE_SECONDS)
        return min(asked + pause, spare)
