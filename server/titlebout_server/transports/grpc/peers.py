"""Closes a caller's connection, for which gRPC has no call.

Nothing else frees a reply that is never read, since even a call's status waits behind it. Such a
caller still answers pings, so keepalive and TCP's timeout find nothing wrong, and
`grpc.max_connection_age_ms` would end healthy calls too.
"""

import os
import socket
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote


def host_and_port(peer: str) -> tuple[str, str]:
    """`peer` is as gRPC names it, such as "ipv4:127.0.0.1:5000"."""
    host, _, port = unquote(peer).partition(":")[2].rpartition(":")
    return host.strip("[]"), port


def disconnect(peer: str, our_port: int) -> None:
    """Does nothing on Windows."""
    host, port = host_and_port(peer)
    for path in Path("/dev/fd").glob("*"):
        # A descriptor may be closed at any moment, or be no connection.
        with suppress(OSError):
            if path.is_socket():
                with socket.socket(fileno=os.dup(int(path.name))) as copy:
                    if _ends(copy) == (host, int(port), our_port):
                        copy.shutdown(socket.SHUT_RDWR)


def _ends(connection: socket.socket) -> tuple[str, int, int] | None:
    if connection.family not in (socket.AF_INET, socket.AF_INET6):
        return None
    host, port, *_ = connection.getpeername()
    return host.removeprefix("::ffff:"), port, connection.getsockname()[1]
