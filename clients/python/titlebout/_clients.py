"""The blocking and asyncio clients: all that touches a channel."""

import asyncio
import threading
import time
from collections.abc import Callable
from typing import Any, Self, TypeVar

import grpc
from google.protobuf.message import Message

from titlebout._errors import TitleBoutError
from titlebout._fields import misfit
from titlebout._methods import BlockingMethods, Methods
from titlebout._plans import Call, Plan, Progress
from titlebout._retries import (
    DEFAULT_TIMEOUT_SECONDS,
    LONGEST_PAUSE_SECONDS,
    Attempts,
    checked_timeout,
)
from titlebout._statuses import error_from
from titlebout.v1.adjudication_pb2_grpc import AdjudicationServiceStub
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub

T = TypeVar("T")

_STUBS = (AdjudicationServiceStub, BoutServiceStub)
_CHANNEL_OPTIONS = (
    # By default gRPC waits up to two minutes to reconnect, and clients share that wait.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", int(1000 * LONGEST_PAUSE_SECONDS)),
    ("grpc.use_local_subchannel_pool", 1),
)


class _Connection:
    _open_channel: Callable[..., Any]

    def __init__(
        self, address: str = "127.0.0.1:50051", *, timeout: float | None = None, retry: bool = True
    ) -> None:
        """`timeout` is the seconds that each RPC has, its retries included.

        By default that is 10, and more for calls that fight bouts or read a roster.
        """
        if not (isinstance(address, str) and address.strip() and address.isprintable()):
            raise misfit("address", "a host and port, such as 127.0.0.1:50051", address)
        self._address = address
        self._timeout = None if timeout is None else checked_timeout(timeout)
        self._retry = retry
        self._closed = False
        self._channel: Any = None
        self._rpcs: dict[str, Any] = {}
        self._opening = threading.Lock()

    def _rpc(self, method: str) -> Any:
        # The channel opens late, because an asyncio one binds to the loop that is running.
        with self._opening:
            if self._closed:
                raise TitleBoutError(
                    "the client is closed", code="FAILED_PRECONDITION", reason="CLIENT_CLOSED"
                )
            if self._channel is None:
                self._channel = type(self)._open_channel(self._address, _CHANNEL_OPTIONS)
                for stub in _STUBS:
                    self._rpcs.update(vars(stub(self._channel)))
        return self._rpcs[method]

    def _attempts(self, call: Call) -> Attempts:
        default = self._timeout or DEFAULT_TIMEOUT_SECONDS + call.allowance
        return Attempts(default if call.timeout is None else call.timeout, self._retry)

    def _start(self, call: Call, attempts: Attempts) -> Any:
        return self._rpc(call.method)(call.request, timeout=attempts.seconds_left)


class Client(_Connection, BlockingMethods):
    """A blocking client, safe to share between threads."""

    _open_channel = grpc.insecure_channel

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        if self._channel is not None:
            self._channel.close()

    def _answer(self, call: Call) -> Message | TitleBoutError:
        attempts = self._attempts(call)
        while True:
            try:
                reply: Message = self._start(call, attempts)
                return reply
            except grpc.RpcError as failure:
                error = error_from(failure, self._address)
            if (pause := attempts.pause_after(error)) is None:
                return error
            time.sleep(pause)


class AsyncClient(_Connection, Methods):
    """An asyncio client. It belongs to the event loop of its first call."""

    _open_channel = grpc.aio.insecure_channel

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        self._closed = True
        if self._channel is not None:
            await self._channel.close()

    async def _run(self, plan: Plan[T]) -> T:
        progress = Progress(plan)
        for call in progress:
            progress.answer = await self._answer(call)
        return progress.result

    async def _answer(self, call: Call) -> Message | TitleBoutError:
        attempts = self._attempts(call)
        while True:
            try:
                reply: Message = await self._start(call, attempts)
                return reply
            except grpc.RpcError as failure:
                error = error_from(failure, self._address)
            if (pause := attempts.pause_after(error)) is None:
                return error
            await asyncio.sleep(pause)
