"""Serves the handlers on a `grpc.aio` server."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any, NoReturn

import grpc
from google.rpc import status_pb2
from grpc_status import rpc_status

from titlebout_server.handlers import Handlers, Method
from titlebout_server.observer import REQUEST_ID, Observer
from titlebout_server.rpcs import Lane
from titlebout_server.workshop import Workshop

Context = grpc.aio.ServicerContext[Any, Any]

_LEAST_PING_INTERVAL_MS = 10_000
# A deadline can be reported as a cancel just before it falls.
_DEADLINE_SLACK_SECONDS = 0.02
_INT32_MAX = 2**31 - 1


def server_options(handlers: Handlers) -> list[tuple[str, int]]:
    largest = max(method.max_message_bytes for method in handlers.methods.values())
    return [
        # By default a second server would silently share the port.
        ("grpc.so_reuseport", 0),
        # Room above our own limit, so that a near miss gets our refusal, which names the limit.
        ("grpc.max_receive_message_length", min(2 * largest + 1024, _INT32_MAX)),
        ("grpc.keepalive_permit_without_calls", 1),
        # Halved, so that jitter cannot make a punctual client look early.
        ("grpc.http2.min_ping_interval_without_data_ms", _LEAST_PING_INTERVAL_MS // 2),
    ]


def add_handlers(
    server: grpc.aio.Server,
    handlers: Handlers,
    workshop: Workshop,
    observe: Callable[[str], Observer],
) -> list[str]:
    """Register every RPC, and return the services' names."""
    services: dict[str, dict[str, Any]] = defaultdict(dict)
    for method in handlers.methods.values():
        observer = observe(method.name)
        if method.needs.lane is Lane.INLINE:
            services[method.service][method.name] = _inline(method, observer)
        elif method.streams:
            services[method.service][method.name] = _streamed(method, observer, workshop)
        else:
            services[method.service][method.name] = _queued(method, observer, workshop)
    for service, methods in services.items():
        add_service(server, service, methods)
    return list(services)


def add_service(server: Any, service: str, methods: dict[str, Any]) -> None:
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service, methods)])


async def abort(context: Context, status: status_pb2.Status, *trailers: Any) -> NoReturn:
    rich = rpc_status.to_status(status)
    await context.abort(rich.code, rich.details, (*rich.trailing_metadata, *trailers))


def _inline(method: Method, observer: Observer) -> Any:
    # Wrapped once here: an interceptor would cost a fifth of the server's rate.
    answer, begin, succeeded = method.answer, observer.begin, observer.succeeded

    async def handle(request: bytes, context: Context) -> bytes:
        began = begin()
        try:
            reply = answer(request)
        except Exception as error:
            status, request_id = observer.failed(began, context.invocation_metadata, error)
            await abort(context, status, (REQUEST_ID, request_id))
        succeeded(began, context.invocation_metadata)
        return reply

    return grpc.unary_unary_rpc_method_handler(handle)


def _queued(method: Method, observer: Observer, workshop: Workshop) -> Any:
    async def handle(request: bytes, context: Context) -> bytes:
        async with _observed(observer, context):
            return await workshop.run(method.needs, partial(method.answer, request))

    return grpc.unary_unary_rpc_method_handler(handle)


def _streamed(method: Method, observer: Observer, workshop: Workshop) -> Any:
    async def handle(request: bytes, context: Context) -> None:
        async with _observed(observer, context):
            await workshop.stream(method.needs, partial(method.stream, request), context.write)

    return grpc.unary_stream_rpc_method_handler(handle)


@asynccontextmanager
async def _observed(observer: Observer, context: Context) -> AsyncIterator[None]:
    began, headers = observer.begin(), context.invocation_metadata
    try:
        yield
    except asyncio.CancelledError:
        left: float | None = context.time_remaining()
        observer.abandoned(began, headers, left is not None and left < _DEADLINE_SLACK_SECONDS)
        raise
    except Exception as error:
        status, request_id = observer.failed(began, headers, error)
        await abort(context, status, (REQUEST_ID, request_id))
    observer.succeeded(began, headers)
