"""Serves a handler on a host's threaded gRPC server, whose own threads do the work."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import grpc

from titlebout_engine import Cancelled, Job
from titlebout_server.handlers.registry import RpcMethod
from titlebout_server.scheduling.executor import Executor
from titlebout_server.scheduling.lanes import Lane
from titlebout_server.telemetry.observer import Failed, Observer
from titlebout_server.transports.grpc.common import ending


def handler(method: RpcMethod, observer: Observer, executor: Executor) -> Any:
    def inline(request: bytes, context: grpc.ServicerContext) -> bytes:
        with observed(observer, context):
            return method.answer(request)

    def queued(request: bytes, context: grpc.ServicerContext) -> bytes:
        with observed(observer, context) as key:
            work = partial(method.for_caller(context.invocation_metadata).answer, request)
            return executor.run_here(method.needs, work, _job(context), key)

    def streamed(request: bytes, context: grpc.ServicerContext) -> Iterator[bytes]:
        work = partial(method.stream, request)
        with observed(observer, context) as key:
            yield from executor.stream_here(method.needs, work, _job(context), context.cancel, key)

    if method.streams:
        return grpc.unary_stream_rpc_method_handler(streamed)
    is_inline = method.needs.lane is Lane.INLINE
    return grpc.unary_unary_rpc_method_handler(inline if is_inline else queued)


def _job(context: grpc.ServicerContext) -> Job:
    job = Job()
    if not context.add_callback(job.cancel):
        job.cancel()
    return job


@contextmanager
def observed(observer: Observer, context: grpc.ServicerContext) -> Iterator[bytes | None]:
    try:
        with observer.watching(context.invocation_metadata, context.time_remaining) as key:
            yield key
    except Cancelled:
        context.abort(grpc.StatusCode.CANCELLED, "the call was cancelled")
    except Failed as failed:
        code, message, trailers = ending(failed.status, failed.request_id)
        context.set_trailing_metadata(trailers)
        context.abort(code, message)
