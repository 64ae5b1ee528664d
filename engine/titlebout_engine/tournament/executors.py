"""Fights chunks of pairings. Every seed is fixed beforehand, so no executor can change a result."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from titlebout_engine.bout.arena import CHUNK_BOUTS, Arena, Array, fight_in
from titlebout_engine.execution.jobs import Job, in_parallel, usable_threads

# For fewer bouts than this, handing them over costs more than it saves.
SMALLEST_CHUNK = 256


class BoutExecutor(Protocol):
    def chunk_size(self, bouts: int) -> int:
        """How to split this many bouts that can all be fought at once."""

    def fight(self, chunks: Iterable[Array], bouts: int) -> Iterator[Array]:
        """The results of each chunk of pairings, in order."""

    def close(self) -> None: ...


def even_chunks(bouts: int, workers: int, largest: int) -> int:
    return max(SMALLEST_CHUNK, min(largest, -(-bouts // workers)))


class ThreadExecutor:
    def __init__(self, arena: Arena, cards: Array, threads: int | None, job: Job) -> None:
        self._arena = arena
        self._cards = cards
        self._threads = usable_threads(threads)
        self._job = job

    def chunk_size(self, bouts: int) -> int:
        return even_chunks(bouts, self._threads, CHUNK_BOUTS)

    def fight(self, chunks: Iterable[Array], bouts: int) -> Iterator[Array]:
        if bouts <= SMALLEST_CHUNK:
            return map(self._fight, chunks)
        return in_parallel(self._fight, chunks, self._threads)

    def close(self) -> None:
        pass

    def _fight(self, pairings: Array) -> Array:
        self._job.advance()
        return fight_in(self._arena.copy_record(), self._cards, pairings)
