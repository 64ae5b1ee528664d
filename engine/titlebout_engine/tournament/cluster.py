"""Fights chunks of pairings on a Dask cluster."""

import time
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from titlebout_engine.bout.arena import Arena, Array, fight_in
from titlebout_engine.bout.kernel import records
from titlebout_engine.bout.version import sources_hash
from titlebout_engine.execution.jobs import Job
from titlebout_engine.faults import Reason, Refusal, quoted
from titlebout_engine.tournament.executors import even_chunks

# About a quarter of a second of work, against some milliseconds of scheduling.
_LARGEST_CHUNK = 65_536
_QUEUED_PER_THREAD = 3
_CONNECT_SECONDS = 5
_WORKERLESS_SECONDS = 30
_POLL_SECONDS = 0.1
_NEEDS = "The same version of titlebout must be installed on the scheduler and on every worker"


class _TaskSetup(NamedTuple):
    """All that a worker needs. Each task carries it, so a lost worker takes nothing with it."""

    kernel: str
    arena: bytes
    cards: bytes


def _fight(setup: _TaskSetup, pairings: bytes) -> bytes:
    if setup.kernel != sources_hash():
        raise RuntimeError("a worker has another version of titlebout")
    arena = np.frombuffer(bytearray(zlib.decompress(setup.arena)), records.BOUT)
    cards = np.frombuffer(bytearray(zlib.decompress(setup.cards)), records.FIGHTER_CARD)
    return fight_in(arena, cards, np.frombuffer(bytearray(pairings), records.PAIRING)).tobytes()


class Cluster:
    def __init__(self, arena: Arena, cards: Array, scheduler: str, job: Job) -> None:
        self._address = scheduler
        self._job = job
        packed = (zlib.compress(part.tobytes(), 1) for part in (arena.record, cards))
        self._setup = _TaskSetup(sources_hash(), *packed)
        try:
            import distributed
        except ImportError:
            message = "needs Dask; install titlebout with its `dask` extra"
            raise Refusal.of(Reason.CLUSTER_FAILED, "scheduler", message) from None
        connect: Any = distributed.Client
        with self._reporting():
            self._client = connect(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
        self._fetcher = ThreadPoolExecutor(1, "titlebout-dask")
        self._threads, self._counted = 0, 0.0
        self._last_worked = time.monotonic()

    def chunk_size(self, bouts: int) -> int:
        return even_chunks(bouts, self._count_threads(), _LARGEST_CHUNK)

    def fight(self, chunks: Iterable[Array], bouts: int) -> Iterator[Array]:
        running: deque[Any] = deque()
        for order, chunk in enumerate(chunks):
            with self._reporting():
                task = self._client.submit(
                    _fight, self._setup, chunk.tobytes(), pure=False, priority=-order
                )
            running.append(task)
            if len(running) >= _QUEUED_PER_THREAD * self._count_threads():
                yield self._result(running.popleft())
        while running:
            yield self._result(running.popleft())

    def close(self) -> None:
        """The scheduler drops the tasks of a client that has gone."""
        self._client.close()
        self._fetcher.shutdown(wait=False)

    def _result(self, task: Any) -> Array:
        # Waited for on a thread: Dask's own `result(timeout)` fails if the two coincide.
        fetching = self._fetcher.submit(task.result)
        while not wait([fetching], _POLL_SECONDS).done:
            self._job.advance()
            self._count_threads()
        with self._reporting():
            return np.frombuffer(fetching.result(), records.RESULT)

    def _count_threads(self) -> int:
        """At least 1. A cluster may gain and lose workers, but not stay without any."""
        now = time.monotonic()
        if now - self._counted > 1:
            with self._reporting():
                self._threads, self._counted = sum(self._client.nthreads().values()), now
                if self._threads:
                    self._last_worked = now
                elif now - self._last_worked > _WORKERLESS_SECONDS:
                    raise RuntimeError(f"it has had no workers for {_WORKERLESS_SECONDS} s")
        return max(1, self._threads)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # Dask passes on whatever went wrong, on any machine.
            cause = " ".join(str(error).split())[:200] or type(error).__name__
            message = f"the cluster at {quoted(self._address)} failed: {cause}"
            # Dask has many words for a missing package: a bad graph, a killed worker, no workers.
            if not isinstance(error, OSError):
                message += f". {_NEEDS}"
            raise Refusal.of(Reason.CLUSTER_FAILED, "scheduler", message) from error
