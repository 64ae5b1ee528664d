"""Fights chunks of pairings on a Dask cluster."""

import asyncio
import threading
import time
import zlib
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from titlebout_engine.bout.arena import Array, fight_in
from titlebout_engine.bout.kernel import records
from titlebout_engine.bout.version import sources_hash
from titlebout_engine.execution.jobs import Cancelled, Job
from titlebout_engine.faults import Reason, Refusal, quoted
from titlebout_engine.tournament.executors import ARENAS_KEPT, Batch, even_chunks

# About a quarter of a second of work, against some milliseconds of scheduling.
_LARGEST_CHUNK = 65_536
_QUEUED_PER_THREAD = 3
_CONNECT_SECONDS = 5
_WORKERLESS_SECONDS = 30
_SILENT_SECONDS = 30
_POLL_SECONDS = 0.1
_NEEDS = "The same version of titlebout must be installed on the scheduler and on every worker"


class _TaskSetup(NamedTuple):
    """All that a worker needs. Each task carries it, so a lost worker takes nothing with it."""

    version: str
    arena: bytes
    cards: bytes


def _fight(setup: _TaskSetup, pairings: bytes) -> bytes:
    if setup.version != sources_hash(__name__):
        raise RuntimeError("a worker has another version of titlebout")
    arena = np.frombuffer(bytearray(zlib.decompress(setup.arena)), records.BOUT)
    cards = np.frombuffer(bytearray(zlib.decompress(setup.cards)), records.FIGHTER_CARD)
    return fight_in(arena, cards, np.frombuffer(bytearray(pairings), records.PAIRING)).tobytes()


class _DaskConnection:
    """A Dask client on an event loop of our own, where whatever waits can be cancelled.

    Dask's blocking client waits for good on a silent scheduler, even to connect.
    """

    def __init__(self, make_client: Callable[[], Any]) -> None:
        self.client, self._closed = Future[Any](), Future[None]()
        self._loop = asyncio.new_event_loop()
        self._holding = self._loop.create_task(self._hold(make_client))
        threading.Thread(target=self._run, name="titlebout-dask", daemon=True).start()

    def ask(self, call: Callable[[], Awaitable[Any]]) -> Future[Any]:
        async def asking() -> Any:
            return await call()

        return asyncio.run_coroutine_threadsafe(asking(), self._loop)

    def close(self) -> None:
        with suppress(RuntimeError):  # It could not connect, and has ended already.
            self._loop.call_soon_threadsafe(self._holding.cancel)
        wait([self._closed], _POLL_SECONDS)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(asyncio.wait([self._holding]))
        self._closed.set_result(None)

    async def _hold(self, make_client: Callable[[], Any]) -> None:
        try:
            client = make_client()
            try:
                self.client.set_result(await client)
                await self._loop.create_future()
            finally:
                await client.close()
        except Exception as error:
            if not self.client.done():
                self.client.set_exception(error)


class Cluster:
    def __init__(self, cards: Array, scheduler: str, job: Job) -> None:
        self._address = scheduler
        self._job = job
        version, packed = sources_hash(__name__), zlib.compress(cards.tobytes(), 1)
        self._setup_for = lru_cache(ARENAS_KEPT)(
            lambda arena: _TaskSetup(version, zlib.compress(arena.record.tobytes(), 1), packed)
        )
        try:
            import distributed
        except ImportError:
            message = "needs Dask; install titlebout with its `dask` extra"
            raise Refusal.of(Reason.CLUSTER_FAILED, "scheduler", message) from None
        options: Any = {"timeout": _CONNECT_SECONDS, "set_as_default": False, "asynchronous": True}
        self._connection = _DaskConnection(partial(distributed.Client, scheduler, **options))
        self._threads, self._counted = 0, 0.0
        self._last_worked = time.monotonic()

    def chunk_size(self, bouts: int) -> int:
        return even_chunks(bouts, self._count_threads(), _LARGEST_CHUNK)

    def fight(self, batches: Iterable[Batch], bouts: int) -> Iterator[Array]:
        running: deque[Any] = deque()
        for order, (arena, pairings) in enumerate(batches):
            with self._reporting():
                task = self._client.submit(
                    _fight, self._setup_for(arena), pairings.tobytes(), pure=False, priority=-order
                )
            running.append(task)
            if len(running) >= _QUEUED_PER_THREAD * self._count_threads():
                yield self._result(running.popleft())
        while running:
            yield self._result(running.popleft())

    def close(self) -> None:
        """The scheduler drops the tasks of a client that has gone."""
        self._connection.close()

    @cached_property
    def _client(self) -> Any:
        return self._answer(self._connection.client)

    def _answer(self, asked: Future[Any]) -> Any:
        give_up = time.monotonic() + _SILENT_SECONDS
        while not wait([asked], _POLL_SECONDS).done:
            self._job.advance()
            if time.monotonic() > give_up:
                raise TimeoutError(f"its scheduler has not answered for {_SILENT_SECONDS} s")
        return asked.result()

    def _result(self, task: Any) -> Array:
        fetching = self._connection.ask(task.result)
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
                by_worker = self._answer(self._connection.ask(self._client.nthreads))
                self._threads, self._counted = sum(by_worker.values()), now
                if self._threads:
                    self._last_worked = now
                elif now - self._last_worked > _WORKERLESS_SECONDS:
                    raise RuntimeError(f"it has had no workers for {_WORKERLESS_SECONDS} s")
        return max(1, self._threads)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Cancelled:
            raise
        except Exception as error:  # Dask passes on whatever went wrong, on any machine.
            cause = " ".join(str(error).split())[:200] or type(error).__name__
            message = f"the cluster at {quoted(self._address)} failed: {cause}"
            # Dask has many words for a missing package: a bad graph, a killed worker, no workers.
            if not isinstance(error, OSError):
                message += f". {_NEEDS}"
            raise Refusal.of(Reason.CLUSTER_FAILED, "scheduler", message) from error
