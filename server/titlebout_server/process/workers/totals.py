"""The metrics of all workers, living and dead, added up."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from prometheus_client import Metric, ProcessCollector
from prometheus_client.registry import Collector

from titlebout_server.process.workers.process import Pulse
from titlebout_server.telemetry.counters import Counters, Name
from titlebout_server.telemetry.exposition import GAUGES, registry_of
from titlebout_server.telemetry.metrics import Series


class Totals(Collector):
    def __init__(self, workers: int) -> None:
        self._past: defaultdict[Name, float] = defaultdict(float, {(Series.WORKERS,): workers})
        self._living: dict[int, tuple[Counters, Pulse]] = {}
        self._processes = {"supervisor": ProcessCollector(registry=None)}
        self.registry = registry_of(self._summed)
        self.registry.register(self)

    @contextmanager
    def including(self, number: int, pid: int, counters: Counters, pulse: Pulse) -> Iterator[None]:
        """What the worker has counted stays in the totals afterwards."""
        self._living[number] = counters, pulse
        self._processes[str(number)] = ProcessCollector(pid=lambda: pid, registry=None)
        try:
            yield
        finally:
            del self._processes[str(number)]
            del self._living[number]
            for name, value in counters.read().items():
                if name[0] not in GAUGES:
                    self._past[name] += value

    def count_death(self) -> None:
        self._past[Series.WORKER_RESTARTS,] += 1

    def count_dropped_lines(self, lines: int) -> None:
        self._past[Series.LOG_LINES_DROPPED,] += lines

    def _summed(self) -> dict[Name, float]:
        totals = self._past.copy()
        for counters, pulse in self._living.values():
            for name, value in counters.read().items():
                if not (pulse.is_silent and name == (Series.WORKERS_READY,)):
                    totals[name] += value
        return totals

    def collect(self) -> Iterator[Metric]:
        """The usual `process_*` metrics, labelled by worker."""
        families: dict[str, Metric] = {}
        for worker, process in self._processes.items():
            for one in process.collect():
                family = families.setdefault(
                    one.name, Metric(one.name, one.documentation, one.type)
                )
                for sample in one.samples:
                    family.add_sample(sample.name, {"worker": worker}, sample.value)
        yield from families.values()
