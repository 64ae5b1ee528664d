"""Fights chunks of pairings. Every seed is fixed beforehand, so no executor can change a result."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from titlebout_engine.bout.arena import CHUNK_BOUTS, Arena, Array, fight_in
from titlebout_engine.execution.jobs import Job, in_parallel, usable_threads

# For fewer bouts than this, handing them over costs more than it saves.
SMALLEST_CHUNK = 256
ARENAS_KEPT = 32


class Batch(NamedTuple):
    """Pairings to fight under one set of options."""

    arena: Arena
    pairings: Array


class BoutExecutor(Protocol):
    def chunk_size(self, bouts: int) -> int:
        """How to split this many bouts that can all be fought at once."""

    def fight(self, batches: Iterable[Batch], bouts: int) -> Iterator[Array]:
        """The results of each batch, in order."""

    def close(self) -> None: ...


def even_chunks(bouts: int, workers: int, largest: int) -> int:
    return max(SMALLEST_CHUNK, min(largest, -(-bouts // workers)))


class ThreadExecutor:
    def __init__(self, cards: Array, threads: int | None, job: Job) -> None:
        self._cards = cards
        self._threads = usable_threads(threads)
        self._job = job

    def chunk_size(self, bouts: int) -> int:
        return even_chunks(bouts, self._threads, CHUNK_BOUTS)

    def fight(self, batches: Iterable[Batch], bouts: int) -> Iterator[Array]:
        if bouts <= SMALLEST_CHUNK:
            return map(self._fight, batches)
        return in_parallel(self._fight, batches, self._threads)

    def close(self) -> None:
        pass

    def _fight(self, batch: Batch) -> Array:
        self._job.advance()
        return fight_in(batch.arena.copy_record(), self._cards, batch.pairings)
