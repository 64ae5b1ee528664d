"""Closes a caller's connection, for which gRPC has no call.

Nothing else frees a reply that is never read, since even a call's status waits behind it.
"""

import os
import socket
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote


def disconnect(peer: str) -> None:
    """`peer` is as gRPC names it, such as "ipv4:127.0.0.1:5000". Does nothing on Windows."""
    host, _, port = unquote(peer).partition(":")[2].rpartition(":")
    for path in Path("/dev/fd").glob("*"):
        # A descriptor may be closed at any moment, or be no connection.
        with suppress(OSError, ValueError):
            if path.is_socket():
                with socket.socket(fileno=os.dup(int(path.name))) as copy:
                    its_host, its_port, *_ = copy.getpeername()
                    if (its_host.removeprefix("::ffff:"), its_port) == (
                        host.strip("[]"),
                        int(port),
                    ):
                        copy.shutdown(socket.SHUT_RDWR)
