"""Runs the work that does not belong on the event loop, and bounds how much of it may wait."""

import asyncio
import sys
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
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
_STALLED_READER_SECONDS = 60

_COMPILE = "from titlebout_engine.simulator import load_kernel; load_kernel()"


class _Queue:
    def __init__(self, running: int, waiting: int, limit: str) -> None:
        self.threads = ThreadPoolExecutor(running, "titlebout-work", lower_priority)
        self._slots = asyncio.Semaphore(running)
        self._room = running + waiting
        self._refusal = {"limit": limit, "allowed": str(waiting)}

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        if not self._room:
            message = "the server is busy, and {limit} of {allowed} calls are waiting; try again"
            raise Refusal.of(
                Reason.OVERLOADED, "", message.format_map(self._refusal), **self._refusal
            )
        self._room -= 1
        try:
            async with self._slots:
                yield
        finally:
            self._room += 1


class Workshop:
    def __init__(self, limits: Limits) -> None:
        self._queues = {
            Lane.QUICK: _Queue(_QUICK_THREADS, _QUICK_WAITING, "max_waiting_bouts"),
            Lane.LONG: _Queue(limits.max_simulations, limits.max_waiting, "max_waiting"),
        }
        self._kernel_settled = asyncio.Event()

    async def prepare_kernel(self) -> None:
        """Compile in a child process, since a thread would stall checks; then read its cache."""
        try:
            await _in_child_process(_COMPILE)
            await asyncio.to_thread(load_kernel)
        finally:
            self._kernel_settled.set()

    async def run(self, needs: Needs, work: Callable[[Job], T]) -> T:
        """Cancelling this cancels the job. A thread takes no other work until it has stopped."""
        async with self._admitted(needs) as (threads, job):
            return await asyncio.wrap_future(threads.submit(work, job))

    async def stream(
        self,
        needs: Needs,
        work: Callable[[Job], Generator[bytes, None, None]],
        send: Callable[[bytes], Awaitable[object]],
    ) -> None:
        """Work goes on only as replies are sent, so a slow reader piles nothing up."""
        async with self._admitted(needs) as (threads, job):
            replies = work(job)
            step = threads.submit(next, replies, None)
            try:
                while (reply := await asyncio.wrap_future(step)) is not None:
                    step = threads.submit(next, replies, None)
                    await _sent_in_time(send(reply))
            finally:
                # Closing waits for the work's own threads, and must follow the step under way.
                step.add_done_callback(lambda _: threading.Thread(target=replies.close).start())

    @asynccontextmanager
    async def _admitted(self, needs: Needs) -> AsyncIterator[tuple[ThreadPoolExecutor, Job]]:
        queue, job = self._queues[needs.lane], Job()
        async with queue.slot():
            if needs.needs_kernel:
                await self._kernel_settled.wait()
            try:
                yield queue.threads, job
            finally:
                job.cancel()


async def _sent_in_time(sending: Awaitable[object]) -> None:
    """A reader that has stalled must not keep its place among the running simulations."""
    try:
        await asyncio.wait_for(sending, _STALLED_READER_SECONDS)
    except TimeoutError:
        limit, allowed = "stalled_reader_seconds", str(_STALLED_READER_SECONDS)
        message = f"the stream was not read for {allowed} s, which is the limit {limit}"
        raise Refusal.of(Reason.LIMIT_EXCEEDED, "", message, limit=limit, allowed=allowed) from None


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
