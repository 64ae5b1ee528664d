"""Reaches a server on loopback with requests that are already encoded."""

import grpc

from titlebout.v1 import adjudication_pb2, bout_service_pb2

SERVICE = adjudication_pb2.DESCRIPTOR.services_by_name["AdjudicationService"].full_name
_PATHS = {
    rpc.name: f"/{service.full_name}/{rpc.name}"
    for module in (adjudication_pb2, bout_service_pb2)
    for service in module.DESCRIPTOR.services_by_name.values()
    for rpc in service.methods
}
DEADLINE_SECONDS = 30
# Equal channels share one connection unless each has a pool of its own.
OWN_CONNECTION = [("grpc.use_local_subchannel_pool", 1), ("grpc.enable_http_proxy", 0)]


def connect(address: str) -> grpc.Channel:
    return grpc.insecure_channel(address, options=OWN_CONNECTION)


def path_of(method: str) -> str:
    return _PATHS[method]


def call(channel: grpc.Channel, path: str, request: bytes) -> bytes:
    method: grpc.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary(path)
    return method(request, timeout=DEADLINE_SECONDS)
