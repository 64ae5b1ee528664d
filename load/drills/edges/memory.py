"""A server whose memory the kernel caps."""

import re
import resource
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from load.drills.drill import Drill
from load.harness.launch import TITLEBOUT, Server, running_server
from titlebout_server.settings import Limits

_MEGABYTE = 1024 * 1024
_CAP = 1024 * _MEGABYTE
# RLIMIT_DATA counts all private memory that can be written, whether or not it has been touched.
_CAPPED = ("prlimit", f"--data={_CAP}")
# OpenBLAS would else reserve memory for every core of the machine, though nothing here calls it.
_ENVIRONMENT = {"TITLEBOUT_CHECKS_ONLY": "false", "OPENBLAS_NUM_THREADS": "1"}


def show_that_the_cap_holds(drill: Drill) -> None:
    def complaint(size: int) -> bytes:
        command = [*_CAPPED, sys.executable, "-c", f"bytes({size})"]
        return subprocess.run(command, capture_output=True).stderr

    drill.require(
        not complaint(_CAP // 2) and b"MemoryError" in complaint(_CAP),
        f"under the cap, a process can take half of {_CAP // _MEGABYTE} MiB, but not all",
    )


@contextmanager
def capped_server(drill: Drill, limits: Limits, keys: Sequence[str] = ()) -> Iterator[Server]:
    """It serves bouts, but its kernel is not ready yet."""
    flags = [
        f"--{name.replace('_', '-')}={value}"
        for name, value in asdict(limits).items()
        if value != getattr(Limits, name)
    ]
    drill.note(f"a server with {' '.join(flags)}")
    env = _ENVIRONMENT | ({"TITLEBOUT_API_KEYS": ",".join(keys)} if keys else {})
    with running_server(*flags, env=env, command=(*_CAPPED, *TITLEBOUT, "serve")) as server:
        server.headers = {"x-api-key": keys[0]} if keys else {}
        yield server
        pid = server.process.pid
        cap = resource.prlimit(pid, resource.RLIMIT_DATA)[0]
        peak = re.findall(r"VmHWM:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text())[0]
        errors = server.metric("titlebout_calls_total", code="INTERNAL")
        drill.require(
            cap == _CAP and not errors,
            f"under a cap of {cap // _MEGABYTE} MiB it peaked at {int(peak) // 1024} MiB resident, "
            f"with {errors:.0f} internal errors",
        )
