"""How much memory the server holds, and how soon after its launch it answers."""

import time
from collections.abc import Iterator

from load.bench.checks.batch import send_once
from load.bench.measuring.bench import Bench
from load.bench.measuring.rows import Row
from load.harness.launch import running_server
from load.harness.proof import require
from load.harness.watching import megabytes
from load.harness.wire import call, connect, path_of
from load.harness.workload import BATCH_SIZE, Workload
from titlebout.v1.adjudication_pb2 import ResolveRequest, ResolveResponse

TARGET_MEGABYTES = 100
TARGET_START_SECONDS = 2
FLOOD_BATCHES = 150
STARTS = 5


def seconds_to_first_answer(request: ResolveRequest, expected: ResolveResponse) -> float:
    started = time.perf_counter()
    with running_server() as server, connect(server.address) as channel:
        reply = call(channel, path_of("Resolve"), request.SerializeToString())
        seconds = time.perf_counter() - started
    require(ResolveResponse.FromString(reply) == expected, "The first ruling was wrong")
    return seconds


def rows(bench: Bench) -> Iterator[Row]:
    workload = Workload(seed=5)
    yield Row("Memory after the runs", [megabytes(bench.server)], " MB", under=TARGET_MEGABYTES)

    rates, peak = [], 0.0
    for _ in range(bench.scaled(FLOOD_BATCHES)):
        rates.append(send_once(bench.channel, workload.batch()))
        # A full memo empties a shelf, so the last reading need not be the highest.
        peak = max(peak, megabytes(bench.server))
    detail = f"the highest reading during {len(rates) * BATCH_SIZE:,} more varied checks"
    yield Row("Memory in a flood", [peak], " MB", under=TARGET_MEGABYTES, detail=detail)
    yield Row("ResolveBatch, no batch repeated", rates, " checks/s")

    request = ResolveRequest(check=workload.check("knockdown", "revised"))
    expected = bench.handlers.call("Resolve", request)
    starts = [seconds_to_first_answer(request, expected) for _ in range(bench.scaled(STARTS))]
    yield Row("Launch to first answer", starts, " s", under=TARGET_START_SECONDS)
