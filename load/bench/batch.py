"""ResolveBatch against Resolve, and its rate on checks that the server has never seen."""

import time
from collections.abc import Iterator

import grpc

from load.bench.bench import Bench
from load.bench.bulk import bulk_side
from load.bench.resolve import against_resolve
from load.bench.rows import Row
from load.launch import running_server
from load.proof import CHECKS, require
from load.wire import call, connect, path_of
from load.workload import BATCH_SIZE, Workload
from titlebout.v1.adjudication_pb2 import ResolveBatchRequest, ResolveBatchResponse

TARGET = 30
BODIES = 5
CALLS = 30
COLD_STARTS = 5


def send_once(channel: grpc.Channel, batch: ResolveBatchRequest) -> float:
    """The checks a second of one call, timed without this side's encoding and decoding."""
    body = batch.SerializeToString()
    started = time.perf_counter()
    reply = call(channel, path_of("ResolveBatch"), body)
    seconds = time.perf_counter() - started
    results = ResolveBatchResponse.FromString(reply).results
    ruled = [result.ruling.WhichOneof("kind") for result in results]
    asked = [check.WhichOneof("kind") for check in batch.checks]
    require(ruled == asked, "ResolveBatch did not rule on every check")
    return len(asked) / seconds


def on_a_new_server(batch: ResolveBatchRequest) -> float:
    with running_server() as server, connect(server.address) as channel:
        call(channel, path_of("ListEditions"), b"")  # Connects, but leaves the memo empty.
        return send_once(channel, batch)


def rows(bench: Bench) -> Iterator[Row]:
    workload = Workload(seed=2)
    batches = [workload.batch() for _ in range(BODIES)]
    ours = bulk_side(
        bench,
        "ResolveBatch",
        [(batch, bench.handlers.call("ResolveBatch", batch)) for batch in batches],
        calls=bench.scaled(CALLS),
        unit="checks",
        units_a_call=BATCH_SIZE,
        unit_counter=CHECKS,
    )
    yield against_resolve(bench, f"ResolveBatch, {BATCH_SIZE:,} mixed", ours, TARGET)
    cold = [on_a_new_server(batches[turn % BODIES]) for turn in range(bench.scaled(COLD_STARTS))]
    yield Row("ResolveBatch, cold memo", cold, " checks/s")
