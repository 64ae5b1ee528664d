"""Serves a handler on a `grpc.aio` server."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager
from functools import partial
from typing import Any

import grpc

from titlebout_engine.faults import past_limit
from titlebout_server.grpc_common import ending
from titlebout_server.handlers import Method
from titlebout_server.observer import Failed, Observer
from titlebout_server.rpcs import Lane
from titlebout_server.workshop import Workshop

Context = grpc.aio.ServicerContext[Any, Any]


def handler(method: Method, observer: Observer, workshop: Workshop) -> Any:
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
            return await workshop.run(method.needs, partial(answer, request))

    async def streamed(request: bytes, context: Context) -> None:
        work = partial(method.stream, request)
        async with (
            _observed(observer, context),
            aclosing(workshop.stream(method.needs, work)) as replies,
        ):
            async for reply in replies:
                await _write(context, reply, workshop.stall_seconds)

    if method.streams:
        return grpc.unary_stream_rpc_method_handler(streamed)
    is_inline = method.needs.lane is Lane.INLINE
    return grpc.unary_unary_rpc_method_handler(inline if is_inline else queued)


async def _write(context: Context, reply: bytes, seconds: float) -> None:
    writing = asyncio.ensure_future(context.write(reply))
    # A write that is given up on is left to end by itself, or no status could follow it.
    writing.add_done_callback(lambda done: done.cancelled() or done.exception())
    if not (await asyncio.wait([writing], timeout=seconds))[0]:
        raise past_limit("max_stall_seconds", seconds, "", "the time that the stream went unread")
    writing.result()


@asynccontextmanager
async def _observed(observer: Observer, context: Context) -> AsyncIterator[None]:
    try:
        with observer.watching(context.invocation_metadata, context.time_remaining):
            yield
    except Failed as failed:
        await context.abort(*ending(failed.status, failed.request_id))
