"""Runs the work that does not belong on the event loop, and bounds how much of it may wait."""

import asyncio
import sys
import threading
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import TypeVar

from titlebout_engine import Job, Reason, Refusal
from titlebout_engine.jobs import lower_priority
from titlebout_engine.simulator import load_kernel
from titlebout_server.children import child_environment
from titlebout_server.rpcs import Lane, Needs
from titlebout_server.settings import Limits

T = TypeVar("T")

# Single bouts are mostly Python, so more threads would only take turns.
_QUICK_THREADS = 2
_QUICK_WAITING = 1_024
_POLL_SECONDS = 0.05

_COMPILE = "from titlebout_engine.simulator import load_kernel; load_kernel()"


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
    def __init__(self, limits: Limits) -> None:
        self._queues = {
            Lane.QUICK: _Queue(_QUICK_THREADS, _QUICK_WAITING, "max_waiting_bouts"),
            Lane.LONG: _Queue(limits.max_simulations, limits.max_waiting, "max_waiting"),
        }
        # After this, a transport ends a stream that is not being read, to free its place.
        self.stall_seconds = limits.max_stall_seconds
        self._preparing: asyncio.Task[None] | None = None

    def prepare_kernel(self) -> asyncio.Task[None]:
        """Have calls wait for the kernel. Without this, the first that needs it loads it."""
        self._preparing = asyncio.create_task(_compile_and_load())
        return self._preparing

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
            while not queue.blocking_slots.acquire(timeout=_POLL_SECONDS):
                job.advance()
            try:
                yield
            finally:
                queue.blocking_slots.release()

    @asynccontextmanager
    async def _admitted(self, needs: Needs) -> AsyncIterator[tuple[ThreadPoolExecutor, Job]]:
        queue, job = self._queues[needs.lane], Job()
        with queue.place():
            async with queue.slots:
                if needs.needs_kernel and self._preparing and not self._preparing.done():
                    await asyncio.wait([self._preparing])
                try:
                    yield queue.threads, job
                finally:
                    job.cancel()


async def _compile_and_load() -> None:
    """Compile in a child process, since a thread would stall checks; then read its cache."""
    await _in_child_process(_COMPILE)
    await asyncio.to_thread(load_kernel)


async def _in_child_process(code: str) -> None:
    """Its failure is not reported: the caller's own attempt will say what is wrong."""
    silent = asyncio.subprocess.DEVNULL
    with suppress(OSError):
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-c", code),
            stdin=silent,
            stdout=silent,
            stderr=silent,
            env=child_environment(),
        )
        try:
            await child.wait()
        finally:
            if child.returncode is None:
                child.kill()
                await child.wait()
