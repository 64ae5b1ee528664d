"""Serves a handler on a host's threaded gRPC server, whose own threads do the work."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import grpc

from titlebout_engine import Cancelled, Job
from titlebout_server.grpc_common import ending
from titlebout_server.handlers import Method
from titlebout_server.observer import Failed, Observer
from titlebout_server.rpcs import Lane
from titlebout_server.workshop import Workshop


def handler(method: Method, observer: Observer, workshop: Workshop) -> Any:
    @contextmanager
    def working(context: grpc.ServicerContext) -> Iterator[tuple[Job, ...]]:
        try:
            with observer.watching(context.invocation_metadata, context.time_remaining):
                if method.needs.lane is Lane.INLINE:
                    yield ()
                    return
                job = Job()
                if not context.add_callback(job.cancel):
                    job.cancel()
                with workshop.blocking_place(method.needs, job):
                    yield (job,)
        except Cancelled:
            context.abort(grpc.StatusCode.CANCELLED, "the call was cancelled")
        except Failed as failed:
            code, message, trailers = ending(failed.status, failed.request_id)
            context.set_trailing_metadata(trailers)
            context.abort(code, message)

    def unary(request: bytes, context: grpc.ServicerContext) -> bytes:
        with working(context) as job:
            return method.answer(request, *job)

    def streamed(request: bytes, context: grpc.ServicerContext) -> Iterator[bytes]:
        with working(context) as job:
            for reply in method.stream(request, *job):
                stalled = threading.Timer(workshop.stall_seconds, context.cancel)
                stalled.start()
                try:
                    yield reply
                finally:
                    stalled.cancel()

    if method.streams:
        return grpc.unary_stream_rpc_method_handler(streamed)
    return grpc.unary_unary_rpc_method_handler(unary)
