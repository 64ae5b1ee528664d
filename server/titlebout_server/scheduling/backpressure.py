"""Waits for the reader of a stream, without keeping a running slot idle for it."""

import asyncio
import threading
from collections.abc import AsyncGenerator, Awaitable, Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import aclosing, contextmanager
from functools import cached_property
from time import monotonic
from typing import TypeVar

from titlebout_engine.faults import past_limit
from titlebout_server.scheduling.admission import Admission, Place

T = TypeVar("T")

_MOST_PATIENCE_SECONDS = 0.05


class Reader:
    """A stream keeps its slot through a short pause, if it works for at least as long as it waits.

    Otherwise it stands aside, and lines up again once its reply has been taken.
    """

    def __init__(self, admission: Admission, place: Place, stall_seconds: float) -> None:
        self._admission, self._place, self._stall_seconds = admission, place, stall_seconds
        self._patience = _MOST_PATIENCE_SECONDS

    @contextmanager
    def working(self) -> Iterator[None]:
        began = monotonic()
        yield
        self._patience = min(_MOST_PATIENCE_SECONDS, self._patience + monotonic() - began)

    async def wait_for(self, writing: asyncio.Future[None]) -> None:
        """Raises `Refusal` if the stream must end."""
        if not writing.done():
            with self._idle() as patience:
                await asyncio.wait([writing], timeout=patience)
        if not writing.done():
            self._stand_aside()
            either = [writing, self._dismissal]
            await asyncio.wait(either, timeout=self._stall_seconds, return_when=FIRST_COMPLETED)
        if writing.done():
            return writing.result()
        if self._dismissal.done():
            raise self._admission.slow_readers.reached()
        what = "the time that the stream went unread"
        raise past_limit("max_stall_seconds", self._stall_seconds, "", what)

    @contextmanager
    def watching_a_write(self, end: Callable[[], object]) -> Iterator[None]:
        """The same for a block that writes on this thread. `end` is called in place of raising."""
        writing = Future[None]()

        def watch() -> None:
            with self._idle() as patience:
                wait([writing], patience)
            if not writing.done():
                self._stand_aside()
                wait([writing, self._place.dismissal], self._stall_seconds, FIRST_COMPLETED)
            if not writing.done():
                end()

        watcher = threading.Thread(target=watch, name="titlebout-reader")
        watcher.start()
        try:
            yield
        finally:
            writing.set_result(None)
            watcher.join()

    @cached_property
    def _dismissal(self) -> asyncio.Future[None]:
        return asyncio.wrap_future(self._place.dismissal)

    @contextmanager
    def _idle(self) -> Iterator[float]:
        began = monotonic()
        yield max(0, self._patience)
        self._patience -= monotonic() - began

    def _stand_aside(self) -> None:
        self._admission.stand_aside(self._place)
        self._patience = _MOST_PATIENCE_SECONDS


async def relay(
    replies: AsyncGenerator[bytes, None], write: Callable[[bytes], Awaitable[None]]
) -> None:
    """For a stream that waits idle. It has no slot, so its reader keeps nobody waiting."""
    async with aclosing(replies):
        async for reply in replies:
            await write(reply)


def heeded(future: asyncio.Future[T]) -> asyncio.Future[T]:
    """Keeps asyncio from logging the failure of a future that nobody waits for any more."""
    future.add_done_callback(lambda done: done.cancelled() or done.exception())
    return future
