"""One careless caller, with legal calls, against the server's memory and everyone else's time."""

import os
import re
import statistics
import struct
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

import grpc
from google.protobuf.message import Message

from load.drills.drill import Drill
from load.drills.edges import requests
from load.drills.programs.watching import IN_FLIGHT, RUNNING, comes_true, is_idle, megabytes
from load.drills.traffic.prober import prober
from load.harness.launch import TITLEBOUT, Server, running_server
from load.harness.sample_files import as_csv, sample_rows
from load.harness.wire import connect, path_of
from titlebout.v1 import adjudication_pb2 as pb
from titlebout.v1.adjudication_pb2_grpc import AdjudicationServiceStub
from titlebout.v1.bout_service_pb2 import ParseRosterRequest
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub
from titlebout_server.speedups.wire import embed

_MOST_MEGABYTES = 300
_MOST_HEALTH_SECONDS = 0.5
_MOST_TIMES_SLOWER = 5
_MOST_SMALL_CALL_SECONDS = 1
_MOST_LOOP_SECONDS = 0.05
_STALL_SECONDS = 4
_PATIENCE_SECONDS = 200
_MILLION = 1_000_000
_LOOK_UP = pb.LookUpRequest(chart="knockdown", columns=bytes(_MILLION), rolls=b"\1" * _MILLION)
_PARSE_ROSTER = "/titlebout.v1.BoutService/ParseRoster"


def run(drill: Drill) -> None:
    for connections in drill.size((1, 25), (25,)):
        _unread_replies(drill, connections)
    header, *rows = sample_rows()
    row_bytes = len(as_csv(rows)) / len(rows)
    many = rows * int(drill.size(9, 0.1) * _MILLION / row_bytes / len(rows))
    roster = ParseRosterRequest(content=as_csv([header, *many]))
    for connections in drill.size((1, 25), (25,)):
        _burst(drill, path_of("LookUp"), _LOOK_UP, drill.size(1_000, 100), connections)
        _burst(drill, _PARSE_ROSTER, roster, drill.size(150, 25), connections)
    with running_server(bouts=True) as server, connect(server.address) as channel:
        _beside_long_calls(drill, server, BoutServiceStub(channel))
        _costly_requests(drill, server, channel)
    _beside_a_busy_process(drill)


@contextmanager
def _within_memory(drill: Drill, what: str, *flags: str) -> Iterator[Server]:
    with running_server(*flags, bouts=True) as server:
        before = megabytes(server)
        yield server
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        rise = int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) * 1024 / _MILLION - before
        drill.require(rise < _MOST_MEGABYTES, f"{what}: memory rose by {rise:.0f} MB at most")


@contextmanager
def _running(*command: str) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def _seconds(call: Callable[..., object], request: Message) -> float:
    began = time.perf_counter()
    call(request, timeout=_PATIENCE_SECONDS)
    return time.perf_counter() - began


@contextmanager
def _sent_at_once(
    server: Server, path: str, request: Message, calls: int, connections: int, *flags: str
) -> Iterator[subprocess.Popen[bytes]]:
    """By h2load, which unlike gRPC's client holds only one copy of the request."""
    body = request.SerializeToString()
    with NamedTemporaryFile() as file:
        Path(file.name).write_bytes(struct.pack(">?I", False, len(body)) + body)
        with _running(
            *f"h2load -n {calls} -m {calls} -c {connections} -d {file.name}".split(),
            *("-H", "content-type: application/grpc", "-H", "te: trailers", *flags),
            f"http://{server.address}{path}",
        ) as process:
            yield process


def _unread_replies(drill: Drill, connections: int) -> None:
    what = f"300 unread LookUps (connections: {connections})"
    with (
        _within_memory(drill, what, f"--max-stall-seconds={_STALL_SECONDS}") as server,
        connect(server.address) as channel,
        _sent_at_once(server, path_of("LookUp"), _LOOK_UP, 300, connections, "--window-bits=0"),
    ):
        is_shown = comes_true(lambda: server.metric(IN_FLIGHT) > 200)
        time.sleep(_STALL_SECONDS / 2)
        seconds = _seconds(AdjudicationServiceStub(channel).LookUp, _LOOK_UP)
        claim = f"{what}: another caller's LookUp took {seconds:.2f} s"
        drill.aim(seconds < _MOST_SMALL_CALL_SECONDS, claim)
        drill.require(
            is_shown and comes_true(lambda: is_idle(server)),
            f"{what}: they show as in flight, and are dropped while the caller still waits",
        )


