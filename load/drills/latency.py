"""Latency against offered load, in open loop, up to saturation. Draws docs/latency.png."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from load.bench.measuring import h2load
from load.drills.drill import Drill
from load.drills.latency_plot import Curve, draw
from load.drills.programs.watching import comes_true, is_idle
from load.drills.traffic.open_loop import Point, offer
from load.harness.launch import Server, running_server
from load.harness.proof import CALLS
from load.harness.wire import path_of
from load.harness.workload import BATCH_SIZE, Workload
from titlebout.v1.adjudication_pb2 import ResolveRequest

PICTURE = Path(__file__).parents[2] / "docs" / "latency.png"
# Loads rise by equal shares of the rate in closed loop, and at most to this many times that.
MOST_LOAD = 1.5
# A server that answers less than this share of what is offered has a queue that grows.
KEEPING_UP = 0.97
CLOSED_LOOP_STREAMS = 16


def run(drill: Drill) -> None:
    workload = Workload(seed=1)
    check = workload.check("knockdown", "revised")
    check.ClearField("seed")
    subjects = [
        ("Resolve", "Resolve: a knockdown check", ResolveRequest(check=check), 10_000),
        ("ResolveBatch", f"ResolveBatch: {BATCH_SIZE:,} recurring checks", workload.batch(), 200),
    ]
    curves = []
    with running_server() as server:
        for method, title, request, trial_calls in subjects:
            drill.note(title)
            drill.note(
                f"{'offered/s':>10} {'answered/s':>11} {'p50 ms':>9} {'p99 ms':>9} {'calls':>8}"
            )
            points = list(_ramp(drill, server, method, request.SerializeToString(), trial_calls))
            kept_up = [point.offered for point in points if _keeps_up(point)]
            drill.aim(bool(kept_up), f"keeps up with {max(kept_up, default=0):,.0f} calls a second")
            curves.append(Curve(title, points))
    with TemporaryDirectory() as folder:
        picture = drill.size(PICTURE, Path(folder, PICTURE.name))
        draw(curves, picture)
        drill.note(f"drew {picture}")


def _ramp(
    drill: Drill, server: Server, method: str, request: bytes, trial_calls: int
) -> Iterator[Point]:
    path, (step, seconds) = path_of(method), drill.size((0.1, 5.0), (0.4, 0.5))
    trial = h2load.drive(server.address, path, request, trial_calls, CLOSED_LOOP_STREAMS)
    for number in range(1, int(MOST_LOAD / step) + 1):
        before = server.metric(CALLS, method=method, code="OK")
        point = offer(server.address, path, request, number * step * trial.calls_a_second, seconds)
        comes_true(lambda: is_idle(server))
        # h2load cannot see a gRPC status, and far past saturation gRPC sheds calls.
        if lost := point.calls - round(server.metric(CALLS, method=method, code="OK") - before):
            drill.note(f"{point.offered:>10,.0f}   {lost:,} of {point.calls:,} calls were shed")
            return
        drill.note(
            f"{point.offered:>10,.0f} {point.answered:>11,.0f}"
            f" {point.p50 * 1000:>9.2f} {point.p99 * 1000:>9.2f} {point.calls:>8,}"
        )
        yield point
        if not _keeps_up(point):
            return
    drill.aim(False, f"the server was not saturated at {MOST_LOAD} times its rate in closed loop")


def _keeps_up(point: Point) -> bool:
    return point.answered >= KEEPING_UP * point.offered
