"""Runs the work that does not belong on the event loop, and bounds how much of it may wait."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from titlebout_engine import Job, Reason, Refusal
from titlebout_engine.jobs import lower_priority
from titlebout_engine.simulator import load_kernel
from titlebout_server.rpcs import Lane, Needs
from titlebout_server.settings import Limits

T = TypeVar("T")

# Single bouts are mostly Python, so more threads would only take turns.
_QUICK_THREADS = 2
_QUICK_WAITING = 1_024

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
        queue, job = self._queues[needs.lane], Job()
        async with queue.slot():
            if needs.needs_kernel:
                await self._kernel_settled.wait()
            try:
                return await asyncio.get_running_loop().run_in_executor(queue.threads, work, job)
            finally:
                job.cancel()


async def _in_child_process(code: str) -> None:
    """Its failure is not reported: the caller's own attempt will say what is wrong."""
    silent = asyncio.subprocess.DEVNULL
    paths = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    with suppress(OSError):
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-P", "-c", code),
            stdin=silent,
            stdout=silent,
            stderr=silent,
            env=os.environ | paths,
        )
        try:
            await child.wait()
        finally:
            if child.returncode is None:
                child.kill()
                await child.wait()
