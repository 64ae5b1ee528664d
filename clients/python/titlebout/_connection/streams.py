"""Checks on an open `ResolveStream`, which is opened again whenever it has ended."""

import asyncio
import threading
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, Self

import grpc

from titlebout._calls.methods import ResolveMethods
from titlebout._calls.plans import Call, CallPlan, PlanRunner, T
from titlebout._calls.retries import Attempts
from titlebout._connection.statuses import error_from_item
from titlebout.v1.adjudication_pb2 import ResolveStreamRequest

_METHOD = "ResolveStream"
# How long a stream is given to end in good order, before it is cancelled.
_CLOSING_SECONDS = 1


def _failure(code: grpc.StatusCode, details: str) -> grpc.RpcError:
    return grpc.aio.AioRpcError(code, grpc.aio.Metadata(), grpc.aio.Metadata(), details)


def _late() -> grpc.RpcError:
    return _failure(grpc.StatusCode.DEADLINE_EXCEEDED, "the check was not answered in time")


def _unanswered() -> grpc.RpcError:
    return _failure(grpc.StatusCode.UNAVAILABLE, "the stream ended without a reply")


def _request(call: Call) -> ResolveStreamRequest:
    asked: Any = call.request
    return ResolveStreamRequest(check=asked.check)


def _outcome(reply: Any) -> Any:
    return error_from_item(reply.error) if reply.HasField("error") else reply


class _Open:
    """A blocking call, whose replies a thread fetches so that a wait for one can time out."""

    def __init__(self, client: Any) -> None:
        self.requests, self.replies = SimpleQueue[Any](), SimpleQueue[Any]()
        self.call = client._begin(_METHOD, iter(self.requests.get, None), None)
        self._fetching = threading.Thread(target=self._fetch, daemon=True)
        self._fetching.start()

    def _fetch(self) -> None:
        try:
            for reply in self.call:
                self.replies.put(reply)
            self.replies.put(_unanswered())
        except grpc.RpcError as failure:
            self.replies.put(failure)
        self.requests.put(None)

    def close(self, seconds: float) -> None:
        self.requests.put(None)
        self._fetching.join(seconds)
        self.call.cancel()


class CheckStream(ResolveMethods):
    """Has a client's `resolve` and its method for each check. Threads that share it take turns."""

    def __init__(self, client: Any) -> None:
        self._client, self._turn = client, threading.Lock()
        self._open: _Open | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        with self._turn:
            if self._open:
                self._open.close(_CLOSING_SECONDS)

    def _run(self, plan: CallPlan[T]) -> T:
        progress = PlanRunner(plan)
        for call in progress:
            with self._turn:
                progress.answer = self._client._answer(call, self._ask)
        return progress.result

    def _ask(self, call: Call, attempts: Attempts) -> Any:
        if self._open is None or self._open.call.done():
            self._open = _Open(self._client)
        try:
            self._open.requests.put(_request(call))
            reply = self._open.replies.get(timeout=max(attempts.seconds_left, 0))
        except BaseException as error:
            # Or its reply would be taken for that of the next check.
            self._open.close(0)
            if isinstance(error, Empty):
                raise _late() from None
            raise
        if isinstance(reply, grpc.RpcError):
            raise reply
        return _outcome(reply)


class AsyncCheckStream(ResolveMethods):
    """The same for an `AsyncClient`. Tasks that share it take turns."""

    def __init__(self, client: Any) -> None:
        self._client, self._turn = client, asyncio.Lock()
        self._call: Any = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        async with self._turn:
            if self._call and not self._call.done():
                try:
                    with suppress(TimeoutError, grpc.aio.BaseError):
                        async with asyncio.timeout(_CLOSING_SECONDS):
                            await self._call.done_writing()
                            await self._call.code()
                finally:
                    self._call.cancel()

    async def _run(self, plan: CallPlan[T]) -> T:
        progress = PlanRunner(plan)
        for call in progress:
            async with self._turn:
                progress.answer = await self._client._answer(call, self._ask)
        return progress.result

    async def _ask(self, call: Call, attempts: Attempts) -> Any:
        if self._call is None or self._call.done():
            self._call = self._client._begin(_METHOD, None, None)
        try:
            async with asyncio.timeout(attempts.seconds_left):
                await self._write(call)
                reply = await self._call.read()
        except BaseException as error:
            self._call.cancel()
            if isinstance(error, TimeoutError):
                raise _late() from None
            raise
        if reply is grpc.aio.EOF:
            raise _unanswered()
        return _outcome(reply)

    async def _write(self, call: Call) -> None:
        try:
            # The read that follows says why a stream has ended.
            with suppress(asyncio.InvalidStateError):
                await self._call.write(_request(call))
        except grpc.aio.AioRpcError as failure:
            # If a stream ends during a write, gRPC puts this code in the place of its status.
            if failure.code() is grpc.StatusCode.INTERNAL:
                raise _unanswered() from None
            raise
