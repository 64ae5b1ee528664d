"""A standard error that drops lines rather than wait for its reader."""

import atexit
import io
import os
import stat
import sys
import threading
from collections import deque
from collections.abc import Callable
from typing import Any

_STDERR = 2
_MOST_WAITING_BYTES = 1024 * 1024
_LAST_LINES_SECONDS = 0.5


def never_wait_for_stderr(count_dropped: Callable[[int], object]) -> None:
    """For a process that is ours alone. It covers warnings and asyncio's complaints too."""
    if (own := sys.__stderr__) and sys.stderr is own:
        lines: Any = _Lines(count_dropped)
        sys.stderr = io.TextIOWrapper(lines, own.encoding, "backslashreplace", line_buffering=True)


class _Lines(io.RawIOBase):
    """A thread does the waiting, since O_NONBLOCK would also bind all who share the pipe."""

    def __init__(self, count_dropped: Callable[[int], object]) -> None:
        self._count_dropped = count_dropped
        self._waiting, self._waiting_bytes = deque[bytes](), 0
        self._changed = threading.Condition()
        # A file has no reader to wait for, and so keeps every line up to a crash.
        self._is_file = stat.S_ISREG(os.fstat(_STDERR).st_mode)
        if not self._is_file:
            threading.Thread(target=self._pass_on, name="stderr", daemon=True).start()
            atexit.register(self._finish)

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return _STDERR

    def isatty(self) -> bool:
        return os.isatty(_STDERR)

    def write(self, data: Any) -> int:
        lines = bytes(data)
        with self._changed:
            if self._is_file:
                self._write_out(lines)
            elif self._waiting_bytes >= _MOST_WAITING_BYTES:
                self._drop(lines)
            else:
                self._waiting.append(lines)
                self._waiting_bytes += len(lines)
                self._changed.notify_all()
        return len(lines)

    def _pass_on(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting)
            self._write_out(self._waiting[0])
            with self._changed:
                self._waiting_bytes -= len(self._waiting.popleft())
                self._changed.notify_all()

    def _write_out(self, lines: bytes) -> None:
        try:
            while lines:
                lines = lines[os.write(_STDERR, lines) :]
        except OSError:
            self._drop(lines)

    def _drop(self, lines: bytes) -> None:
        with self._changed:
            self._count_dropped(lines.count(b"\n"))

    def _finish(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._waiting, _LAST_LINES_SECONDS)
