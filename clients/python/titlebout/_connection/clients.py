"""The blocking and asyncio clients: all that touches a channel."""

import asyncio
import math
import threading
import time
import warnings
from contextlib import aclosing
from functools import partial
from typing import Any, Self, TypeVar

import grpc
from google.protobuf.message import Message

from titlebout._calls.games import Guest, sign_in_guest
from titlebout._calls.methods import BlockingMethods, Methods
from titlebout._calls.plans import AsyncUpdates, Call, CallPlan, PlanRunner, Updates
from titlebout._calls.resuming import Delivery
from titlebout._calls.retries import (
    DEFAULT_TIMEOUT_SECONDS,
    LONGEST_PAUSE_SECONDS,
    Attempts,
    checked_timeout,
)
from titlebout._calls.watching import Watch
from titlebout._calls.world import WorldDelivery
from titlebout._connection.arguments import (
    Headers,
    HeaderSource,
    TokenSource,
    checked_address,
    is_local,
)
from titlebout._connection.statuses import error_from, explained
from titlebout._connection.streams import AsyncCheckStream, CheckStream
from titlebout._connection.tls import Tls
from titlebout._errors import TitleBoutError
from titlebout._requests.defaults import COMPILE_SECONDS
from titlebout._requests.fields import misfit
from titlebout.v1.adjudication_pb2_grpc import AdjudicationServiceStub
from titlebout.v1.bout_service_pb2_grpc import BoutServiceStub
from titlebout.v1.fighter_service_pb2_grpc import FighterServiceStub
from titlebout.v1.game_service_pb2_grpc import GameServiceStub
from titlebout.v1.league_service_pb2_grpc import LeagueServiceStub
from titlebout.v1.tournament_service_pb2_grpc import TournamentServiceStub
from titlebout.v1.world_service_pb2_grpc import WorldServiceStub

T = TypeVar("T")

_STUBS = (
    AdjudicationServiceStub,
    BoutServiceStub,
    FighterServiceStub,
    LeagueServiceStub,
    TournamentServiceStub,
    WorldServiceStub,
)
# A tournament's default deadline can be days, which is too long to wait for an absent server.
_STREAM_PATIENCE_SECONDS = DEFAULT_TIMEOUT_SECONDS + COMPILE_SECONDS
_CHANNEL_OPTIONS = (
    # By default gRPC waits up to two minutes to reconnect, and clients share that wait.
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", int(1000 * LONGEST_PAUSE_SECONDS)),
    ("grpc.use_local_subchannel_pool", 1),
)
# Only pings tell a quiet game from a dead connection. Games have a channel of their own, since a
# host that embeds the other services may hang up on a client that pings.
_PING_MS = 10_000
_PINGS = ("grpc.keepalive_time_ms", "grpc.keepalive_timeout_ms", "grpc.http2.ping_timeout_ms")


def _closed_error() -> TitleBoutError:
    message = "the client is closed"
    return TitleBoutError(message, code="FAILED_PRECONDITION", reason="CLIENT_CLOSED")


class _Connection:
    # The module that opens its channel.
    _grpc: Any

    def __init__(
        self,
        address: str = "127.0.0.1:50051",
        *,
        api_key: str | None = None,
        token: TokenSource | None = None,
        tls: bool | Tls | None = None,
        headers: HeaderSource | None = None,
        timeout: float | None = None,
        retry: bool = True,
    ) -> None:
        """Nothing is sent before the first call.

        `token` is a player's, or a function that gives a fresh one for each attempt.
        `tls=True` trusts the system's roots. `headers` go with every call: a dict, or a function
        that gives one for each attempt. `timeout` is the seconds that each RPC has, its retries
        included: by default 10, and more for calls that fight bouts or read a roster.
        """
        self._address = checked_address(address)
        self._headers = Headers(api_key, token, headers)
        if not isinstance(tls, bool | Tls | None):
            # Only its type is shown, since it may hold a key.
            message = f"must be True, False or a Tls, not {type(tls).__name__}"
            raise TitleBoutError._at("tls", message, "INVALID_VALUE")
        self._tls = Tls() if tls is True else tls or None
        if self._headers.credential is not None:
            self._warn_if_unencrypted("token" if api_key is None else "API key")
        self._timeout = None if timeout is None else checked_timeout(timeout)
        if not isinstance(retry, bool):
            raise misfit("retry", "True or False", retry)
        self._retry = retry
        self._closed = False
        self._channels: list[Any] = []
        self._rpcs: dict[str, Any] = {}
        self._opening = threading.Lock()

    def _warn_if_unencrypted(self, secret: str) -> None:
        if not self._tls and not is_local(self._address):
            warnings.warn(f"the {secret} goes to {self._address} unencrypted", stacklevel=3)

    def _signing_in(self, timeout: float | None) -> CallPlan[Guest]:
        if self._headers.argument == "api_key":
            message = "would be replaced by the guest's token; sign in with another client"
            raise TitleBoutError._at("api_key", message, "INVALID_VALUE")
        self._warn_if_unencrypted("token")
        return sign_in_guest(partial(setattr, self._headers, "credential"), timeout)

    def _rpc(self, method: str) -> Any:
        # The channel opens late, because an asyncio one binds to the loop that is running.
        with self._opening:
            if self._closed:
                raise _closed_error()
            if not self._channels:
                pings = [(name, _PING_MS) for name in _PINGS]
                plain = self._open_channel()
                pinging = self._open_channel(*pings, ("grpc.http2.max_pings_without_data", 0))
                self._channels = [plain, pinging]
                for stub in (*(each(plain) for each in _STUBS), GameServiceStub(pinging)):
                    self._rpcs.update(vars(stub))
        return self._rpcs[method]

    def _open_channel(self, *more: tuple[str, int]) -> Any:
        options: list[tuple[str, int | str]] = [*_CHANNEL_OPTIONS, *more]
        if is_local(self._address):
            # gRPC would send even these calls, and their key, to the environment's proxy.
            options.append(("grpc.enable_http_proxy", 0))
        if self._tls is None:
            return self._grpc.insecure_channel(self._address, options)
        if name := self._tls.server_name:
            options.append(("grpc.ssl_target_name_override", name))
        credentials = grpc.ssl_channel_credentials(*self._tls._material)
        return self._grpc.secure_channel(self._address, credentials, options)

    def _attempts(self, call: Call, patience: float = math.inf) -> Attempts:
        default = self._timeout or DEFAULT_TIMEOUT_SECONDS + call.allowance
        return Attempts(default if call.timeout is None else call.timeout, self._retry, patience)

    def _delivery(self, call: Call) -> Delivery | Watch | WorldDelivery:
        if call.method == "WatchGame":
            return Watch(call, self._attempts(call))
        is_default = call.timeout is None and self._timeout is None
        patience = _STREAM_PATIENCE_SECONDS if is_default else math.inf
        kind = WorldDelivery if call.method == "RunWorld" else Delivery
        return kind(call, self._attempts(call, patience))

    def _start(self, call: Call, attempts: Attempts) -> Any:
        return self._begin(call.method, call.request, attempts.seconds_left)

    def _begin(self, method: str, request: object, timeout: float | None) -> Any:
        rpc, headers = self._rpc(method), self._headers.for_a_call()
        try:
            return rpc(request, timeout=timeout, metadata=headers)
        except (ValueError, grpc.aio.UsageError):
            # Another thread may have closed the channel since it was looked up.
            if self._closed:
                raise _closed_error() from None
            raise

    def _error(self, failure: Any) -> TitleBoutError:
        if self._closed:
            return _closed_error()
        return explained(error_from(failure, self._address), self._address, self._tls)

    def _ended_early(self, ending: str) -> TitleBoutError:
        """What the end of a stream means, unless `ending` has come."""
        message = f"UNAVAILABLE from {self._address}: the stream ended without {ending}"
        return TitleBoutError(message, code="UNAVAILABLE")


