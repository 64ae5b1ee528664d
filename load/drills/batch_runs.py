"""Timed runs of batches over two connections, spread evenly over a server's workers."""

import os
import subprocess
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import cycle, islice
from tempfile import NamedTemporaryFile

import grpc
import psutil

from load.bench.h2load import FRAME_HEADER, SUMMARY
from load.drills.programs import installed, soon
from load.drills.spreading import TRIES, connection_to, owners, serving_pids
from load.launch import PATIENCE_SECONDS, Server
from load.proof import CHECKS, WrongAnswer, counters, counting, growth, require, require_counted
from load.wire import call, connect, path_of
from load.workload import BATCH_SIZE

METHOD = "ResolveBatch"
CONNECTIONS = 2
# On each connection, so that a worker has its next batch while a reply travels.
_IN_FLIGHT = 3
_BUSY = "titlebout_calls_in_flight"


@dataclass
class Run:
    checks: int
    seconds: float = 0
    generator_cpu: float = 0
    server_cpu: float = 0

    @property
    def rate(self) -> float:
        return self.checks / self.seconds


def repeated(server: Server, batch: bytes, reply_bytes: int, calls: int) -> Run:
    """h2load sends one batch, again and again. It starts anew until its connections are spread."""
    with NamedTemporaryFile() as body:
        body.write(FRAME_HEADER.pack(False, len(batch)) + batch)
        body.flush()
        command = [
            installed("h2load"),
            *(f"--requests={calls}", f"--data={body.name}", f"--clients={CONNECTIONS}"),
            f"--max-concurrent-streams={_IN_FLIGHT}",
            *("--header=content-type: application/grpc", "--header=te: trailers"),
            f"http://{server.address}{path_of(METHOD)}",
        ]
        for _ in range(TRIES):
            before = _settled_counters(server)
            with _timed(server, calls) as run:
                output = _output_if_spread(server, command)
            if output is not None:
                break
        else:
            raise WrongAnswer(f"h2load's connections were not spread in {TRIES} tries")
    summary, due = SUMMARY.search(output), calls * (FRAME_HEADER.size + reply_bytes)
    require(bool(summary and int(summary["data"]) == due), f"{due} bytes were due:\n{output}")
    require_counted(growth(before, counters(server, METHOD, CHECKS)), METHOD, calls, run.checks)
    return run


def each_once(server: Server, batches: Sequence[bytes]) -> tuple[Run, list[bytes]]:
    """Sends encoded batches, which h2load cannot vary, and gives their replies undecoded."""

    def opened() -> grpc.Channel:
        channel = connect(server.address)
        call(channel, path_of("ListEditions"), b"")
        return channel

    with ExitStack() as stack:
        pids = islice(cycle(serving_pids(server)), CONNECTIONS)
        channels = [connection_to(server, pid, opened, stack) for pid in pids]
        pools = [stack.enter_context(ThreadPoolExecutor(_IN_FLIGHT)) for _ in channels]
        with (
            counting(server, METHOD, CHECKS, len(batches), len(batches) * BATCH_SIZE),
            _timed(server, len(batches)) as run,
        ):
            sent = [
                pool.submit(call, channel, path_of(METHOD), batch)
                for batch, pool, channel in zip(batches, cycle(pools), cycle(channels))
            ]
            replies = [reply.result() for reply in sent]
    return run, replies


def _output_if_spread(server: Server, command: list[str]) -> str | None:
    seen: dict[int, int] = {}

    def all_seen() -> bool:
        seen.update(owners(server))
        return len(seen) == CONNECTIONS or h2load.poll() is not None

    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as h2load:
        try:
            soon(all_seen)
            if len(seen) == CONNECTIONS and set(seen.values()) == set(serving_pids(server)):
                return h2load.communicate(timeout=PATIENCE_SECONDS)[0]
            return None
        finally:
            h2load.kill()


def _settled_counters(server: Server) -> dict[str, int]:
    """An abandoned try may have left batches behind."""
    soon(lambda: not owners(server))
    last = None
    while (now := counters(server, METHOD, CHECKS)) != last or server.metric(_BUSY):
        last = now
        time.sleep(0.05)
    return now


@contextmanager
def _timed(server: Server, calls: int) -> Iterator[Run]:
    pids = {server.process.pid, *serving_pids(server)}
    processes = [psutil.Process(pid) for pid in pids]

    def clocks() -> tuple[float, float, float]:
        # The first four times are this process's own, and those of the children that have ended.
        server_cpu = sum(sum(process.cpu_times()[:2]) for process in processes)
        return time.perf_counter(), sum(os.times()[:4]), server_cpu

    run, before = Run(calls * BATCH_SIZE), clocks()
    yield run
    run.seconds, run.generator_cpu, run.server_cpu = (
        now - then for now, then in zip(clocks(), before, strict=True)
    )
