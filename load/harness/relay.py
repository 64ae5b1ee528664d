"""Passes one connection on, until it is made to fail as a network does."""

import select
import socket
import struct
import threading
from contextlib import suppress
from typing import Self

_POLL_SECONDS = 0.02
_BUFFER_BYTES = 65_536
_RESET_ON_CLOSE = struct.pack("ii", 1, 0)


class Relay:
    """Leaving its block resets both sides, without a word in their protocol."""

    def __init__(self, target: str) -> None:
        host, port = target.rsplit(":", 1)
        self._target = (host, int(port))
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self._silent, self._cut = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.cut()

    def cut(self) -> None:
        self._cut.set()
        self._thread.join()

    def fall_silent(self) -> None:
        """Lose every byte from now on, and close nothing."""
        self._silent.set()

    def _serve(self) -> None:
        with self._listener:
            if not self._readable(self._listener):
                return
            near, _ = self._listener.accept()
        with near, socket.create_connection(self._target) as far, suppress(OSError):
            for side in (near, far):
                side.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
            while (source := self._readable(near, far)) and (data := source.recv(_BUFFER_BYTES)):
                if not self._silent.is_set():
                    _send_unless_cut(far if source is near else near, data, self._cut)

    def _readable(self, *sides: socket.socket) -> socket.socket | None:
        while not self._cut.is_set():
            if ready := select.select(sides, [], [], _POLL_SECONDS)[0]:
                side: socket.socket = ready[0]
                return side
        return None


def _send_unless_cut(side: socket.socket, data: bytes, cut: threading.Event) -> None:
    """A side that does not read must not keep the relay from being cut."""
    side.settimeout(_POLL_SECONDS)
    while data and not cut.is_set():
        with suppress(TimeoutError):
            data = data[side.send(data) :]
