"""How a server shares its cores: among workers, among calls, and with a busy process."""

import os
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from statistics import median
from timeit import repeat

from load.bench.measuring import h2load
from load.bench.measuring.rows import Side, compare
from load.drills.drill import Drill
from load.harness import requests
from load.harness.launch import TITLEBOUT, Server, running_server
from load.harness.proof import CHECKS, counting, require
from load.harness.sample_files import as_csv, sample_rows
from load.harness.watching import RUNNING, soon
from load.harness.wire import DEADLINE_SECONDS, connect, path_of
from load.harness.workload import BATCH_SIZE, Workload
from titlebout.v1.bout_service_pb2 import ParseRosterRequest
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub
from titlebout_server.settings import Limits

_TWO_WORKERS_GAIN = 1.7
_MOST_TIMES_SLOWER = 5
_MOST_SMALL_CALL_SECONDS = 1
# The system picks a connection's worker by a hash, so only many connections spread evenly.
_CONNECTIONS = 128
_SPIN = "import time\nwhile time.process_time() < 200: pass"


def run(drill: Drill) -> None:
    _two_workers(drill)
    on_one_core = ("taskset", "-c", str(max(os.sched_getaffinity(0))))
    with (
        running_server(bouts=True, command=(*on_one_core, *TITLEBOUT, "serve")) as server,
        connect(server.address) as channel,
    ):
        stub = BoutServiceStub(channel)
        _beside_a_busy_process(drill, stub, [*on_one_core, sys.executable, "-c", _SPIN])
        _beside_long_calls(drill, stub, server)


def _two_workers(drill: Drill) -> None:
    batch, calls = Workload(seed=3).batch().SerializeToString(), drill.size(3, 1) * _CONNECTIONS

    def rate(server: Server, turn: int) -> float:
        with counting(server, "ResolveBatch", CHECKS, calls, calls * BATCH_SIZE):
            done = h2load.drive(
                server.address, path_of("ResolveBatch"), batch, calls, 1, _CONNECTIONS
            )
        return done.calls_a_second

    with running_server("--workers=2") as two, running_server() as one:
        ours, other = (
            Side("two", "batches", partial(rate, two)),
            Side("one", "batches", partial(rate, one)),
        )
        row = compare("Two workers against one", ours, other, _TWO_WORKERS_GAIN, drill.size(15, 1))
    drill.aim(row.holds, f"two workers do {median(row.samples):.2f} times the batches of one")


def _seconds(drill: Drill, method: Callable[..., object], request: object) -> list[float]:
    call = partial(method, request, timeout=DEADLINE_SECONDS)
    return repeat(call, number=1, repeat=drill.size(31, 3))


def _beside_a_busy_process(drill: Drill, stub: BoutServiceStub, command: list[str]) -> None:
    for name, request in (
        ("SimulateBout", requests.bout(events=True)),
        ("SimulateMatchup", requests.matchup(20_000)),
    ):
        alone = median(_seconds(drill, getattr(stub, name), request))
        with subprocess.Popen(command) as busy:
            try:
                times = median(_seconds(drill, getattr(stub, name), request)) / alone
            finally:
                busy.kill()
        claim = f"on a core with a busy process, {name} takes {times:.1f} times as long"
        drill.aim(times < _MOST_TIMES_SLOWER, claim)


def _beside_long_calls(drill: Drill, stub: BoutServiceStub, server: Server) -> None:
    long = [stub.SimulateMatchup.future(requests.matchup(Limits.max_bouts)) for _ in range(2)]
    require(soon(lambda: server.metric(RUNNING) == len(long)), "The long matchups never ran")
    slowest = max(
        *_seconds(drill, stub.SimulateMatchup, requests.matchup(10)),
        *_seconds(drill, stub.ParseRoster, ParseRosterRequest(content=as_csv(sample_rows()[:3]))),
    )
    drill.require(all(each.cancel() for each in long), "small calls pass two long matchups")
    drill.aim(slowest < _MOST_SMALL_CALL_SECONDS, f"the slowest of them took {slowest:.2f} s")
