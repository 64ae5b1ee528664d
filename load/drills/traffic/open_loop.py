"""Has h2load send one gRPC request at a steady rate, however late the answers are."""

import math
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from load.drills.traffic.callers import framed
from load.drills.traffic.prober import percentile
from load.harness.proof import require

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
