"""One worker's process, as its supervisor sees it."""

import asyncio
import os
import pickle
import signal
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import NamedTuple

from titlebout_server.process.workers.messages import (
    HEARTBEAT_SECONDS,
    LONGEST_NOTICE,
    Assignment,
    Notice,
    read_notice,
)
from titlebout_server.scheduling.children import child_command, child_environment
from titlebout_server.security.keys import Keys
from titlebout_server.security.tls import Tls
from titlebout_server.settings import Settings
from titlebout_server.telemetry.counters import Counters, shared_memory

# Beyond the drain and grace times, for a worker to wind up.
_EXIT_SECONDS = 3
_BEATS_UNTIL_SILENT = 3
_BEATS_UNTIL_HUNG = 15
# Many workers that start together on few cores take long.
_BEATS_TO_START = 120


class Worker(NamedTuple):
    process: asyncio.subprocess.Process
    counters: Counters
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def notices(self) -> AsyncIterator[tuple[Notice, str]]:
        """Ends when the worker does."""
        with suppress(ConnectionError):
            while (line := await self.reader.readline()).endswith(b"\n"):
                yield read_notice(line)

    def kill(self) -> None:
        _signal(self.process, signal.SIGKILL)


@asynccontextmanager
async def running_worker(
    number: int, settings: Settings, keys: Keys | None, tls: Tls | None
) -> AsyncIterator[Worker]:
    """The process is gone when the block is left. Raises `OSError` if it cannot be made."""
    async with AsyncExitStack() as cleanup:
        memory = shared_memory()
        cleanup.callback(os.close, memory)
        ours, theirs = socket.socketpair()
        with theirs:
            reader, writer = await asyncio.open_connection(sock=ours, limit=LONGEST_NOTICE)
            cleanup.callback(writer.close)
            assignment = Assignment(number, settings, keys, tls, memory, theirs.fileno())
            process = await asyncio.create_subprocess_exec(
                *child_command("titlebout_server.process.workers.worker", "main"),
                stdin=asyncio.subprocess.PIPE,
                pass_fds=(memory, theirs.fileno()),
                env=child_environment(),
                # Ctrl-C then reaches the supervisor alone.
                process_group=0,
            )
        cleanup.push_async_callback(_end, process, settings.drain_seconds + settings.grace_seconds)
        assert process.stdin
        process.stdin.write(pickle.dumps(assignment))
        process.stdin.close()
        yield Worker(process, Counters(memory), reader, writer)


async def _end(process: asyncio.subprocess.Process, stop_seconds: float) -> None:
    for number in (signal.SIGTERM, signal.SIGKILL):
        _signal(process, number)
        with suppress(TimeoutError):
            await asyncio.wait_for(process.wait(), stop_seconds + _EXIT_SECONDS)


def _signal(process: asyncio.subprocess.Process, number: int) -> None:
    if process.returncode is None:
        # `send_signal` polls, and could reap the process behind asyncio's back.
        with suppress(ProcessLookupError):
            os.kill(process.pid, number)


class Pulse:
    """Tells a worker that hangs from one that is only slow.

    It counts missed beats rather than time, so a pause of the whole machine is one miss.
    """

    def __init__(self) -> None:
        self._missed, self._allowed = 0, _BEATS_TO_START

    @property
    def is_silent(self) -> bool:
        return self._missed > _BEATS_UNTIL_SILENT

    def beat(self) -> None:
        self._missed, self._allowed = 0, _BEATS_UNTIL_HUNG

    async def watch(self, on_hang: Callable[[], object]) -> None:
        while self._missed <= self._allowed:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            self._missed += 1
        on_hang()
