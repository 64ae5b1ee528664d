"""Runs the work that does not belong on the event loop, and bounds how much of it may wait."""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from time import monotonic
from typing import Any, TypeVar

from titlebout_engine import Cancelled, Job
from titlebout_server.scheduling.admission import Admission, Limit, Place, State
from titlebout_server.scheduling.backpressure import Reader, heeded
from titlebout_server.scheduling.lanes import GAME_THREADS, Lane, Needs
from titlebout_server.scheduling.timers import slacken_timers
from titlebout_server.scheduling.transfers import Transfers
from titlebout_server.settings import Limits
from titlebout_server.telemetry.metrics import Metrics, Series

T = TypeVar("T")
# The digest of a caller's API key.
Key = bytes | None
Replies = Generator[bytes, None, None]

# Checks and single bouts are mostly Python, so more threads would only take turns.
_QUICK_THREADS = 2
_CHECKS_WAITING = Limit("max_waiting_checks", 1_024)
_QUICK_WAITING = Limit("max_waiting_bouts", 1_024)
_GAMES_WAITING = Limit("max_waiting_game_calls", 4_096)
_POLL_SECONDS = 0.05
_BRIEF_SECONDS = 0.04
_GAUGES = {State.RUNNING: Series.SIMULATIONS_RUNNING, State.WAITING: Series.SIMULATIONS_WAITING}


class _BriefJob(Job):
    def __init__(self) -> None:
        super().__init__()
        self._deadline = monotonic() + _BRIEF_SECONDS

    def expect_delay(self) -> None:
        raise Cancelled

    def advance(self, bouts: int = 0) -> None:
        # Once a bout is done and counted, it is too late to begin again.
        self.cancelled = not bouts and monotonic() > self._deadline
        super().advance(bouts)


class _SharingJob(Job):
    """Lets others have the slot, when the work next reports after its slice of time."""

    def __init__(self, admission: Admission, place: Place, caller: Job) -> None:
        super().__init__()
        self._admission, self._place, self._caller = admission, place, caller

    def advance(self, bouts: int = 0) -> None:
        super().advance(bouts)
        self._caller.advance()
        while turn := self._admission.share(self._place):
            wait([turn], _POLL_SECONDS)
            self._caller.advance()


class _Call:
    """Keeps its place until its thread has stopped, so that no work piles up behind the threads."""

    def __init__(self, admission: Admission, threads: ThreadPoolExecutor, place: Place) -> None:
        self._admission, self._threads = admission, threads
        self.place, self.job = place, Job()
        self._work: Future[Any] | None = None

    def submit(self, work: Callable[..., T], *arguments: object) -> Future[T]:
        self._work = self._threads.submit(work, *arguments)
        return self._work

    def close(self) -> None:
        self.job.cancel()
        if self._work is None:
            self._admission.leave(self.place)
        else:
            # Not kept, or the reply would wait in a cycle for the garbage collector.
            work, self._work = self._work, None
            work.cancel()
            work.add_done_callback(lambda _: self._admission.leave(self.place))


