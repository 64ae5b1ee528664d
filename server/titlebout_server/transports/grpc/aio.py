"""Serves a handler on a `grpc.aio` server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import grpc

from titlebout_server.handlers.registry import Method
from titlebout_server.scheduling.executor import Executor
from titlebout_server.scheduling.lanes import Lane
from titlebout_server.telemetry.observer import Failed, Observer
from titlebout_server.transports.grpc.common import ending

Context = grpc.aio.ServicerContext[Any, Any]


def handler(method: Method, observer: Observer, executor: Executor) -> Any:
    # Wrapped once here: an interceptor would cost a fifth of the server's rate.
    answer, begin, succeeded = method.answer, observer.begin, observer.succeeded
    keys = observer.keys

    async def inline(request: bytes, context: Context) -> bytes:
        began = begin()
        try:
            if keys:
                keys.check(context.invocation_metadata())
            reply = answer(request)
        except Exception as error:
            failed = observer.failed(began, context.invocation_metadata, error)
            await context.abort(*ending(failed.status, failed.request_id))
        succeeded(began, context.invocation_metadata)
        return reply

    async def queued(request: bytes, context: Context) -> bytes:
        async with _observed(observer, context):
            return await executor.run(method.needs, partial(answer, request))

    async def streamed(request: bytes, context: Context) -> None:
        async with _observed(observer, context):
            await executor.stream(method.needs, partial(method.stream, request), context.write)

    if method.streams:
        return grpc.unary_stream_rpc_method_handler(streamed)
    is_inline = method.needs.lane is Lane.INLINE
    return grpc.unary_unary_rpc_method_handler(inline if is_inline else queued)


@asynccontextmanager
async def _observed(observer: Observer, context: Context) -> AsyncIterator[None]:
    try:
        with observer.watching(context.invocation_metadata, context.time_remaining):
            yield
    except Failed as failed:
        await context.abort(*ending(failed.status, failed.request_id))
