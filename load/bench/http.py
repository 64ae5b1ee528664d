"""A JSON Resolve against a connectrpc handler that does nothing."""

import statistics
from collections.abc import Iterator

from google.protobuf.json_format import MessageToJson

from load.bench.baselines import bare_connect
from load.bench.baselines.bare_server import running_bare_server
from load.bench.measuring import h2load
from load.bench.measuring.bench import Bench
from load.bench.measuring.rows import Row, Side, compare
from load.bench.resolve import PATH, SeedlessCheck
from load.harness.proof import CHECKS, counting, require
from titlebout.v1.adjudication_pb2 import ResolveResponse
from titlebout_server.speedups.json_replies import from_binary

TARGET = 0.7
CONNECTIONS = 16
SIZE_TOLERANCE = 0.15


def reply_of_size(check: SeedlessCheck, size: int) -> ResolveResponse:
    """A real ruling, its sentence padded until connectrpc's own JSON has this size."""
    reply = ResolveResponse()
    fitting = (each for each in check.replies[:100] if len(MessageToJson(each)) <= size)
    reply.CopyFrom(max(fitting, key=ResolveResponse.ByteSize))
    reply.ruling.sentence += "." * (size - len(MessageToJson(reply)))
    return reply


def rows(bench: Bench) -> Iterator[Row]:
    check = SeedlessCheck(bench, "knockdown")
    body, calls = MessageToJson(check.request, indent=None).encode(), check.calls
    sizes = (len(from_binary(ResolveResponse, each.SerializeToString())) for each in check.replies)
    size = round(statistics.fmean(sizes))

    def run(address: str) -> float:
        done = h2load.drive_json(address, PATH, body, calls, CONNECTIONS)
        error = abs(done.mean_reply_bytes / size - 1)
        require(error < SIZE_TOLERANCE, f"Replies averaged {done.mean_reply_bytes}, not {size}")
        return done.calls_a_second

    def run_ours(turn: int) -> float:
        with counting(bench.server, "Resolve", CHECKS, calls, calls):
            return run(bench.server.http_address)

    with running_bare_server(reply_of_size(check, size), bare_connect.__name__) as address:
        bare = Side(f"bare connectrpc, {size}-byte reply", "calls", lambda _: run(address))
        yield compare("Resolve as JSON", Side("ours", "calls", run_ours), bare, TARGET, bench.pairs)
