"""Takes the server's ports, and says in one line why it cannot."""

import ipaddress
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from titlebout_server.settings import StartError, address


@contextmanager
def listening(host: str, port: int, flag: str) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        where = address(host, port)
        raise StartError(f"cannot listen on {where}: {cause}; change {flag} or --host") from None


def probe(host: str, port: int) -> None:
    """Bind once ourselves: gRPC would log a page about a port in use, and not say why."""
    with ExitStack() as sockets:
        _bind(sockets, host, port)


@contextmanager
def reserved(host: str, port: int, flag: str) -> Iterator[int]:
    """Hold a port that nobody else has, for workers to share. It takes no connections itself."""
    with ExitStack() as sockets:
        with listening(host, port, flag):
            bound = _bind(sockets, host, port)
        for each in bound:
            each.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
        yield bound[0].getsockname()[1]


def is_loopback(host: str) -> bool:
    return all(ipaddress.ip_address(where[0]).is_loopback for _, where in _places(host))


def _bind(sockets: ExitStack, host: str, port: int) -> list[socket.socket]:
    bound = []
    for family, where in _places(host):
        each = sockets.enter_context(socket.socket(family))
        each.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        each.bind((where[0], port, *where[2:]))
        port = each.getsockname()[1]
        bound.append(each)
    return bound


def _places(host: str) -> list[tuple[socket.AddressFamily, tuple[Any, ...]]]:
    found = socket.getaddrinfo(host, 0, type=socket.SOCK_STREAM)
    return list(dict.fromkeys((family, where) for family, _, _, _, where in found))
