"""Serves a handler on a `grpc.aio` server.

grpcio reads a unary request before its handler runs, and buffers the reply after. So all but the
smallest RPC are registered as streams, which callers cannot tell: a call is then admitted before it
is read, and lasts until its reply has been taken.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import grpc

from titlebout_engine import Reason, Refusal
from titlebout_engine.faults import past_limit
from titlebout_server.codec.parsing import PIECE_BYTES
from titlebout_server.handlers.registry import Method
from titlebout_server.limits import SECONDS_TO_READ_A_REFUSAL, body_too_slow
from titlebout_server.scheduling.executor import Executor
from titlebout_server.scheduling.lanes import Lane
from titlebout_server.scheduling.transfers import Hold
from titlebout_server.telemetry.observer import Failed, Observer
from titlebout_server.transports.grpc.common import ending
from titlebout_server.transports.grpc.peers import disconnect

Context = grpc.aio.ServicerContext[Any, Any]


def handler(method: Method, observer: Observer, executor: Executor) -> Any:
    if method.needs.is_small:
        return grpc.unary_unary_rpc_method_handler(_unary(method, observer, executor))
    limits, lane = executor.limits, method.needs.lane

    async def read(context: Context, hold: Hold) -> bytes:
        await hold.reserve(method.max_message_bytes)
        request = await _read(context, limits.max_body_seconds)
        # Checks are soon done, so they keep the room for their reply.
        if lane > Lane.CHECKS:
            await hold.keep(len(request))
        return request

    async def answer(context: Context, hold: Hold, key: bytes | None) -> bytes:
        return await _answer(method, executor, await read(context, hold), key)

    async def unary(_: object, context: Context) -> None:
        async with _observed(observer, context) as key:
            with Hold(executor.transfers, context.peer()) as hold:
                reply = await answer(context, hold, key)
                await _write(context, hold, reply, limits.max_stall_seconds)

    async def streamed(_: object, context: Context) -> None:
        async def write(reply: bytes) -> None:
            # A write may outlast its call, whose caller gets some time to read why it ended.
            seconds = limits.max_stall_seconds + SECONDS_TO_READ_A_REFUSAL
            with Hold(executor.transfers, peer) as hold:
                await _write(context, hold, reply, seconds)

        async with _observed(observer, context) as key:
            with Hold(executor.transfers, peer := context.peer()) as hold:
                work = partial(method.stream, await read(context, hold))
                await executor.stream(method.needs, work, write, key)

    return grpc.stream_stream_rpc_method_handler(streamed if method.streams else unary)


async def _answer(method: Method, executor: Executor, request: bytes, key: bytes | None) -> bytes:
    if (lane := method.lane_for(request)) is Lane.INLINE:
        return method.answer(request)
    return await executor.run(
        method.needs._replace(lane=lane), partial(method.answer, request), key
    )


def _unary(method: Method, observer: Observer, executor: Executor) -> Any:
    # Wrapped once here: an interceptor would cost a fifth of the server's rate.
    answer, begin, succeeded = method.answer, observer.begin, observer.succeeded
    keys = observer.keys

    async def inline(request: bytes, context: Context) -> bytes:
        if len(request) > PIECE_BYTES:
            async with _observed(observer, context) as key:
                with Hold(executor.transfers, context.peer()) as hold:
                    await hold.keep(len(request))
                    return await _answer(method, executor, request, key)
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

    return inline


async def _read(context: Context, seconds: float) -> bytes:
    try:
        async with asyncio.timeout(seconds):
            request = await context.read()
    except TimeoutError:
        raise body_too_slow(seconds) from None
    if not isinstance(request, bytes):
        raise Refusal.of(Reason.MALFORMED_REQUEST, "", "the call ended without a request")
    return request


async def _write(context: Context, hold: Hold, reply: bytes, seconds: float) -> None:
    hold.count_reply(len(reply))
    try:
        async with asyncio.timeout(seconds):
            await context.write(reply)
    except TimeoutError:
        await asyncio.to_thread(disconnect, hold.caller)
        what = "the time that the reply went unread"
        raise past_limit("max_stall_seconds", seconds, "", what) from None
    except grpc.aio.InternalError:  # The caller has gone.
        raise asyncio.CancelledError from None


@asynccontextmanager
async def _observed(observer: Observer, context: Context) -> AsyncIterator[bytes | None]:
    try:
        with observer.watching(context.invocation_metadata, context.time_remaining) as key:
            yield key
    except Failed as failed:
        await context.abort(*ending(failed.status, failed.request_id))
