"""Starts a real Dask scheduler and its worker processes on free loopback ports."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import distributed

from load.harness.launch import START_SECONDS
from load.harness.watching import soon

WORKERS = 2
# Without these, Dask looks for a route to a public address and serves HTTP on every interface.
LOOPBACK = ("--host=127.0.0.1", "--dashboard-address=127.0.0.1:0", "--no-dashboard")


@dataclass
class Cluster:
    address: str
    scheduler: subprocess.Popen[bytes]
    workers: list[subprocess.Popen[bytes]]
    client: Any

    def tasks_done(self) -> dict[str, int]:
        """By the address of each living worker."""
        counts: dict[str, int] = self.client.run(
            lambda dask_worker: dask_worker.state.executed_count
        )
        return counts


@contextmanager
def running_cluster() -> Iterator[Cluster]:
    """Two workers of one thread each. Nothing restarts one that is killed."""
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(TemporaryDirectory()))
        log_path, contact = folder / "dask.log", folder / "scheduler.json"
        log = cleanup.enter_context(log_path.open("wb"))
        processes = []

        def start(role: str, *flags: str) -> None:
            command = [sys.executable, "-m", f"distributed.cli.dask_{role}", *LOOPBACK, *flags]
            process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
            cleanup.callback(process.wait)
            cleanup.callback(process.kill)
            processes.append(process)

        def wait_until(holds: Callable[[], object]) -> None:
            soon(lambda: holds() or any(p.poll() is not None for p in processes), START_SECONDS)
            if not holds():
                raise RuntimeError(f"The cluster did not start:\n{log_path.read_text()}")

        start("scheduler", "--port=0", f"--scheduler-file={contact}")
        wait_until(lambda: _address_in(contact))
        address = _address_in(contact)
        for _ in range(WORKERS):
            start("worker", address, "--nthreads=1", "--no-nanny", f"--local-directory={folder}")
        connect: Any = distributed.Client
        client = cleanup.enter_context(connect(address, set_as_default=False))
        wait_until(lambda: len(client.nthreads()) == WORKERS)
        yield Cluster(address, processes[0], processes[1:], client)


def _address_in(contact: Path) -> str:
    with suppress(FileNotFoundError, json.JSONDecodeError):
        return str(json.loads(contact.read_text())["address"])
    return ""
