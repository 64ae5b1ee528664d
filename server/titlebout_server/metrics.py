"""Prometheus metrics, in a registry of their own. No label comes from a caller's text."""

import collections
from collections.abc import Iterable
from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from titlebout_server.tally import Tally

_LATENCY_BUCKETS = [
    round(step * 10.0**power, 6) for power in range(-5, 1) for step in (2.5, 5.0, 10.0)
]


class Metrics(Tally):
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.calls = Counter(
            "titlebout_calls", "Calls that have ended.", ["method", "code"], registry=registry
        )
        self.seconds = Histogram(
            "titlebout_call_seconds",
            "Time in the handler.",
            ["method"],
            buckets=_LATENCY_BUCKETS,
            registry=registry,
        )
        self.in_flight = Gauge(
            "titlebout_calls_in_flight", "Calls being handled.", registry=registry
        )
        checks = Counter(
            "titlebout_checks", "Rulings given.", ["edition", "kind"], registry=registry
        )
        self._checks = cache(checks.labels)
        self._lookups = Counter("titlebout_lookups", "Rolls read by LookUp.", registry=registry)

    def count_check(self, edition_and_kind: tuple[str, str]) -> None:
        self._checks(*edition_and_kind).inc()

    def count_checks(self, editions_and_kinds: Iterable[tuple[str, str]]) -> None:
        for labels, count in collections.Counter(editions_and_kinds).items():
            self._checks(*labels).inc(count)

    def count_lookups(self, rolls: int) -> None:
        self._lookups.inc(rolls)
