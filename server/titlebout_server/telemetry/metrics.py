"""What the server counts. No label comes from a caller's text.

The numbers lie in `Counters` and are read when scraped. Counting a call this way takes about 1 µs,
against 11 µs in the Prometheus library's multiprocess mode.
"""

from bisect import bisect_left
from enum import StrEnum, auto
from functools import partial

from titlebout_engine import Job, Reason
from titlebout_server.telemetry.counters import Counters

BUCKETS = [round(step * 10.0**power, 6) for power in range(-5, 1) for step in (2.5, 5.0, 10.0)]
BUCKETS += [30.0, 60.0, 120.0, 300.0, 600.0, 1800.0, 3600.0]


class Series(StrEnum):
    """The first part of a counter's name; its labels follow."""

    CALLS = auto()
    CALL_SECONDS = auto()
    CALL_BUCKET = auto()
    CALLS_IN_FLIGHT = auto()
    REFUSALS = auto()
    CHECKS = auto()
    LOOKUPS = auto()
    BOUTS = auto()
    SIMULATIONS_RUNNING = auto()
    SIMULATIONS_WAITING = auto()
    WORKERS = auto()
    WORKERS_READY = auto()
    WORKER_RESTARTS = auto()
    LOG_LINES_DROPPED = auto()
    GAME_GUESTS = auto()
    GAME_CHANGES = auto()
    GAME_WATCHERS = auto()
    DATABASE_UP = auto()
    DATABASE_USES = auto()
    DATABASE_SECONDS = auto()
    DATABASE_ERRORS = auto()


class CallCounts:
    """The calls of one method."""

    def __init__(self, counters: Counters, method: str) -> None:
        self._indexes, self._numbers, self._method = counters.indexes, counters.numbers, method
        self._in_flight = self._indexes[Series.CALLS_IN_FLIGHT,]
        self._ok = self._indexes[Series.CALLS, method, "OK"]
        self._seconds = self._indexes[Series.CALL_SECONDS, method]
        self._buckets = [
            self._indexes[Series.CALL_BUCKET, method, str(index)]
            for index in range(len(BUCKETS) + 1)
        ]
        # An alert on a rise misses a series that begins at 1.
        counters.add((Series.CALLS, method, "INTERNAL"), 0)

    def begin(self) -> None:
        self._numbers[self._in_flight] += 1

    def end(self, code: str, seconds: float) -> None:
        numbers = self._numbers
        numbers[self._in_flight] -= 1
        numbers[self._ok if code == "OK" else self._indexes[Series.CALLS, self._method, code]] += 1
        numbers[self._buckets[bisect_left(BUCKETS, seconds)]] += 1
        numbers[self._seconds] += seconds


class WorkCounts:
    """How handlers report their work. This one counts nothing, for calls made in process."""

    def count_checks(self, edition_and_kind: tuple[str, str], count: int = 1) -> None:
        pass

    def count_lookups(self, rolls: int) -> None:
        pass

    def count_bouts_of(self, job: Job, edition: str) -> None:
        """From now on, count the job's bouts under this edition."""


class Metrics(WorkCounts):
    def __init__(self, counters: Counters) -> None:
        self.counters = counters
        for reason in Reason:
            self.add(Series.REFUSALS, reason, amount=0)

    def add(self, series: Series, *labels: str, amount: float = 1) -> None:
        self.counters.add((series, *labels), amount)

    def count_bouts_of(self, job: Job, edition: str) -> None:
        job.on_progress = partial(self.counters.add, (Series.BOUTS, edition))

    def count_checks(self, edition_and_kind: tuple[str, str], count: int = 1) -> None:
        self.counters.add(_CHECKS + edition_and_kind, count)

    def count_lookups(self, rolls: int) -> None:
        self.add(Series.LOOKUPS, amount=rolls)


# Reading an enum's member is slow enough to show on the path of a check.
_CHECKS = (Series.CHECKS,)
