"""ResolveBatch against Resolve, and its rate on checks that the server has never seen."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import grpc

from load.bench.checks.resolve import against_resolve
from load.bench.measuring.bench import Bench
from load.bench.measuring.bulk import STREAMS, bulk_side
from load.bench.measuring.rows import Row, Side
from load.harness.launch import running_server
from load.harness.proof import CHECKS, counting, require
from load.harness.wire import call, connect, path_of
from load.harness.workload import BATCH_SIZE, Workload
from titlebout.v1.adjudication_pb2 import ResolveBatchRequest, ResolveBatchResponse

TARGET = 35
NEVER_REPEATED_TARGET = 20
BODIES = 5
CALLS = 30
NEVER_REPEATED_CALLS = 16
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


def never_repeated(bench: Bench, workload: Workload) -> Side:
    """Every call has new fighters, inputs and seeds. h2load can only repeat, so threads call."""
    calls = bench.scaled(NEVER_REPEATED_CALLS)
    send = partial(call, bench.channel, path_of("ResolveBatch"))

    def run(turn: int) -> float:
        batches = [workload.batch() for _ in range(calls)]
        bodies = [batch.SerializeToString() for batch in batches]
        with (
            counting(bench.server, "ResolveBatch", CHECKS, calls, calls * BATCH_SIZE),
            ThreadPoolExecutor(STREAMS) as callers,
        ):
            started = time.perf_counter()
            replies = list(callers.map(send, bodies))
            seconds = time.perf_counter() - started
        for batch, reply in zip(batches, replies, strict=True):
            expected = bench.handlers.call("ResolveBatch", batch)
            require(ResolveBatchResponse.FromString(reply) == expected, "A new batch went wrong")
        return calls * BATCH_SIZE / seconds

    return Side("ResolveBatch", "checks", run)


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
    fresh = never_repeated(bench, workload)
    yield against_resolve(bench, "ResolveBatch, never repeated", fresh, NEVER_REPEATED_TARGET)
    cold = [on_a_new_server(batches[turn % BODIES]) for turn in range(bench.scaled(COLD_STARTS))]
    yield Row("ResolveBatch, cold memo", cold, " checks/s")
