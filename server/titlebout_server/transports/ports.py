"""Takes the server's ports, and says in one line why it cannot."""

import errno
import ipaddress
import socket
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from titlebout_server.settings import StartError, address

_PROBE_EVERY_SECONDS = 15
_MOST_MILLISECONDS = 2**31 - 1


@contextmanager
def listening(host: str, port: int, flag: str) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        where = address(host, port)
        raise StartError(f"cannot listen on {where}: {cause}; change {flag} or --host") from None


def listen(host: str, port: int, shared: bool, unread_seconds: float) -> list[socket.socket]:
    """A socket for each of the host's addresses, all on one port. Raises `OSError`."""
    sockets = _bound(host, port, shared)
    for each in sockets:
        _drop_absent_peers(each, unread_seconds)
        # Connections inherit it. uvloop would set it, but asyncio leaves a reply waiting 40 ms.
        each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        each.listen()
    return sockets


def _drop_absent_peers(listening: socket.socket, unread_seconds: float) -> None:
    """Connections inherit these. They end those whose caller has vanished or stopped reading."""
    if sys.platform == "linux":
        milliseconds = int(min(1000 * unread_seconds, _MOST_MILLISECONDS))
        listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, milliseconds)
        listening.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        for option in (socket.TCP_KEEPIDLE, socket.TCP_KEEPINTVL):
            listening.setsockopt(socket.IPPROTO_TCP, option, _PROBE_EVERY_SECONDS)


def probe(host: str, port: int) -> None:
    """Bind once ourselves: gRPC would log a page about a port in use, and not say why."""
    for each in _bound(host, port):
        each.close()


@contextmanager
def reserved(host: str, port: int, flag: str) -> Iterator[int]:
    """Hold a port that nobody else has, for workers to share. It takes no connections itself."""
    with ExitStack() as held:
        with listening(host, port, flag):
            sockets = [*map(held.enter_context, _bound(host, port))]
            for each in sockets:
                each.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
                # Until a worker listens, the port alone would not keep another supervisor out.
                lock = held.enter_context(socket.socket(socket.AF_UNIX))
                lock.bind(f"\0titlebout {address(*each.getsockname()[:2])}")
        yield sockets[0].getsockname()[1]


def is_loopback(host: str) -> bool:
    return all(ipaddress.ip_address(where[0]).is_loopback for _, where in _places(host))


def _bound(host: str, port: int, shared: bool = False) -> list[socket.socket]:
    sockets, absent = [], OSError()
    for family, where in _places(host):
        try:
            sockets.append(each := _socket(family, (where[0], port, *where[2:]), shared))
            port = each.getsockname()[1]
        except OSError as error:
            # "localhost" may name an IPv6 address on a machine that has none.
            if error.errno not in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
                raise
            absent = error
    if not sockets:
        raise absent
    return sockets


def _socket(family: int, where: tuple[Any, ...], shared: bool) -> socket.socket:
    made = socket.socket(family)
    # On Windows this option would let the port be taken from another program.
    if sys.platform != "win32":
        made.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    if shared:
        made.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    made.bind(where)
    return made


def _places(host: str) -> list[tuple[int, tuple[Any, ...]]]:
    found = socket.getaddrinfo(host, 0, type=socket.SOCK_STREAM)
    return list(dict.fromkeys((family, where) for family, _, _, _, where in found))
