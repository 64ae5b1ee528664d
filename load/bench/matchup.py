"""SimulateMatchup: what a second thread gains, what gRPC costs, and the memory that it takes."""

import time
from collections.abc import Callable, Iterator
from functools import partial

import psutil

from load.bench.measuring.bench import Bench
from load.bench.measuring.rows import Row, Side, compare
from load.harness.launch import Server, running_server
from load.harness.proof import BOUTS, counting, require
from load.harness.wire import connect
from titlebout.v1.bout_service_pb2 import SimulateMatchupRequest, SimulateMatchupResponse
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub

METHOD = "SimulateMatchup"
TARGET_TWO_THREADS = 1.7
TARGET_OVER_GRPC = 0.95
TARGET_GROWTH_MEGABYTES = 2
TARGET_REALISTIC = 0.85
SHORT_RUN = 100_000
LONG_RUN = 1_000_000
# A long run takes seconds, so it has one pair for this many of the other rows.
LONG_RUN_DIVISOR = 6
SMOKE_BOUTS = 50_000
DEADLINE_SECONDS = 300
SAMPLE_SECONDS = 0.02

Call = Callable[[SimulateMatchupRequest], SimulateMatchupResponse]


def request(bouts: int, seed: int, threads: int | None = None) -> SimulateMatchupRequest:
    return SimulateMatchupRequest(
        red_name="Granberry", blue_name="Echeverría", bouts=bouts, seed=seed, threads=threads
    )


class Agreement:
    """Times matchups, and requires all runs of one size and seed to give one answer."""

    def __init__(self) -> None:
        self._answers: dict[tuple[int, int], SimulateMatchupResponse] = {}

    def rate(self, call: Call, bouts: int, seed: int, threads: int | None = None) -> float:
        started = time.perf_counter()
        reply = call(request(bouts, seed, threads))
        seconds = time.perf_counter() - started
        ended = sum(method.all.count for method in reply.matchup.methods)
        require(ended == bouts, f"{ended} of {bouts} bouts had an ending")
        require(reply == self._answers.setdefault((bouts, seed), reply), "The odds differ")
        return bouts / seconds


def peak_megabytes(server: Server, stub: BoutServiceStub, bouts: int) -> float:
    process, peak = psutil.Process(server.process.pid), 0
    with counting(server, METHOD, BOUTS, calls=1, units=bouts):
        call = stub.SimulateMatchup.future(request(bouts, seed=0), timeout=DEADLINE_SECONDS)
        while not (peak and call.done()):
            peak = max(peak, process.memory_info().rss)
            time.sleep(SAMPLE_SECONDS)
    return peak / 1e6


def rows(bench: Bench) -> Iterator[Row]:
    short, long = (SMOKE_BOUTS // 10, SMOKE_BOUTS) if bench.smoke else (SHORT_RUN, LONG_RUN)
    agreed = Agreement()
    in_process = partial(agreed.rate, partial(bench.handlers.call, METHOD))
    two = Side("two threads", "bouts", partial(in_process, short, threads=2))
    one = Side("one thread", "bouts", partial(in_process, short, threads=1))
    yield compare(f"{METHOD}, two threads", two, one, TARGET_TWO_THREADS, bench.pairs)

    def call_realistic(asked: SimulateMatchupRequest) -> SimulateMatchupResponse:
        asked.options.edition = "realistic"
        reply: SimulateMatchupResponse = bench.handlers.call(METHOD, asked)
        require(reply.matchup.setup.options.distress_chart, "The distress chart was off")
        return reply

    realistic = Side(
        "realistic", "bouts", partial(Agreement().rate, call_realistic, short, threads=1)
    )
    revised = Side("revised", "bouts", one.run)
    yield compare(f"{METHOD}, realistic", realistic, revised, TARGET_REALISTIC, bench.pairs)

    with running_server(bouts=True) as server, connect(server.address) as channel:
        stub = BoutServiceStub(channel)
        small, large = (peak_megabytes(server, stub, bouts) for bouts in (short, long))
        detail = f"peak: {small:.1f} MB in {short:,} bouts; {large:.1f} MB in {long:,}"
        name = "Memory growth, 10 times the bouts"
        yield Row(name, [large - small], " MB", under=TARGET_GROWTH_MEGABYTES, detail=detail)

        def run_remote(turn: int) -> float:
            with counting(server, METHOD, BOUTS, calls=1, units=long):
                call = partial(stub.SimulateMatchup, timeout=DEADLINE_SECONDS)
                return agreed.rate(call, long, turn)

        remote = Side("gRPC", "bouts", run_remote)
        local = Side("in process", "bouts", partial(in_process, long))
        pairs = max(1, bench.pairs // LONG_RUN_DIVISOR)
        yield compare(f"{METHOD} over gRPC", remote, local, TARGET_OVER_GRPC, pairs)
