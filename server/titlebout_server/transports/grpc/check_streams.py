"""Serves `ResolveStream`, by putting each request to `Resolve`, whose messages have its fields."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from time import monotonic
from typing import Any

import grpc

from titlebout.v1.adjudication_pb2 import ResolveStreamRequest, ResolveStreamResponse
from titlebout_engine import Cancelled, Reason, Refusal
from titlebout_engine.faults import past_limit
from titlebout_server.codec.parsing import PIECE_BYTES
from titlebout_server.errors import item_error
from titlebout_server.handlers.registry import RpcMethod
from titlebout_server.limits import SECONDS_TO_READ_A_REFUSAL
from titlebout_server.scheduling.executor import Executor, Key
from titlebout_server.scheduling.transfers import Hold
from titlebout_server.telemetry.observer import Observer
from titlebout_server.transports.grpc import aio, threaded

NAME = "ResolveStream"


class _Waits:
    """Ends a stream's read or overlong write. A timer for each write would slow every check."""

    def __init__(self, write_seconds: float) -> None:
        self.timeout, self._write_seconds = asyncio.timeout(None), write_seconds
        self.is_reading = False
        self.writing_since: float | None = None
        self._watch()

    def end_read(self) -> None:
        if self.is_reading and not self.timeout.expired():
            self.timeout.reschedule(0)

    def close(self) -> None:
        self.is_reading = False
        self._timer.cancel()

    def _watch(self) -> None:
        if (left := self._write_seconds - _seconds_since(self.writing_since)) > 0:
            self._timer = asyncio.get_running_loop().call_later(left, self._watch)
        elif not self.timeout.expired():
            self.timeout.reschedule(0)


class CheckStreams:
    """A stream holds one check at a time, so one that goes unread piles nothing up."""

    def __init__(self, resolve: RpcMethod, observer: Observer, executor: Executor) -> None:
        self.method = resolve._replace(request_type=ResolveStreamRequest)
        self._observer, self._executor = observer, executor
        self._stall_seconds = executor.limits.max_stall_seconds
        self._are_ended = False
        self._wakers = set[Callable[[], object]]()

    def end(self) -> None:
        """Ends each stream once it has answered the check in hand. Any thread may call this."""
        self._are_ended = True
        for wake in self._wakers.copy():
            wake()

    def aio_handler(self, disconnect: Callable[[str], None] | None = None) -> Any:
        async def serve(_: object, context: aio.Context) -> None:
            async with aio.observed(self.method, self._observer, context) as (allowed, key):
                # A player's calls are counted, which those on a stream would escape.
                if allowed.needs.per_caller:
                    message = "a stream of checks needs an API key; a player calls Resolve"
                    raise Refusal.of(Reason.NOT_ALLOWED, "", message)
                await self._converse(context, key, disconnect)

        return grpc.stream_stream_rpc_method_handler(serve)

    async def _converse(
        self, context: aio.Context, key: Key, disconnect: Callable[[str], None] | None
    ) -> None:
        loop = asyncio.get_running_loop()
        # A status waits behind the reply, so a late reader gets some time to learn of it.
        waits = _Waits(self._stall_seconds + SECONDS_TO_READ_A_REFUSAL)
        try:
            with closing(waits), self._woken_by(partial(loop.call_soon_threadsafe, waits.end_read)):
                async with waits.timeout:
                    while not self._are_ended:
                        # Every read goes through the event loop, so other calls get their turn.
                        waits.is_reading = True
                        request = await context.read()
                        waits.is_reading = False
                        if not isinstance(request, bytes):
                            return
                        if len(request) > PIECE_BYTES:
                            reply = await self._queued(context, request, key)
                        else:
                            reply = self._reply(request)
                        waits.writing_since = monotonic()
                        await context.write(reply)
                        if _seconds_since(waits.writing_since) > self._stall_seconds:
                            raise self._unread()
                        waits.writing_since = None
        except TimeoutError:
            if _seconds_since(waits.writing_since) > self._stall_seconds:
                if disconnect:
                    # Not awaited, or the call would be counted as cancelled.
                    loop.run_in_executor(None, disconnect, context.peer())
                raise self._unread() from None
        except grpc.aio.InternalError:  # The caller has gone.
            raise asyncio.CancelledError from None
        raise _stopping()

    async def _queued(self, context: aio.Context, request: bytes, key: Key) -> bytes:
        try:
            with Hold(self._executor.transfers, context.peer()) as hold:
                await hold.keep(len(request))
                return await aio.answered(self.method, self._executor, context, request, key)
        except Refusal as refusal:
            return _error(refusal)

    def _unread(self) -> Refusal:
        what = "the time that the stream went unread"
        return past_limit("max_stall_seconds", self._stall_seconds, "", what)

    def threaded_handler(self) -> Any:
        """Only a cancel can free a thread that waits to read or write."""

        def serve(requests: Iterator[bytes], context: grpc.ServicerContext) -> Iterator[bytes]:
            writing_since: float | None = None
            closed = threading.Event()

            def watch() -> None:
                while not closed.wait(min(self._stall_seconds, 1)):
                    if _seconds_since(writing_since) > self._stall_seconds:
                        context.cancel()

            with threaded.observed(self._observer, context), self._woken_by(context.cancel):
                if self._are_ended:
                    raise _stopping()
                if context.add_callback(closed.set):
                    threading.Thread(target=watch, name="titlebout-reader", daemon=True).start()
                try:
                    for reply in map(self._reply, requests):
                        writing_since = monotonic()
                        yield reply
                        writing_since = None
                except grpc.RpcError:
                    raise Cancelled from None

        return grpc.stream_stream_rpc_method_handler(serve)

    def _reply(self, request: bytes) -> bytes:
        try:
            return self.method.answer(request)
        except Refusal as refusal:
            return _error(refusal)

    @contextmanager
    def _woken_by(self, wake: Callable[[], object]) -> Iterator[None]:
        self._wakers.add(wake)
        try:
            yield
        finally:
            self._wakers.remove(wake)


def _seconds_since(moment: float | None) -> float:
    return 0 if moment is None else monotonic() - moment


def _error(refusal: Refusal) -> bytes:
    return ResolveStreamResponse(error=item_error(refusal)).SerializeToString()


def _stopping() -> Refusal:
    return Refusal.of(Reason.STOPPING, "", "the server is stopping; call again")
