"""How a tournament's time and memory grow with its bouts, and how long Swiss pairing takes."""

import time
from collections.abc import Iterator

import psutil

from load.bench.matchup import DEADLINE_SECONDS
from load.bench.measuring.bench import Bench
from load.bench.measuring.fields import request, timed
from load.bench.measuring.rows import Row
from load.harness.launch import Server, running_server
from load.harness.proof import BOUTS, require
from load.harness.wire import connect
from titlebout.v1 import tournament_service_pb2 as pb
from titlebout.v1.tournament_service_pb2_grpc import TournamentServiceStub
from titlebout_engine import TournamentFormat

TARGET_TIMES_AS_LONG = 12
TARGET_GROWTH_MEGABYTES = 10
TARGET_PAIRING_SECONDS = 5
BOUTS_PER_PAIRING = 25
SWISS_ROUNDS = 10


def rows(bench: Bench) -> Iterator[Row]:
    with running_server(bouts=True) as server, connect(server.address) as channel:
        stub = TournamentServiceStub(channel)
        yield from growth(server, stub, 20 if bench.smoke else 200)
        yield pairing(stub, 130 if bench.smoke else 1_000)


def growth(server: Server, stub: TournamentServiceStub, size: int) -> Iterator[Row]:
    process = psutil.Process(server.process.pid)

    def measure(bouts_per_pairing: int) -> tuple[int, float, float]:
        asked = request(
            size, TournamentFormat.ROUND_ROBIN, False, bouts_per_pairing=bouts_per_pairing
        )
        before, peak = server.metric(BOUTS), 0

        def watched() -> Iterator[pb.RunTournamentResponse]:
            nonlocal peak
            for message in stub.RunTournament(asked, timeout=DEADLINE_SECONDS):
                peak = max(peak, process.memory_info().rss)
                yield message

        run = timed(watched(), asked)
        require(server.metric(BOUTS) - before == run.bouts, "The server counted other bouts")
        return run.bouts, run.seconds, peak / 1e6

    measure(BOUTS_PER_PAIRING)
    (few, short, small), (many, long, large) = (
        measure(BOUTS_PER_PAIRING),
        measure(10 * BOUTS_PER_PAIRING),
    )
    require(many == 10 * few, f"{many} bouts are not ten times {few}")
    detail = f"{short:.2f} s for {few:,} listed bouts; {long:.2f} s for {many:,}"
    name = "Tournament time, 10 times as large"
    yield Row(name, [long / short], "x", under=TARGET_TIMES_AS_LONG, detail=detail)
    detail = f"peak: {small:.1f} MB in {few:,} listed bouts; {large:.1f} MB in {many:,}"
    name = "Tournament memory growth"
    yield Row(name, [large - small], " MB", under=TARGET_GROWTH_MEGABYTES, detail=detail)


def pairing(stub: TournamentServiceStub, size: int) -> Row:
    """The wait for a round's first bouts holds its pairing, and some milliseconds of fighting."""
    asked = request(size, TournamentFormat.SWISS, False, swiss_rounds=SWISS_ROUNDS)
    waits, met = dict[int, float](), set[frozenset[int]]()

    def watched() -> Iterator[pb.RunTournamentResponse]:
        latest = time.perf_counter()
        for message in stub.RunTournament(asked, timeout=DEADLINE_SECONDS):
            now, bouts = time.perf_counter(), message.bouts.bouts
            if bouts:
                waits.setdefault(bouts[0].stage, now - latest)
                met.update(frozenset((bout.red, bout.blue)) for bout in bouts)
            if bouts or message.HasField("start"):
                latest = now
            yield message

    run = timed(watched(), asked)
    require(len(waits) == SWISS_ROUNDS, f"{len(waits)} rounds were played")
    require(len(met) == run.bouts, "A pairing was repeated")
    detail = f"{size:,} entrants; by round: " + ", ".join(f"{s:.2f}" for s in waits.values())
    slowest = [max(waits.values())]
    return Row("Slowest Swiss pairing", slowest, " s", under=TARGET_PAIRING_SECONDS, detail=detail)
