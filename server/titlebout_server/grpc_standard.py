"""The standard health and reflection services.

They are registered by hand so that bytes that do not parse are refused like any other bad input.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable
from typing import Any

import grpc
from grpc_health.v1 import health, health_pb2
from grpc_reflection.v1alpha import reflection, reflection_pb2

from titlebout_engine import Refusal
from titlebout_server.errors import call_status
from titlebout_server.grpc_aio import Context
from titlebout_server.grpc_common import add_service, ending
from titlebout_server.keys import Keys
from titlebout_server.wire import MessageT, parse

# The two versions are the same on the wire, and clients differ in which they try.
_REFLECTION_SERVICES = (reflection.SERVICE_NAME, "grpc.reflection.v1.ServerReflection")
_LAST_REPORT_SECONDS = 0.1


async def _parsed(message_type: type[MessageT], encoded: bytes, context: Context) -> MessageT:
    try:
        return parse(message_type, encoded)
    except Refusal as refusal:
        await context.abort(*ending(call_status(refusal)))


class Health:
    """Reports on the server as a whole, under the empty name, and on each service."""

    def __init__(self, server: grpc.aio.Server) -> None:
        self._servicer: Any = health.aio.HealthServicer()
        self._stopping = asyncio.Event()
        encode = health_pb2.HealthCheckResponse.SerializeToString
        methods: dict[str, Any] = {
            "Check": grpc.unary_unary_rpc_method_handler(self._check, response_serializer=encode),
            "Watch": grpc.unary_stream_rpc_method_handler(self._watch, response_serializer=encode),
        }
        add_service(server, health.SERVICE_NAME, methods)

    @property
    def is_stopping(self) -> bool:
        return self._stopping.is_set()

    async def report(self, service: str, serving: bool) -> None:
        statuses = health_pb2.HealthCheckResponse
        await self._servicer.set(service, statuses.SERVING if serving else statuses.NOT_SERVING)

    async def report_stopping(self) -> None:
        await self._servicer.enter_graceful_shutdown()
        self._stopping.set()

    async def _check(self, request: bytes, context: Context) -> Any:
        asked = await _parsed(health_pb2.HealthCheckRequest, request, context)
        return await self._servicer.Check(asked, context)

    async def _watch(self, request: bytes, context: Context) -> None:
        asked = await _parsed(health_pb2.HealthCheckRequest, request, context)
        watching = asyncio.create_task(self._servicer.Watch(asked, context))
        try:
            # A watch never ends by itself, and would hold up every stop for the whole grace time.
            await self._stopping.wait()
            await asyncio.wait([watching], timeout=_LAST_REPORT_SECONDS)
        finally:
            watching.cancel()


def add_reflection(server: grpc.aio.Server, services: Iterable[str], keys: Keys | None) -> None:
    names = [*services, health.SERVICE_NAME, reflection.SERVICE_NAME]
    servicer: Any = reflection.aio.ReflectionServicer(names)

    async def describe(requests: AsyncIterator[bytes], context: Context) -> AsyncIterator[bytes]:
        try:
            if keys:
                keys.check(context.invocation_metadata())
        except Refusal as refusal:
            await context.abort(*ending(call_status(refusal)))
        asked = (
            await _parsed(reflection_pb2.ServerReflectionRequest, request, context)
            async for request in requests
        )
        async for reply in servicer.ServerReflectionInfo(asked, context):
            yield reply.SerializeToString()

    for service in _REFLECTION_SERVICES:
        methods: dict[str, Any] = {
            "ServerReflectionInfo": grpc.stream_stream_rpc_method_handler(describe)
        }
        add_service(server, service, methods)
