"""Serves the handlers through connectrpc, which speaks Connect and gRPC-Web.

Its codecs only pass bytes on, and a body that it cannot read becomes a refusal. So every refusal
takes the same way as in gRPC, with its details, metrics and log line.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Generator, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from connectrpc.code import Code
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType
from connectrpc.request import RequestContext
from connectrpc.server import ConnectASGIApplication, Endpoint
from google.rpc import code_pb2
from protobuf import wkt

from titlebout_engine import Job, Reason, Refusal
from titlebout_server.handlers.registry import RpcMethod
from titlebout_server.scheduling.backpressure import heeded, relay
from titlebout_server.scheduling.executor import Executor, Key
from titlebout_server.scheduling.lanes import Lane, Needs
from titlebout_server.scheduling.transfers import Hold
from titlebout_server.speedups import json_replies
from titlebout_server.telemetry.observer import REQUEST_ID, Failed, Observer
from titlebout_server.transports.http import json_requests, shortcut
from titlebout_server.transports.http.asgi import Receive, Scope, Send, respond
from titlebout_server.transports.http.bodies import counted, enforce_body_size, limited
from titlebout_server.transports.http.compression import GZIP
from titlebout_server.transports.http.guard import CHALLENGE

Context = RequestContext[Any, Any]

_UNARY_TYPES = (shortcut.JSON, shortcut.PROTO)
_STREAM_TYPES = (b"application/connect+json", b"application/connect+proto")
_GRPC_WEB_TYPES = tuple(b"application/grpc-web" + codec for codec in (b"", b"+proto", b"+json"))
_ENCODINGS = (b"content-encoding", b"grpc-encoding", b"connect-content-encoding")
_KNOWN_ENCODINGS = (b"", b"identity", b"gzip")
# A header of our own, which marks a request that names any other.
_UNKNOWN_ENCODING = "unknown-encoding"
_ACCEPT_HEADERS = ("accept-encoding", "grpc-accept-encoding", "connect-accept-encoding")
_ABANDONED = (Code.CANCELED, Code.DEADLINE_EXCEEDED)
# With hosted games: for each call, its method as the caller may use it, and the caller's digest.
_admitted = WeakKeyDictionary[Context, tuple[RpcMethod, Key]]()
# JSON may be read in Python, at about a second a megabyte. These bound what is read in a
# simulation's slot, and on the thread of a single bout.
_LONG_LANE_JSON = 64 * 1024
_QUICK_LANE_JSON = 512 * 1024


class _Request(NamedTuple):
    body: bytes
    is_json: bool
    # Whether a body that came as JSON has been turned into binary.
    is_read: bool = False

    def binary(self, method: RpcMethod) -> bytes:
        if self.is_json and not self.is_read:
            return json_requests.to_binary(method.request_type, self.body)
        return self.body

    async def read_if_large(self, method: RpcMethod, executor: Executor, key: Key) -> "_Request":
        most = _LONG_LANE_JSON if method.needs.lane is Lane.LONG else _QUICK_LANE_JSON
        if not self.is_json or len(self.body) <= most:
            return self
        body = await executor.run(Needs(Lane.READING), lambda _: self.binary(method), key)
        return self._replace(body=body, is_read=True)

    def answer_inline(self, method: RpcMethod) -> bytes:
        reply = method.answer(self.binary(method))
        return json_replies.from_binary(method.response_type, reply) if self.is_json else reply

    def answer(self, method: RpcMethod, compresses: bool, job: Job) -> bytes:
        return self.encoded(method, compresses, method.answer(self.binary(method), job))

    def stream(self, method: RpcMethod, compresses: bool, job: Job) -> Generator[bytes, None, None]:
        for reply in method.stream(self.binary(method), job):
            yield self.encoded(method, compresses, reply)

    def encoded(self, method: RpcMethod, compresses: bool, reply: bytes) -> bytes:
        if self.is_json:
            reply = json_replies.from_binary_in_pieces(method.response_type, reply)
        return GZIP.precompressed(reply) if compresses else reply


class _PassingCodec:
    def __init__(self, name: str) -> None:
        self._name = name

    def name(self) -> str:
        return self._name

    def encode(self, message: bytes) -> bytes:
        return message

    def decode(self, data: bytes | bytearray, message_class: type[Any]) -> Any:
        return _Request(bytes(data), self._name == "json")


class _Failure(ConnectError):
    """Unlike connectrpc's own errors, this one has been counted and logged."""


