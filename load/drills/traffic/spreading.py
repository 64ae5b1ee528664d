"""Which worker has which connection. The kernel picks by a hash, so a spread takes some tries."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Protocol, TypeVar

import psutil

from load.drills.programs.running import port_of
from load.harness.launch import Server
from load.harness.proof import WrongAnswer

_TRIES = 40


class Closable(Protocol):
    def close(self) -> None: ...


C = TypeVar("C", bound=Closable)


def serving_pids(server: Server) -> list[int]:
    return server.worker_pids() or [server.process.pid]


def _owners(server: Server) -> dict[int, int]:
    """The process that serves each gRPC connection, by the caller's port."""
    return {
        connection.raddr.port: pid
        for pid in serving_pids(server)
        for connection in psutil.Process(pid).net_connections("tcp")
        if connection.status == psutil.CONN_ESTABLISHED
        and connection.raddr
        and connection.laddr.port == port_of(server.address)
    }


def connection_to(server: Server, pid: int, connect: Callable[[], C], cleanup: ExitStack) -> C:
    """`connect` opens a connection and makes a call on it."""
    for _ in range(_TRIES):
        before, opened = _owners(server), connect()
        if [owner for port, owner in _owners(server).items() if port not in before] == [pid]:
            cleanup.callback(opened.close)
            return opened
        opened.close()
    raise WrongAnswer(f"None of {_TRIES} connections reached the worker {pid}")
