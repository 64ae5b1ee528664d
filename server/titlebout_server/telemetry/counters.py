"""Named numbers in plain memory, which a supervisor can read even after their worker is killed."""

import json
import mmap
import os
import threading
from collections.abc import Callable

Name = tuple[str, ...]

# Pages that are never touched cost nothing.
_NAMES_FROM = 8 * 65_536
_BYTES = _NAMES_FROM + 128 * 65_536


def shared_memory() -> int:
    """The descriptor of empty counters, for two processes to open."""
    descriptor = os.memfd_create("titlebout-metrics")
    os.ftruncate(descriptor, _BYTES)
    return descriptor


class _Indexes(dict[Name, int]):
    """Gives a new name the next index, and writes it down for readers."""

    def __init__(self, write: Callable[[bytes], object]) -> None:
        self._write = write
        self._naming = threading.Lock()

    def __missing__(self, name: Name) -> int:
        with self._naming:
            if name not in self:
                self._write(f"{json.dumps(name)}\n".encode())
            return self.setdefault(name, len(self))


class Counters:
    """The memory holds the numbers, and then their names, a line each. One process may write."""

    def __init__(self, shared: int | None = None) -> None:
        if shared is None:
            self._memory = mmap.mmap(-1, _BYTES, access=mmap.ACCESS_COPY)
        else:
            self._memory = mmap.mmap(shared, _BYTES)
        self._memory.seek(_NAMES_FROM)
        self.indexes = _Indexes(self._memory.write)
        self.numbers = memoryview(self._memory)[:_NAMES_FROM].cast("d")

    def add(self, name: Name, amount: float = 1) -> None:
        self.numbers[self.indexes[name]] += amount

    def read(self) -> dict[Name, float]:
        written = self._memory[_NAMES_FROM : self._memory.find(b"\0", _NAMES_FROM)]
        # The last piece is empty, or a name that is still being written.
        names = written.split(b"\n")[:-1]
        return {tuple(json.loads(name)): self.numbers[index] for index, name in enumerate(names)}