class _Application(ConnectASGIApplication[None]):
    """Serves one method, since each has its own limit. It is also its own interceptor."""

    path = "/"

    def __init__(self, method: RpcMethod, observer: Observer, executor: Executor) -> None:
        self._method, self._observer = method, observer
        super().__init__(
            service=None,
            endpoints=lambda _: {self.path: _endpoint(method, observer, executor)},
            interceptors=[self],
            read_max_bytes=method.max_body_bytes,
            codecs=[_PassingCodec("proto"), _PassingCodec("json")],
            compressions=[GZIP],
        )

    async def on_start(self, context: Context) -> None:
        """Spares reading a stranger's body."""
        try:
            if keys := self._observer.keys:
                keys.check(context.request_headers.allitems())
            elif admit := self._method.admit:
                address = (context.client_address or "").rpartition(":")[0]
                _admitted[context] = await admit(context.request_headers.allitems(), address)
        except Refusal as refusal:
            with _observed(self._observer, context):
                raise refusal

    async def on_end(self, _: None, context: Context, error: Exception | None, /) -> None:
        """Refuses a call whose body could not be read, or which has failed on the shortcut."""
        if isinstance(error, Failed):
            raise _failure(error, context)
        if type(error) is ConnectError and error.code not in _ABANDONED:
            if _UNKNOWN_ENCODING in context.request_headers:
                raise ConnectError(Code.UNIMPLEMENTED, "the only encodings are gzip and identity")
            malformed = Refusal.of(Reason.MALFORMED_REQUEST, "", error.message)
            error = error.__cause__ if isinstance(error.__cause__, Refusal) else malformed
        if isinstance(error, Refusal):
            with _observed(self._observer, context):
                raise error


class Rpcs:
    def __init__(
        self,
        methods: Mapping[str, RpcMethod],
        observers: Mapping[str, Observer],
        executor: Executor,
    ) -> None:
        self.by_path = {f"/{method.service}/{method.name}": method for method in methods.values()}
        self._observers, self._executor = observers, executor
        self._applications: dict[str, Any] = {
            path: _Application(method, observers[method.name], executor)
            for path, method in self.by_path.items()
        }

    async def __call__(self, path: str, scope: Scope, receive: Receive, send: Send) -> None:
        method = self.by_path[path]
        # connectrpc fails on a header that is not text.
        headers = {name: value for name, value in scope["headers"] if value.isascii()}
        content_type = headers.get(b"content-type", b"").partition(b";")[0].strip().lower()
        accepted = (_STREAM_TYPES if method.streams else _UNARY_TYPES) + _GRPC_WEB_TYPES
        if scope["method"] == "POST" and content_type not in accepted:
            return await respond(
                send, 415, f"Content-Type must be one of {b', '.join(accepted).decode()}."
            )
        headers[b"content-type"] = content_type
        if method.needs.is_small and not method.admit:
            observer = self._observers[method.name]
            if not (rest := await shortcut.answer(method, observer, headers, scope, receive, send)):
                return None
            receive = rest
        headers |= {name: headers[name].lower() for name in _ENCODINGS if name in headers}
        if any(headers.get(name, b"") not in _KNOWN_ENCODINGS for name in _ENCODINGS):
            headers[_UNKNOWN_ENCODING.encode()] = b"1"
            # In gRPC, it does no harm until a message is compressed with it.
            headers.pop(b"grpc-encoding", None)
        is_compressed = b"gzip" in map(headers.get, _ENCODINGS)
        length = headers.get(b"content-length", b"")
        seconds = self._executor.limits.max_body_seconds
        inner = {**scope, "path": _Application.path, "headers": headers.items()}
        # A connection carries one call at a time, so a caller is known by its address.
        with Hold(self._executor.transfers, (scope.get("client") or [""])[0]) as hold:
            receive = limited(receive, length, method, seconds, hold, is_compressed)
            await self._applications[path](inner, receive, counted(send, hold))
        return None


