"""Latency against offered load, in open loop, up to saturation. Draws docs/latency.png."""

import math
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from load.bench.measuring import h2load
from load.drills.drill import Drill
from load.drills.prober import percentile
from load.harness.callers import framed
from load.harness.launch import Server, running_server
from load.harness.proof import CALLS, require
from load.harness.watching import is_idle, soon
from load.harness.wire import path_of
from load.harness.workload import BATCH_SIZE, Workload
from titlebout.v1.adjudication_pb2 import ResolveRequest

_INCHES_A_PANEL = (5, 3.6)
_DOTS_AN_INCH = 110
PICTURE = Path(__file__).parents[2] / "docs" / "latency.png"
# Loads rise by equal shares of the rate in closed loop, and at most to this many times that.
MOST_LOAD = 1.5
# A server that answers less than this share of what is offered has a queue that grows.
KEEPING_UP = 0.97
CLOSED_LOOP_STREAMS = 16
# Above 100 a second, a connection of h2load's sends in bursts.
_MOST_A_CONNECTION = 90
# So many that no request waits for an earlier answer, which would hide the wait.
_STREAMS = 10_000
# Connections open one by one, which spreads their requests evenly.
_OPENING_GAP_MS = 1
_PATIENCE_SECONDS = 60


class Point(NamedTuple):
    calls: int
    # Calls a second, both as measured.
    offered: float
    answered: float
    # Seconds from a request's first byte to its answer's last.
    p50: float
    p99: float


def offer(address: str, path: str, request: bytes, rate: float, seconds: float) -> Point:
    connections = math.ceil(rate / _MOST_A_CONNECTION)
    gap_ms = max(_OPENING_GAP_MS, round(1000 / rate))
    calls = connections * max(2, round(rate * seconds / connections))
    with TemporaryDirectory() as folder:
        body, log = Path(folder, "request"), Path(folder, "log")
        body.write_bytes(framed(request))
        command = [
            "h2load",
            f"--requests={calls}",
            f"--clients={connections}",
            f"--rps={rate / connections}",
            "--rate=1",
            f"--rate-period={gap_ms}ms",
            f"--max-concurrent-streams={_STREAMS}",
            "--header=content-type: application/grpc",
            "--header=te: trailers",
            f"--data={body}",
            f"--log-file={log}",
            f"http://{address}{path}",
        ]
        subprocess.run(command, capture_output=True, check=True, timeout=_PATIENCE_SECONDS)
        rows = [line.split("\t") for line in log.read_text(encoding="ascii").splitlines()]
    require(len(rows) == calls, f"h2load sent {len(rows)} of {calls} requests")
    starts = [int(row[0]) / 1e6 for row in rows]
    waits = [int(row[2]) / 1e6 for row in rows]
    ends = [start + wait for start, wait in zip(starts, waits, strict=True)]
    return Point(calls, _rate(starts), _rate(ends), percentile(waits, 0.5), percentile(waits, 0.99))


def _rate(times: list[float]) -> float:
    return (len(times) - 1) / (max(times) - min(times))


class Curve(NamedTuple):
    title: str
    points: Sequence[Point]


def draw(curves: Sequence[Curve], picture: Path) -> None:
    width, height = _INCHES_A_PANEL
    figure = Figure((width * len(curves), height), _DOTS_AN_INCH, layout="constrained")
    for place, (title, points) in enumerate(curves, 1):
        panel = figure.add_subplot(1, len(curves), place)
        offered = [point.offered for point in points]
        panel.plot(offered, [point.p99 * 1000 for point in points], "s--", label="p99", color="C1")
        panel.plot(offered, [point.p50 * 1000 for point in points], "o-", label="p50", color="C0")
        panel.set(title=title, xlabel="Calls offered a second", ylabel="Latency, ms", yscale="log")
        panel.set_xlim(left=0)
        panel.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
        panel.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
        panel.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        panel.yaxis.set_minor_formatter(NullFormatter())
        panel.grid(alpha=0.3)
        panel.legend(loc="upper left")
    figure.savefig(picture)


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
        soon(lambda: is_idle(server))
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
