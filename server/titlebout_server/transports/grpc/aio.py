"""Serves a handler on a `grpc.aio` server, in the RPC's own shape, as interceptors expect it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import grpc

from titlebout_server.codec.parsing import PIECE_BYTES
from titlebout_server.handlers.registry import RpcMethod
from titlebout_server.scheduling.executor import Executor, Key
from titlebout_server.scheduling.lanes import Lane
from titlebout_server.scheduling.transfers import Hold
from titlebout_server.telemetry.observer import Failed, Observer
from titlebout_server.transports.grpc.common import ending
from titlebout_server.transports.grpc.peers import host_and_port

Context = grpc.aio.ServicerContext[Any, Any]


def handler(method: RpcMethod, observer: Observer, executor: Executor) -> Any:
    # Wrapped once here: an interceptor would cost a fifth of the server's rate.
    answer, begin, succeeded = method.answer, observer.begin, observer.succeeded
    keys = observer.keys

    async def inline(request: bytes, context: Context) -> bytes:
        if len(request) > PIECE_BYTES:
            return await queued(request, context)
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
        async with observed(method, observer, context) as (allowed, key):
            with Hold(executor.transfers, context.peer()) as hold:
                if method.needs.is_small:
                    await hold.keep(len(request))
                return await answered(allowed, executor, context, request, key)

    async def streamed(request: bytes, context: Context) -> None:
        async with observed(method, observer, context) as (allowed, key):
            work = partial(allowed.stream, request)
            await executor.stream(allowed.needs, work, context.write, key)

    if method.streams:
        return grpc.unary_stream_rpc_method_handler(streamed)
    is_inline = method.needs.lane is Lane.INLINE and not method.admit
    return grpc.unary_unary_rpc_method_handler(inline if is_inline else queued)


async def answered(
    method: RpcMethod, executor: Executor, context: Context, request: bytes, key: Key
) -> bytes:
    if (needs := method.needs_for(request)).lane is Lane.INLINE:
        return method.answer(request)
    answer = method.for_caller(context.invocation_metadata).answer
    return await executor.run(needs, partial(answer, request), key)


@asynccontextmanager
async def observed(
    method: RpcMethod, observer: Observer, context: Context
) -> AsyncIterator[tuple[RpcMethod, Key]]:
    """Gives the method as this caller may use it."""
    try:
        with observer.watching(context.invocation_metadata, context.time_remaining) as key:
            if method.admit:
                address, _ = host_and_port(context.peer())
                method, key = await method.admit(context.invocation_metadata() or (), address)
            yield method, key
    except Failed as failed:
        await context.abort(*ending(failed.status, failed.request_id))