class Executor:
    def __init__(self, limits: Limits, metrics: Metrics) -> None:
        def count(state: State, change: int) -> None:
            if state in _GAUGES:
                metrics.add(_GAUGES[state], amount=change)

        waiting = Limit("max_waiting", limits.max_waiting)
        slow_readers = Limit("max_slow_readers", limits.max_slow_readers)
        per_key = Limit("max_simulations_per_key", limits.max_simulations_per_key or sys.maxsize)
        self._admission = {
            Lane.CHECKS: Admission(1, _CHECKS_WAITING, slow_readers),
            Lane.QUICK: Admission(_QUICK_THREADS, _QUICK_WAITING, slow_readers),
            Lane.GAMES: Admission(GAME_THREADS, _GAMES_WAITING, slow_readers),
            Lane.LONG: Admission(limits.max_simulations, waiting, slow_readers, count, per_key),
            Lane.READING: Admission(1, waiting, slow_readers, per_key=per_key),
        }
        # A long call keeps its thread while it waits for its next slice.
        long_calls = limits.max_simulations + limits.max_waiting + limits.max_slow_readers
        sizes = {Lane.CHECKS: 1, Lane.QUICK: _QUICK_THREADS, Lane.GAMES: GAME_THREADS}
        self._threads = {
            lane: ThreadPoolExecutor(sizes.get(lane, long_calls), "titlebout-work", slacken_timers)
            for lane in self._admission
        }
        self.limits, self.transfers = limits, Transfers(limits.max_bytes_in_flight)
        self._closer = ThreadPoolExecutor(1, "titlebout-close")
        self._preparing: asyncio.Task[None] | None = None

    def wait_for_kernel(self, preparing: asyncio.Task[None]) -> None:
        """Have the calls that need the kernel wait. Without this, the first of them loads it."""
        self._preparing = preparing

    async def run(self, needs: Needs, work: Callable[[Job], T], key: Key = None) -> T:
        """Cancelling this cancels the job."""
        if needs.usually_brief:
            self.transfers.require_room_for_replies()
            with suppress(Cancelled):
                return work(_BriefJob())
        async with self._admitted(needs, key) as call:
            return await asyncio.wrap_future(
                call.submit(work, self._job(needs, call.place, call.job))
            )

    async def stream(
        self,
        needs: Needs,
        work: Callable[[Job], Replies],
        write: Callable[[bytes], Awaitable[None]],
        key: Key = None,
    ) -> None:
        """Work stays one reply ahead of the reader, so a slow one piles nothing up."""
        admission = self._admission[needs.lane]
        async with self._admitted(needs, key) as call:
            replies = work(self._job(needs, call.place, call.job))
            reader = Reader(admission, call.place, self.limits.max_stall_seconds)
            step = call.submit(next, replies, None)
            try:
                reply = await asyncio.wrap_future(step)
                while reply is not None:
                    await _turn(admission, call.place)
                    # A write that is given up on must end by itself, or no status could follow it.
                    writing = heeded(asyncio.ensure_future(write(reply)))
                    with reader.working():
                        step = call.submit(next, replies, None)
                        await asyncio.wait([heeded(asyncio.wrap_future(step))])
                    await reader.wait_for(writing)
                    reply = step.result()
            finally:
                # Closing waits for the work's own threads, and must follow the step under way.
                step.add_done_callback(lambda _: self._close(replies))

    def run_here(self, needs: Needs, work: Callable[[Job], T], job: Job, key: Key = None) -> T:
        """Like `run`, for a caller that does the work on its own thread."""
        if needs.lane <= Lane.CHECKS:
            return work(job)
        admission = self._admission[needs.lane]
        with _place_in(admission, key) as place:
            _block_until(admission.line_up(place), job)
            return work(self._job(needs, place, job))

    def stream_here(
        self,
        needs: Needs,
        work: Callable[[Job], Replies],
        job: Job,
        end: Callable[[], object],
        key: Key,
    ) -> Replies:
        """Like `stream`. `end` is called on another thread, to end a write that is blocked."""
        admission = self._admission[needs.lane]
        with (
            _place_in(admission, key) as place,
            closing(work(self._job(needs, place, job))) as replies,
        ):
            reader = Reader(admission, place, self.limits.max_stall_seconds)
            while True:
                _block_until(admission.line_up(place), job)
                with reader.working():
                    reply = next(replies, None)
                if reply is None:
                    return
                with reader.watching_a_write(end):
                    yield reply

    @asynccontextmanager
    async def _admitted(self, needs: Needs, key: Key) -> AsyncIterator[_Call]:
        admission = self._admission[needs.lane]
        place = admission.join(key, needs.per_caller)
        with closing(_Call(admission, self._threads[needs.lane], place)) as call:
            if needs.needs_kernel and self._preparing and not self._preparing.done():
                await asyncio.wait([self._preparing])
            await _turn(admission, call.place)
            self.transfers.require_room_for_replies()
            yield call

    def _job(self, needs: Needs, place: Place, job: Job) -> Job:
        is_long = needs.lane >= Lane.LONG
        return _SharingJob(self._admission[needs.lane], place, job) if is_long else job

    def _close(self, replies: Replies) -> None:
        with suppress(RuntimeError):  # The interpreter is stopping.
            self._closer.submit(replies.close)


@contextmanager
def _place_in(admission: Admission, key: Key) -> Iterator[Place]:
    place = admission.join(key)
    try:
        yield place
    finally:
        admission.leave(place)


async def _turn(admission: Admission, place: Place) -> None:
    if not (turn := admission.line_up(place)).done():
        await asyncio.wrap_future(turn)


def _block_until(turn: Future[None], job: Job) -> None:
    job.advance()
    while not wait([turn], _POLL_SECONDS).done:
        job.advance()
