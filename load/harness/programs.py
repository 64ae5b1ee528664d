"""Runs the programs that stand beside the server, on loopback ports that stay ours."""

import os
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from load.harness.watching import soon

DEPLOY = Path(__file__).parents[2] / "deploy"


def installed(program: str) -> str:
    # Debian puts HAProxy where only root's PATH looks.
    found = shutil.which(program) or shutil.which(program, path="/usr/sbin")
    return found or sys.exit(f"{program} is missing; .ci/run shows where to get it.")


@contextmanager
def reserved_address() -> Iterator[str]:
    """A port for which a listener must ask by number, so that no other gets it in a restart."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{holder.getsockname()[1]}"


def port_of(address: str) -> int:
    return int(address.rpartition(":")[2])


@contextmanager
def listening(
    program: str, *arguments: str, address: str, log: Path, env: Mapping[str, str] | None = None
) -> Iterator[None]:
    """Runs a program, with no other environment than `env`, once it listens at `address`."""

    def accepts() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port_of(address))) == 0

    with log.open("wb") as output:
        process = subprocess.Popen(
            [installed(program), *arguments],
            env={"PATH": os.defpath, **(env or {})},
            cwd=log.parent,
            stdout=output,
            stderr=output,
        )
    try:
        if not soon(lambda: process.poll() is not None or accepts()) or process.poll() is not None:
            raise RuntimeError(f"{program} did not start:\n{log.read_text()}")
        yield
    finally:
        process.kill()
        process.wait()
