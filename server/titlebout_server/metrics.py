"""Prometheus metrics, in a registry of their own. No label comes from a caller's text.

Calls and checks are counted in plain numbers on the event loop and read when scraped. The client
library's locked counters would cost more than the check that they count.
"""

import collections
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate

from prometheus_client import CollectorRegistry, Counter, Metric
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from titlebout_engine import Job
from titlebout_server.tally import Tally

_BUCKETS = [round(step * 10.0**power, 6) for power in range(-5, 1) for step in (2.5, 5.0, 10.0)]


class CallCounts:
    """The calls of one method."""

    def __init__(self) -> None:
        self.in_flight = 0
        self.by_code = collections.Counter({"OK": 0})
        self.by_bucket = [0] * (len(_BUCKETS) + 1)
        self.seconds = 0.0

    def end(self, code: str, seconds: float) -> None:
        self.in_flight -= 1
        self.by_code[code] += 1
        self.by_bucket[bisect_left(_BUCKETS, seconds)] += 1
        self.seconds += seconds


class Metrics(Tally, Collector):
    def __init__(self) -> None:
        self.calls: dict[str, CallCounts] = collections.defaultdict(CallCounts)
        self._checks: collections.Counter[tuple[str, str]] = collections.Counter()
        self.registry = registry = CollectorRegistry(auto_describe=True)
        registry.register(self)
        self._lookups = Counter("titlebout_lookups", "Rolls read by LookUp.", registry=registry)
        self._bouts = Counter("titlebout_bouts", "Bouts fought.", ["edition"], registry=registry)

    def count_bouts_of(self, job: Job, edition: str) -> None:
        job.on_progress = self._bouts.labels(edition).inc

    def count_check(self, edition_and_kind: tuple[str, str]) -> None:
        self._checks[edition_and_kind] += 1

    def count_checks(self, editions_and_kinds: Iterable[tuple[str, str]]) -> None:
        self._checks.update(editions_and_kinds)

    def count_lookups(self, rolls: int) -> None:
        self._lookups.inc(rolls)

    def collect(self) -> Iterator[Metric]:
        # This runs on the exporter's thread, so it reads copies.
        methods = dict(self.calls)
        calls = CounterMetricFamily("titlebout_calls", "Calls ended.", labels=["method", "code"])
        seconds = HistogramMetricFamily(
            "titlebout_call_seconds", "Time in the handler.", labels=["method"]
        )
        bounds = [*map(floatToGoString, _BUCKETS), "+Inf"]
        for method, counts in methods.items():
            for code, count in dict(counts.by_code).items():
                calls.add_metric([method, code], count)
            buckets = list(zip(bounds, accumulate(counts.by_bucket.copy()), strict=True))
            seconds.add_metric([method], buckets, counts.seconds)
        checks = CounterMetricFamily("titlebout_checks", "Rulings.", labels=["edition", "kind"])
        for labels, count in dict(self._checks).items():
            checks.add_metric(labels, count)
        in_flight = sum(counts.in_flight for counts in methods.values())
        yield from (calls, seconds, checks)
        yield GaugeMetricFamily("titlebout_calls_in_flight", "Calls being handled.", in_flight)