def _burst(drill: Drill, path: str, request: Message, calls: int, connections: int) -> None:
    method, slowest = path.rpartition("/")[2], 0.0
    what = f"{calls:,} of {method} at once (connections: {connections})"
    with (
        _within_memory(drill, what) as server,
        prober(server.address) as probe,
        _sent_at_once(server, path, request, calls, connections) as sending,
    ):
        give_up = time.monotonic() + _PATIENCE_SECONDS
        while not slowest or (sending.poll() is None and time.monotonic() < give_up):
            slowest = max(slowest, *probe(1).result()["health"])
        answered, refused = (
            server.metric("titlebout_calls_total", method=method, code=code)
            for code in ("OK", "RESOURCE_EXHAUSTED")
        )
        claim = f"{what}: {answered:.0f} answered and {refused:.0f} refused"
        drill.require(answered > 0 and answered + refused == calls, claim)
        drill.aim(slowest < _MOST_HEALTH_SECONDS, f"{what}: health took {slowest:.2f} s at most")


def _beside_long_calls(drill: Drill, server: Server, stub: BoutServiceStub) -> None:
    two_rows = ParseRosterRequest(content=as_csv(sample_rows()[:3]))
    long = [stub.SimulateMatchup.future(requests.matchup(50 * _MILLION)) for _ in range(2)]
    comes_true(lambda: server.metric(RUNNING) == len(long))
    small: list[Any] = [(stub.SimulateMatchup, requests.matchup(10)), (stub.ParseRoster, two_rows)]
    slowest = max(_seconds(*call) for call in small * drill.size(20, 2))
    drill.require(all(each.cancel() for each in long), "small calls pass two long matchups")
    drill.aim(slowest < _MOST_SMALL_CALL_SECONDS, f"the slowest of them took {slowest:.2f} s")


def _costly_requests(drill: Drill, server: Server, channel: grpc.Channel) -> None:
    faulty: Any = {"recovery": {"counts": [99] * 100}}
    batch = pb.ResolveBatchRequest(checks=[faulty] * 1_000).SerializeToString()
    many = drill.size(2 * _MILLION, 100_000)
    cases = {
        "1,000 faulty checks": ("ResolveBatch", batch, "OK"),
        f"{many:,} empty checks": ("ResolveBatch", embed(1, b"") * many, "RESOURCE_EXHAUSTED"),
        f"{many:,} empty cards": ("Resolve", embed(1, embed(2, b"") * many), "INVALID_ARGUMENT"),
    }
    with prober(server.address) as probe:
        for what, (method, body, code) in cases.items():
            rpc: Any = channel.unary_unary(path_of(method))
            probing, codes = probe(drill.size(5, 0.5)), set[str]()
            while not (codes and probing.done()):
                codes.add(rpc.future(body, timeout=_PATIENCE_SECONDS).code().name)
            drill.require(codes == {code}, f"{what}: {', '.join(codes)}")
            slowest = max(probing.result()["health"])
            drill.aim(slowest < _MOST_LOOP_SECONDS, f"{what}: health took {slowest:.3f} s at most")


def _beside_a_busy_process(drill: Drill) -> None:
    on_one_core = ("taskset", "-c", str(max(os.sched_getaffinity(0))))
    spin = f"import time\nend = time.time() + {_PATIENCE_SECONDS}\nwhile time.time() < end: pass"
    with (
        running_server(bouts=True, command=(*on_one_core, *TITLEBOUT, "serve")) as server,
        connect(server.address) as channel,
    ):
        stub: Any = BoutServiceStub(channel)
        calls = {
            "SimulateBout": requests.bout(events=True),
            "SimulateMatchup": requests.matchup(20_000),
        }

        def medians() -> list[float]:
            return [
                statistics.median(
                    _seconds(getattr(stub, name), request) for _ in range(drill.size(31, 5))
                )
                for name, request in calls.items()
            ]

        alone = medians()
        with _running(*on_one_core, sys.executable, "-c", spin), prober(server.address) as probe:
            shared, probing = medians(), probe(drill.size(5, 1))
            while not probing.done():
                _seconds(stub.SimulateBout, calls["SimulateBout"])
    for name, before, after in zip(calls, alone, shared, strict=True):
        claim = f"on a core with a busy process, {name} takes {after / before:.1f} times as long"
        drill.aim(after < _MOST_TIMES_SLOWER * before, claim)
    drill.note(f"beside bouts there, a check took {max(probing.result()['check']):.3f} s at most")
