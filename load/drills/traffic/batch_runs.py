"""Timed runs of batches over two connections, spread evenly over a server's workers."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from queue import SimpleQueue

import grpc
import psutil

from load.drills.traffic.spreading import connection_to, serving_pids
from load.harness.launch import Server
from load.harness.proof import CHECKS, counting
from load.harness.wire import call, connect, path_of
from load.harness.workload import BATCH_SIZE

METHOD = "ResolveBatch"
CONNECTIONS = 2
# On each connection, so that a worker has its next batch while a reply travels.
_IN_FLIGHT = 3


@dataclass
class Run:
    checks: int
    seconds: float = 0
    generator_cpu: float = 0
    server_cpu: float = 0

    @property
    def rate(self) -> float:
        return self.checks / self.seconds


def send_all(server: Server, batches: Sequence[bytes]) -> tuple[Run, list[bytes]]:
    """Each batch takes the first connection with room, since two cores are seldom equally fast."""
    with_room = SimpleQueue[grpc.Channel]()

    def opened() -> grpc.Channel:
        channel = connect(server.address)
        call(channel, path_of("ListEditions"), b"")
        return channel

    def send(batch: bytes) -> bytes:
        channel = with_room.get()
        try:
            return call(channel, path_of(METHOD), batch)
        finally:
            with_room.put(channel)

    with ExitStack() as stack:
        pids = islice(cycle(serving_pids(server)), CONNECTIONS)
        for channel in [connection_to(server, pid, opened, stack) for pid in pids] * _IN_FLIGHT:
            with_room.put(channel)
        with (
            ThreadPoolExecutor(CONNECTIONS * _IN_FLIGHT) as senders,
            counting(server, METHOD, CHECKS, len(batches), len(batches) * BATCH_SIZE),
            _timed(server, len(batches)) as run,
        ):
            replies = list(senders.map(send, batches))
    return run, replies


@contextmanager
def _timed(server: Server, calls: int) -> Iterator[Run]:
    pids = {server.process.pid, *serving_pids(server)}
    processes = [psutil.Process(pid) for pid in pids]

    def clocks() -> tuple[float, float, float]:
        server_cpu = sum(sum(process.cpu_times()[:2]) for process in processes)
        return time.perf_counter(), time.process_time(), server_cpu

    run, before = Run(calls * BATCH_SIZE), clocks()
    yield run
    run.seconds, run.generator_cpu, run.server_cpu = (
        now - then for now, then in zip(clocks(), before, strict=True)
    )