def _endpoint(offered: RpcMethod, observer: Observer, executor: Executor) -> Any:
    async def unary(request: _Request, context: Context) -> bytes:
        with _observed(observer, context) as key:
            method, key = _allowed(request, context) if offered.admit else (offered, key)
            if not method.needs.is_small:
                executor.transfers.require_room_for_replies()
            is_slow_to_read = request.is_json and len(request.body) > shortcut.INLINE_JSON_BYTES
            if is_slow_to_read:
                request = await request.read_if_large(method, executor, key)
            # A bout is brief, but writing it as JSON or compressing it is not.
            is_slow = is_slow_to_read or method.needs.lane > Lane.CHECKS
            needs = method.needs_for(request.body, Lane.QUICK if is_slow else Lane.INLINE)
            if needs.lane is Lane.INLINE:
                return request.answer_inline(method)
            asked = method.for_caller(context.request_headers.allitems)
            work = partial(request.answer, asked, _compresses(context))
            return await executor.run(needs, work, key)

    async def streamed(request: _Request, context: Context) -> AsyncIterator[bytes]:
        # A task of its own does the work, so that it can end while a write is blocked.
        handed = asyncio.Queue[tuple[bytes, asyncio.Future[None]] | None]()

        def write(reply: bytes) -> asyncio.Future[None]:
            handed.put_nowait((reply, written := asyncio.Future[None]()))
            return written

        async def work() -> None:
            with _observed(observer, context) as key:
                method, key = _allowed(request, context) if offered.admit else (offered, key)
                read = await request.read_if_large(method, executor, key)
                await _stream(read, method, executor, context, write, key)

        working = heeded(asyncio.create_task(work()))
        working.add_done_callback(lambda _: handed.put_nowait(None))
        try:
            while handing := await handed.get():
                reply, written = handing
                yield reply
                written.set_result(None)
            await working
        finally:
            working.cancel()

    info: Any = MethodInfo(
        name=offered.name,
        service_name=offered.service,
        input=_Request,
        output=bytes,
        idempotency_level=IdempotencyLevel.UNKNOWN,
        stream_type=StreamType.SERVER_STREAM if offered.streams else StreamType.UNARY,
    )
    return (
        Endpoint.server_stream(info, streamed) if offered.streams else Endpoint.unary(info, unary)
    )


def _allowed(request: _Request, context: Context) -> tuple[RpcMethod, Key]:
    method, key = _admitted[context]
    enforce_body_size(method.max_body_bytes, len(request.body))
    return method, key


async def _stream(
    request: _Request,
    method: RpcMethod,
    executor: Executor,
    context: Context,
    write: Callable[[bytes], Awaitable[None]],
    key: Key,
) -> None:
    if not method.needs.waits_idle:
        replies = partial(request.stream, method, _compresses(context))
        return await executor.stream(method.needs, replies, write, key)

    async def encode_and_write(reply: bytes) -> None:
        encode = partial(request.encoded, method, _compresses(context), reply)
        await write(await executor.run(Needs(method.needs.lane), lambda _: encode()))

    asked = method.for_caller(context.request_headers.allitems)
    return await relay(asked.follow(request.binary(method)), encode_and_write)


def _compresses(context: Context) -> bool:
    """Whether the reply is likely to be compressed; connectrpc decides."""
    return any("gzip" in context.request_headers.get(name, "") for name in _ACCEPT_HEADERS)


@contextmanager
def _observed(observer: Observer, context: Context) -> Iterator[bytes | None]:
    def seconds_left() -> float | None:
        return None if (left := context.timeout_ms) is None else left / 1000

    try:
        with observer.watching(context.request_headers.allitems, seconds_left) as key:
            yield key
    except Failed as failed:
        raise _failure(failed, context) from None


def _failure(failed: Failed, context: Context) -> _Failure:
    status = failed.status
    context.response_trailers[REQUEST_ID] = failed.request_id
    if status.code == code_pb2.UNAUTHENTICATED:
        context.response_headers.add(*CHALLENGE)
    details = [wkt.Any(type_url=each.type_url, value=each.value) for each in status.details]
    code = Code[code_pb2.Code.Name(status.code)]
    return _Failure(code, status.message, details)
