"""Serves a handler on our own gRPC server, within the bytes in flight.

grpcio reads a unary request before its handler runs, and buffers the reply after. So all but the
smallest RPC are registered as streams, which callers cannot tell: a call is then admitted before it
is read, and lasts until its reply has been taken.
"""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

import grpc

from titlebout_engine import Reason, Refusal
from titlebout_engine.faults import past_limit
from titlebout_server.handlers.registry import RpcMethod
from titlebout_server.limits import SECONDS_TO_READ_A_REFUSAL, body_too_slow
from titlebout_server.scheduling.backpressure import relay
from titlebout_server.scheduling.executor import Executor
from titlebout_server.scheduling.lanes import Lane
from titlebout_server.scheduling.transfers import Hold, Transfers
from titlebout_server.telemetry.observer import Observer
from titlebout_server.transports.grpc import aio
from titlebout_server.transports.grpc.aio import Context, answered, observed

# How long a request may take to arrive while it keeps a caller out who holds nothing.
_HURRY_SECONDS = 2
_SECONDS_TO_HEAR_OF_A_CANCEL = 0.1


def handler(
    disconnect: Callable[[str], None], method: RpcMethod, observer: Observer, executor: Executor
) -> Any:
    if method.needs.is_small:
        return aio.handler(method, observer, executor)
    limits, transfers = executor.limits, executor.transfers
    read = partial(_read, method, executor)

    async def write(context: Context, hold: Hold, reply: bytes, seconds: float) -> None:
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

    async def unary(_: object, context: Context) -> None:
        async with observed(method, observer, context) as (allowed, key):
            with Hold(transfers, context.peer()) as hold:
                reply = await answered(allowed, executor, context, await read(context, hold), key)
                await write(context, hold, reply, limits.max_stall_seconds)

    async def streamed(_: object, context: Context) -> None:
        async def write_one(reply: bytes) -> None:
            # A write may outlast its call, whose caller gets some time to read why it ended.
            seconds = limits.max_stall_seconds + SECONDS_TO_READ_A_REFUSAL
            with Hold(transfers, peer) as hold:
                await write(context, hold, reply, seconds)

        async with observed(method, observer, context) as (allowed, key):
            with Hold(transfers, peer := context.peer()) as hold:
                request = await read(context, hold)
                if method.needs.waits_idle:
                    replies = allowed.for_caller(context.invocation_metadata).follow(request)
                    return await relay(replies, write_one)
                work = partial(allowed.stream, request)
                return await executor.stream(allowed.needs, work, write_one, key)

    return grpc.stream_stream_rpc_method_handler(streamed if method.streams else unary)


async def _read(method: RpcMethod, executor: Executor, context: Context, hold: Hold) -> bytes:
    await hold.reserve(method.max_message_bytes)
    request = await _request(context, executor.transfers, executor.limits.max_body_seconds)
    # Checks are soon done, so they keep the room for their reply.
    if method.needs.lane > Lane.CHECKS:
        await hold.keep(len(request))
    return request


async def _request(context: Context, transfers: Transfers, seconds: float) -> bytes:
    loop, refusal = asyncio.get_running_loop(), None
    timer: asyncio.TimerHandle

    def hurry() -> None:
        nonlocal timer, refusal
        if transfers.keeps_a_caller_out() and not timeout.expired():
            refusal = transfers.limit.reached()
            timeout.reschedule(loop.time())
        else:
            timer = loop.call_later(_HURRY_SECONDS, hurry)

    timer = loop.call_later(_HURRY_SECONDS, hurry)
    try:
        async with asyncio.timeout(seconds) as timeout:
            request = await context.read()
    except TimeoutError:
        raise refusal or body_too_slow(seconds) from None
    finally:
        timer.cancel()
    if not isinstance(request, bytes):
        await asyncio.sleep(_SECONDS_TO_HEAR_OF_A_CANCEL)
        raise Refusal.of(Reason.MALFORMED_REQUEST, "", "the call ended without a request")
    return request
