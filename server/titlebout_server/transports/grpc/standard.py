"""The standard health and reflection services.

They are registered by hand so that bytes that do not parse are refused like any other bad input.
"""

import asyncio
from collections.abc import AsyncIterator, Iterable
from typing import Any

import grpc
from google.protobuf import descriptor_pool
from grpc_health.v1 import health, health_pb2
from grpc_health.v1.health_pb2 import HealthCheckResponse as _Reply
from grpc_reflection.v1alpha import reflection, reflection_pb2

from titlebout_engine import Refusal
from titlebout_server.codec.parsing import MessageT, parse
from titlebout_server.errors import call_status
from titlebout_server.security.keys import Guard
from titlebout_server.transports.grpc.aio import Context
from titlebout_server.transports.grpc.common import add_service, ending

# The two versions are the same on the wire, and clients differ in which they try.
_REFLECTION_SERVICES = (reflection.SERVICE_NAME, "grpc.reflection.v1.ServerReflection")


async def _parsed(message_type: type[MessageT], encoded: bytes, context: Context) -> MessageT:
    try:
        return parse(message_type, encoded)
    except Refusal as refusal:
        await context.abort(*ending(call_status(refusal)))


class Health:
    """Reports on the server as a whole, under the empty name, and on each service.

    gRPC's own servicer writes to a watcher under a lock, so one that never reads blocks a stop.
    """

    def __init__(self, server: grpc.aio.Server) -> None:
        self._statuses: dict[str, Any] = {"": _Reply.SERVING}
        self._changed = asyncio.Event()
        self.is_stopping = self._watches_end = False
        encode = _Reply.SerializeToString
        methods: dict[str, Any] = {
            "Check": grpc.unary_unary_rpc_method_handler(self._check, response_serializer=encode),
            "List": grpc.unary_unary_rpc_method_handler(self._list),
            "Watch": grpc.unary_stream_rpc_method_handler(self._watch, response_serializer=encode),
        }
        add_service(server, health.SERVICE_NAME, methods)

    def report(self, service: str, serving: bool) -> None:
        serving = serving and not self.is_stopping
        self._statuses[service] = _Reply.SERVING if serving else _Reply.NOT_SERVING
        self._wake_watches()

    def report_stopping(self) -> None:
        self.is_stopping = True
        for service in self._statuses:
            self.report(service, serving=False)

    def end_watches(self) -> None:
        """Or a watch would hold up every stop for the whole grace time."""
        self._watches_end = True
        self._wake_watches()

    def _wake_watches(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    async def _list(self, request: bytes, context: Context) -> Any:
        messages: Any = health_pb2  # Its type stubs lack those of List.
        await _parsed(messages.HealthListRequest, request, context)
        statuses = {service: _Reply(status=status) for service, status in self._statuses.items()}
        return messages.HealthListResponse(statuses=statuses).SerializeToString()

    async def _check(self, request: bytes, context: Context) -> _Reply:
        asked = await _parsed(health_pb2.HealthCheckRequest, request, context)
        if asked.service not in self._statuses:
            await context.abort(grpc.StatusCode.NOT_FOUND)
        return _Reply(status=self._statuses[asked.service])

    async def _watch(self, request: bytes, context: Context) -> None:
        asked, told = await _parsed(health_pb2.HealthCheckRequest, request, context), None
        while True:
            if (status := self._statuses.get(asked.service, _Reply.SERVICE_UNKNOWN)) != told:
                await context.write(_Reply(status=(told := status)))
            elif self._watches_end:
                return
            else:
                await self._changed.wait()


class _Symbols:
    """The default pool, which on its own does not find the file of a method."""

    def __getattr__(self, name: str) -> Any:
        return getattr(descriptor_pool.Default(), name)

    def FindFileContainingSymbol(self, symbol: str) -> Any:
        pool: Any = descriptor_pool.Default()
        try:
            return pool.FindFileContainingSymbol(symbol)
        except KeyError:
            return pool.FindMethodByName(symbol).containing_service.file


def add_reflection(server: grpc.aio.Server, services: Iterable[str], guard: Guard | None) -> None:
    names = [*services, health.SERVICE_NAME, reflection.SERVICE_NAME]
    symbols: Any = _Symbols()
    servicer: Any = reflection.aio.ReflectionServicer(names, symbols)

    async def describe(requests: AsyncIterator[bytes], context: Context) -> AsyncIterator[bytes]:
        try:
            if guard:
                await guard(context.invocation_metadata() or ())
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