class Client(_Connection, BlockingMethods):
    """A blocking client, safe to share between threads."""

    _grpc = grpc

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        for channel in self._channels:
            channel.close()

    def sign_in_guest(self, *, timeout: float | None = None) -> Guest:
        """Makes a new player, as whom this client calls from then on."""
        return self._run(self._signing_in(timeout))

    def resolve_stream(self) -> CheckStream:
        """For `with`: asks one check after another on a stream, which costs the server less."""
        return CheckStream(self)

    def _answer(self, call: Call, start: Any = None) -> Message | TitleBoutError:
        attempts = self._attempts(call)
        while True:
            try:
                reply: Message = (start or self._start)(call, attempts)
                return reply
            except grpc.RpcError as failure:
                error = self._error(failure)
            if (pause := attempts.pause_after(error)) is None:
                return error
            time.sleep(pause)

    def _updates(self, call: Call) -> Updates:
        delivery = self._delivery(call)
        while True:
            stream = self._start(delivery.call, delivery.attempts)
            try:
                for update in stream:
                    if (news := delivery.news(update)) is not None:
                        yield news
                error = self._ended_early(delivery.ENDING)
            except grpc.RpcError as failure:
                error = self._error(failure)
            finally:
                stream.cancel()
            if (pause := delivery.pause_after(error)) is None:
                return
            time.sleep(pause)


class AsyncClient(_Connection, Methods):
    """An asyncio client. It belongs to the event loop of its first call."""

    _grpc = grpc.aio

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.close()

    async def close(self) -> None:
        self._closed = True
        for channel in self._channels:
            await channel.close()

    async def sign_in_guest(self, *, timeout: float | None = None) -> Guest:
        """Makes a new player, as whom this client calls from then on."""
        return await self._run(self._signing_in(timeout))

    def _error(self, failure: Any) -> TitleBoutError:
        # gRPC raises `CancelledError` in the calls of a closed channel, as in a cancelled task.
        if isinstance(failure, asyncio.CancelledError):
            task = asyncio.current_task()
            if not self._closed or (task and task.cancelling()):
                raise failure
        return super()._error(failure)

    async def _run(self, plan: CallPlan[T]) -> T:
        progress = PlanRunner(plan)
        for call in progress:
            if call.receive is None:
                progress.answer = await self._answer(call)
                continue
            async with aclosing(self._updates(call)) as updates:
                async for update in updates:
                    call.receive(update)
        return progress.result

    def resolve_stream(self) -> AsyncCheckStream:
        """For `async with`: asks one check after another on a stream."""
        return AsyncCheckStream(self)

    async def _answer(self, call: Call, start: Any = None) -> Message | TitleBoutError:
        attempts = self._attempts(call)
        while True:
            try:
                reply: Message = await (start or self._start)(call, attempts)
                return reply
            except (grpc.RpcError, asyncio.CancelledError) as failure:
                error = self._error(failure)
            if (pause := attempts.pause_after(error)) is None:
                return error
            await asyncio.sleep(pause)

    async def _updates(self, call: Call) -> AsyncUpdates:
        delivery = self._delivery(call)
        while True:
            stream = self._start(delivery.call, delivery.attempts)
            try:
                async for update in stream:
                    if (news := delivery.news(update)) is not None:
                        yield news
                error = self._ended_early(delivery.ENDING)
            except (grpc.RpcError, asyncio.CancelledError) as failure:
                error = self._error(failure)
            finally:
                stream.cancel()
            if (pause := delivery.pause_after(error)) is None:
                return
            await asyncio.sleep(pause)
