"""Resolve against a server that does nothing, and checks on streams against Resolve."""

import math
import statistics
from collections.abc import Iterator
from functools import cache

from load.bench.baselines.bare_server import running_bare_server
from load.bench.measuring import h2load
from load.bench.measuring.bench import Bench
from load.bench.measuring.rows import Row, Side, compare
from load.harness.proof import CHECKS, counting, require
from load.harness.wire import call, path_of
from load.harness.workload import Workload
from titlebout.v1.adjudication_pb2 import ResolveRequest, ResolveResponse
from titlebout_server.handlers.registry import Handlers

TARGET = 0.75
STREAM_TARGET = 2.5
KINDS = ("knockdown", "cut", "foul")
PATH = path_of("Resolve")
CALLS = 1_000
STREAMS = 64
CHECKS_A_STREAM = 50
SAMPLE_REPLIES = 4_000
# Chance alone strays this many standard errors less than once in ten million runs.
STANDARD_ERRORS = 7


class SeedlessCheck:
    """One request with no seed, so that the server rolls anew for each call."""

    def __init__(self, bench: Bench, kind: str) -> None:
        self.bench, self.kind, self.calls = bench, kind, bench.scaled(CALLS)
        self.request = ResolveRequest(check=Workload(seed=1).check(kind, "revised"))
        self.request.check.ClearField("seed")
        self.body = self.request.SerializeToString()
        self.replies = _sample_replies(self.body)
        sizes = [reply.ByteSize() for reply in self.replies]
        self.mean_size, self.size_deviation = statistics.fmean(sizes), statistics.stdev(sizes)

    def typical_reply(self) -> ResolveResponse:
        """A real ruling, its sentence padded to bring it to the mean size."""
        size = round(self.mean_size)
        fitting = (reply for reply in self.replies if reply.ByteSize() <= size)
        reply = ResolveResponse()
        reply.CopyFrom(max(fitting, key=ResolveResponse.ByteSize))
        while reply.ByteSize() < size:
            reply.ruling.sentence += "."
        return reply

    def run(self, turn: int) -> float:
        server = self.bench.server
        reply = ResolveResponse.FromString(call(self.bench.channel, PATH, self.body))
        replayed = _reply_to(self.bench.handlers, self.body, reply.ruling.seed)
        require(reply == replayed, f"{self.kind}: seed {reply.ruling.seed} got a wrong ruling")
        with counting(server, "Resolve", CHECKS, self.calls, self.calls):
            run = h2load.drive(server.address, PATH, self.body, self.calls, STREAMS)
        return self._proven(run, self.calls)

    def run_on_streams(self) -> float:
        server, each = self.bench.server, self.bench.scaled(CHECKS_A_STREAM)
        path = path_of("ResolveStream")
        with counting(server, "ResolveStream", CHECKS, STREAMS, STREAMS * each):
            run = h2load.drive(server.address, path, self.body, STREAMS, STREAMS, messages=each)
        return self._proven(run, STREAMS * each)

    def _proven(self, run: h2load.Run, checks: int) -> float:
        error = self.size_deviation * math.sqrt(1 / checks + 1 / SAMPLE_REPLIES)
        require(
            abs(run.mean_reply_bytes - self.mean_size) <= STANDARD_ERRORS * error,
            f"{self.kind}: replies averaged {run.mean_reply_bytes} bytes, not {self.mean_size}",
        )
        return run.calls_a_second


def _reply_to(handlers: Handlers, body: bytes, seed: int) -> ResolveResponse:
    seeded = ResolveRequest.FromString(body)
    seeded.check.seed = seed
    reply: ResolveResponse = handlers.call("Resolve", seeded)
    return reply


@cache
def _sample_replies(body: bytes) -> list[ResolveResponse]:
    handlers = Handlers()
    return [_reply_to(handlers, body, seed) for seed in range(SAMPLE_REPLIES)]


def against_resolve(bench: Bench, name: str, bulk: Side, target: float) -> Row:
    """A bulk path against Resolve, whose three checks take the pairs in turn."""
    checks = [SeedlessCheck(bench, kind) for kind in KINDS]
    single = Side("Resolve", "checks", lambda turn: checks[turn % len(checks)].run(turn))
    return compare(name, bulk, single, target, bench.pairs)


def against_bare_server(check: SeedlessCheck) -> Row:
    reply = check.typical_reply()
    size = reply.ByteSize()
    with running_bare_server(reply.SerializeToString()) as address:

        def run_bare(turn: int) -> float:
            run = h2load.drive(address, PATH, check.body, check.calls, STREAMS)
            require(run.mean_reply_bytes == size, "The bare server left calls without a reply")
            return run.calls_a_second

        ours = Side("Resolve", "calls", check.run)
        bare = Side(f"bare grpc.aio, {size}-byte reply", "calls", run_bare)
        return compare(f"Resolve, {check.kind}", ours, bare, TARGET, check.bench.pairs)


def rows(bench: Bench) -> Iterator[Row]:
    checks = [SeedlessCheck(bench, kind) for kind in KINDS]
    yield from map(against_bare_server, checks)
    streams = Side("streams", "checks", lambda turn: checks[turn % len(checks)].run_on_streams())
    yield against_resolve(bench, "Checks on streams", streams, STREAM_TARGET)
