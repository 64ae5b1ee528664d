"""Runs the work that does not belong on the event loop, and bounds how much of it may wait."""

import asyncio
import threading
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from typing import TypeVar

from titlebout_engine import Job, Reason, Refusal
from titlebout_engine.jobs import lower_priority
from titlebout_server.metrics import Metrics, Series
from titlebout_server.rpcs import Lane, Needs
from titlebout_server.settings import Limits

T = TypeVar("T")

# Single bouts are mostly Python, so more threads would only take turns.
_QUICK_THREADS = 2
_QUICK_WAITING = 1_024
_POLL_SECONDS = 0.05


class _Queue:
    def __init__(self, running: int, waiting: int, limit: str) -> None:
        self.threads = ThreadPoolExecutor(running, "titlebout-work", lower_priority)
        self.slots = asyncio.Semaphore(running)
        self.blocking_slots = threading.Semaphore(running)
        self._room = threading.Semaphore(running + waiting)
        self._limit = {"limit": limit, "allowed": str(waiting)}

    @contextmanager
    def place(self) -> Iterator[None]:
        if not self._room.acquire(blocking=False):
            message = "the server is busy, and its limit {limit} of {allowed} is reached; try again"
            raise Refusal.of(Reason.OVERLOADED, "", message.format_map(self._limit), **self._limit)
        try:
            yield
        finally:
            self._room.release()


class Workshop:
    def __init__(self, limits: Limits, metrics: Metrics) -> None:
        self._metrics = metrics
        self._queues = {
            Lane.QUICK: _Queue(_QUICK_THREADS, _QUICK_WAITING, "max_waiting_bouts"),
            Lane.LONG: _Queue(limits.max_simulations, limits.max_waiting, "max_waiting"),
        }
        # After this, a transport ends a stream that is not being read, to free its place.
        self.stall_seconds = limits.max_stall_seconds
        self._preparing: asyncio.Task[None] | None = None

    def hold_bouts_until(self, preparing: asyncio.Task[None]) -> None:
        """Have calls wait for the kernel. Without this, the first that needs it loads it."""
        self._preparing = preparing

    async def run(self, needs: Needs, work: Callable[[Job], T]) -> T:
        """Cancelling this cancels the job. A thread takes no other work until it has stopped."""
        async with self._admitted(needs) as (threads, job):
            return await asyncio.wrap_future(threads.submit(work, job))

    async def stream(
        self, needs: Needs, work: Callable[[Job], Generator[bytes, None, None]]
    ) -> AsyncGenerator[bytes, None]:
        """Work goes on only as replies are taken, so a slow reader piles nothing up."""
        async with self._admitted(needs) as (threads, job):
            replies = work(job)
            step = threads.submit(next, replies, None)
            try:
                while (reply := await asyncio.wrap_future(step)) is not None:
                    step = threads.submit(next, replies, None)
                    yield reply
            finally:
                # Closing waits for the work's own threads, and must follow the step under way.
                step.add_done_callback(lambda _: threading.Thread(target=replies.close).start())

    @contextmanager
    def blocking_place(self, needs: Needs, job: Job) -> Iterator[None]:
        """The same admission, for a caller that does the work on its own thread."""
        queue = self._queues[needs.lane]
        with queue.place():
            with self._counted(needs, Series.SIMULATIONS_WAITING):
                while not queue.blocking_slots.acquire(timeout=_POLL_SECONDS):
                    job.advance()
            try:
                with self._counted(needs, Series.SIMULATIONS_RUNNING):
                    yield
            finally:
                queue.blocking_slots.release()

    @asynccontextmanager
    async def _admitted(self, needs: Needs) -> AsyncIterator[tuple[ThreadPoolExecutor, Job]]:
        queue, job = self._queues[needs.lane], Job()
        with queue.place():
            with self._counted(needs, Series.SIMULATIONS_WAITING):
                if needs.needs_kernel and self._preparing and not self._preparing.done():
                    await asyncio.wait([self._preparing])
                await queue.slots.acquire()
            try:
                with self._counted(needs, Series.SIMULATIONS_RUNNING):
                    yield queue.threads, job
            finally:
                job.cancel()
                queue.slots.release()

    @contextmanager
    def _counted(self, needs: Needs, gauge: Series) -> Iterator[None]:
        amount = needs.lane is Lane.LONG
        self._metrics.add(gauge, amount=amount)
        try:
            yield
        finally:
            self._metrics.add(gauge, amount=-amount)
