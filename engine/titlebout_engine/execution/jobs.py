"""Long work: its progress, its cancellation, and the threads that share it."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

from titlebout_engine.execution.cores import usable_cores

T = TypeVar("T")
R = TypeVar("R")

_QUEUED_PER_THREAD = 3


class Cancelled(Exception):
    """The job was cancelled before it finished."""


class Job:
    """A handle on a long call.

    `on_progress` gets the number of bouts that have just finished, on any thread. `on_compile` is
    called, also on any thread, if the call sets off a compile because the kernel is not cached.
    """

    cancelled: bool

    def __init__(
        self,
        on_progress: Callable[[int], object] | None = None,
        on_compile: Callable[[], None] | None = None,
    ) -> None:
        self.on_progress = on_progress
        self.on_compile = on_compile
        self.cancelled = False

    def cancel(self) -> None:
        """Make the call raise `Cancelled`, within one short chunk of work."""
        self.cancelled = True

    def expect_delay(self) -> None:
        """Called before a single bout that will take far longer than a millisecond."""

    def advance(self, bouts: int = 0) -> None:
        if bouts and self.on_progress:
            self.on_progress(bouts)
        if self.cancelled:
            raise Cancelled


def usable_threads(asked: int | None) -> int:
    cores = usable_cores()
    return min(asked or cores, cores)


def in_parallel(work: Callable[[T], R], chunks: Iterable[T], threads: int | None) -> Iterator[R]:
    """Each chunk's result, in order. Only a few chunks are under way at a time."""
    # A single chunk would only wait for its thread.
    if isinstance(chunks, Sized) and len(chunks) == 1:
        yield from map(work, chunks)
        return
    threads = usable_threads(threads)
    pool = _OnDemandThreads(work, threads)
    running: deque[Future[R]] = deque()
    try:
        for chunk in chunks:
            running.append(pool.submit(chunk))
            if len(running) >= _QUEUED_PER_THREAD * threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        wait([future for future in running if not future.cancel()])


class _OnDemandThreads(Generic[T, R]):
    """Unlike a pool's, its threads end when they run out of work, so a paused job holds none."""

    def __init__(self, work: Callable[[T], R], threads: int) -> None:
        self._work = work
        self._spare_threads = threads
        self._queue: deque[tuple[T, Future[R]]] = deque()
        self._lock = threading.Lock()

    def submit(self, chunk: T) -> Future[R]:
        future = Future[R]()
        with self._lock:
            self._queue.append((chunk, future))
            if not self._spare_threads:
                return future
            self._spare_threads -= 1
        threading.Thread(target=self._work_through_queue, name="titlebout-bouts").start()
        return future

    def _work_through_queue(self) -> None:
        while task := self._next_task():
            chunk, future = task
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(self._work(chunk))
                except BaseException as error:
                    future.set_exception(error)

    def _next_task(self) -> tuple[T, Future[R]] | None:
        with self._lock:
            if self._queue:
                return self._queue.popleft()
            self._spare_threads += 1
            return None
