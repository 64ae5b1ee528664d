"""The counters as Prometheus metrics."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from importlib.metadata import PackageNotFoundError, version
from itertools import accumulate

from prometheus_client import CollectorRegistry, Metric
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from titlebout_server.telemetry.counters import Name
from titlebout_server.telemetry.metrics import BUCKETS, Series

Totals = Callable[[], Mapping[Name, float]]

_COUNTERS = {
    Series.CALLS: ("Calls ended.", "method", "code"),
    Series.REFUSALS: ("Calls refused.", "reason"),
    Series.CHECKS: ("Rulings.", "edition", "kind"),
    Series.LOOKUPS: ("Rolls read by LookUp.",),
    Series.BOUTS: ("Bouts fought.", "edition"),
    Series.WORKER_RESTARTS: ("Workers that died or hung.",),
    Series.LOG_LINES_DROPPED: ("Log lines that standard error did not take.",),
    Series.GAME_GUESTS: ("Guests who signed in.",),
    Series.GAME_CHANGES: ("Games that were created, played on or ended.", "change"),
    Series.DATABASE_USES: ("Queries and transactions of the games database.",),
    Series.DATABASE_SECONDS: ("The time that they took.",),
    Series.DATABASE_ERRORS: ("Those that failed.",),
}
GAUGES = {
    Series.CALLS_IN_FLIGHT: "Calls being handled.",
    Series.SIMULATIONS_RUNNING: "Long calls that are running.",
    Series.SIMULATIONS_WAITING: "Long calls that wait for their turn.",
    Series.WORKERS: "Workers that there should be.",
    Series.WORKERS_READY: "Workers that are ready for every call.",
    Series.GAME_WATCHERS: "Open WatchGame streams.",
    Series.DATABASE_UP: "Workers that reach the games database.",
}
_BOUNDS = [*map(floatToGoString, BUCKETS), "+Inf"]


def registry_of(totals: Totals) -> CollectorRegistry:
    registry = CollectorRegistry(auto_describe=True)
    registry.register(_Families(totals))
    return registry


class _Families(Collector):
    def __init__(self, totals: Totals) -> None:
        self._totals, self._build_info = totals, _build_info()

    def collect(self) -> Iterator[Metric]:
        samples: dict[str, dict[Name, float]] = defaultdict(dict)
        for name, value in self._totals().items():
            samples[name[0]][name[1:]] = value
        # A server without games has no such metrics.
        absent = () if samples[Series.DATABASE_UP] else ("game_", "database_")
        for series, (text, *labels) in _COUNTERS.items():
            if series.startswith(absent):
                continue
            counter = CounterMetricFamily(f"titlebout_{series}", text, labels=labels)
            for values, count in (samples[series] or ({} if labels else {(): 0})).items():
                counter.add_metric(values, count)
            yield counter
        for series, text in GAUGES.items():
            if not series.startswith(absent):
                yield GaugeMetricFamily(f"titlebout_{series}", text, samples[series].get((), 0))
        yield _histogram(samples[Series.CALL_SECONDS], samples[Series.CALL_BUCKET])
        yield self._build_info


def _build_info() -> Metric:
    try:
        installed = version("titlebout")
    except PackageNotFoundError:  # A host program may bundle the code alone.
        installed = "unknown"
    info = GaugeMetricFamily("titlebout_build_info", "Always 1.", labels=["version"])
    info.add_metric([installed], 1)
    return info


def _histogram(seconds: dict[Name, float], buckets: dict[Name, float]) -> Metric:
    name = f"titlebout_{Series.CALL_SECONDS}"
    histogram = HistogramMetricFamily(name, "Time in the handler.", labels=["method"])
    for (method,), total in seconds.items():
        counts = accumulate(buckets.get((method, str(index)), 0) for index in range(len(_BOUNDS)))
        histogram.add_metric([method], list(zip(_BOUNDS, counts, strict=True)), total)
    return histogram
