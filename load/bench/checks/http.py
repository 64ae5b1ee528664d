"""Resolve over HTTP against an ASGI app that does nothing."""

import statistics
from collections.abc import Iterator

from google.protobuf.json_format import MessageToJson

from load.bench.baselines import bare_asgi
from load.bench.baselines.bare_server import running_bare_server
from load.bench.checks.resolve import PATH, SeedlessCheck
from load.bench.measuring import h2load
from load.bench.measuring.bench import Bench
from load.bench.measuring.rows import Row, Side, compare
from load.harness.proof import CHECKS, counting, require
from titlebout.v1.adjudication_pb2 import ResolveResponse
from titlebout_server.speedups.json_replies import from_binary

JSON_TARGET = 0.25
PROTOBUF_TARGET = 0.35
CONNECTIONS = 16
SIZE_TOLERANCE = 0.15


def against_bare_app(
    check: SeedlessCheck, name: str, codec: str, body: bytes, replies: list[bytes], target: float
) -> Row:
    bench, calls, size = check.bench, check.calls, round(statistics.fmean(map(len, replies)))

    def run(address: str) -> float:
        done = h2load.drive_http(address, PATH, codec, body, calls, CONNECTIONS)
        error = abs(done.mean_reply_bytes / size - 1)
        require(error < SIZE_TOLERANCE, f"Replies averaged {done.mean_reply_bytes}, not {size}")
        return done.calls_a_second

    def run_ours(turn: int) -> float:
        with counting(bench.server, "Resolve", CHECKS, calls, calls):
            return run(bench.server.http_address)

    with running_bare_server(bytes(size), bare_asgi.__name__) as address:
        bare = Side(f"bare ASGI, {size}-byte reply", "calls", lambda _: run(address))
        return compare(name, Side("ours", "calls", run_ours), bare, target, bench.pairs)


def rows(bench: Bench) -> Iterator[Row]:
    check = SeedlessCheck(bench, "knockdown")
    binary = [reply.SerializeToString() for reply in check.replies]
    texts = [from_binary(ResolveResponse, reply) for reply in binary]
    body = MessageToJson(check.request, indent=None).encode()
    yield against_bare_app(check, "Resolve as JSON", "json", body, texts, JSON_TARGET)
    name = "Resolve as protobuf over HTTP"
    yield against_bare_app(check, name, "proto", check.body, binary, PROTOBUF_TARGET)
