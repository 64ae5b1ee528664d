"""Drives an RPC with h2load, which repeats one request as fast as it is answered."""

import re
import struct
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from load.harness.programs import installed
from load.harness.proof import WrongAnswer, require

_FRAME_HEADER = struct.Struct(">?I")
PATIENCE_SECONDS = 60
_SUMMARY = re.compile(
    r"finished in (?P<time>[\d.]+)(?P<unit>us|ms|s),.*"
    r" (?P<succeeded>\d+) succeeded,.*\((?P<data>\d+)\) data",
    re.DOTALL,
)
SECONDS_IN = {"us": 1e-6, "ms": 1e-3, "s": 1.0}


class Run(NamedTuple):
    calls_a_second: float
    mean_reply_bytes: float


def drive(
    address: str,
    path: str,
    request: bytes,
    calls: int,
    streams: int,
    connections: int = 1,
    messages: int = 1,
) -> Run:
    """h2load cannot see a gRPC status, so the caller must prove that the replies were good."""
    options = [
        f"--clients={connections}",
        f"--max-concurrent-streams={streams}",
        "--header=content-type: application/grpc",
        "--header=te: trailers",
    ]
    body = messages * (_FRAME_HEADER.pack(False, len(request)) + request)
    run = _drive(address, path, body, calls, options)
    return Run(run.calls_a_second * messages, run.mean_reply_bytes / messages - _FRAME_HEADER.size)


def drive_http(
    address: str, path: str, codec: str, request: bytes, calls: int, connections: int
) -> Run:
    options = ["--h1", f"--clients={connections}", f"--header=content-type: application/{codec}"]
    return _drive(address, path, request, calls, options)


def _drive(address: str, path: str, request: bytes, calls: int, options: list[str]) -> Run:
    with TemporaryDirectory() as folder:
        body = Path(folder, "request")
        body.write_bytes(request)
        command = [
            installed("h2load"),
            f"--requests={calls}",
            f"--data={body}",
            *options,
            f"http://{address}{path}",
        ]
        done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    summary = _SUMMARY.search(done.stdout)
    if done.returncode or not summary:
        raise WrongAnswer(f"h2load failed on {path}: {done.stderr or done.stdout}")
    succeeded = int(summary["succeeded"])
    require(succeeded == calls, f"{path}: {succeeded} of {calls} calls were answered")
    seconds = float(summary["time"]) * SECONDS_IN[summary["unit"]]
    return Run(calls / seconds, int(summary["data"]) / calls)
