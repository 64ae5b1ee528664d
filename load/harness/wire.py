"""Reaches a server on loopback with requests that are already encoded."""

import grpc

from titlebout.v1 import adjudication_pb2 as pb

SERVICE = pb.DESCRIPTOR.services_by_name["AdjudicationService"].full_name
DEADLINE_SECONDS = 30
# Equal channels share one connection unless each has a pool of its own.
OWN_CONNECTION = [("grpc.use_local_subchannel_pool", 1), ("grpc.enable_http_proxy", 0)]


def connect(address: str) -> grpc.Channel:
    return grpc.insecure_channel(address, options=OWN_CONNECTION)


def path_of(method: str) -> str:
    return f"/{SERVICE}/{method}"


def call(channel: grpc.Channel, path: str, request: bytes) -> bytes:
    method: grpc.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary(path)
    return method(request, timeout=DEADLINE_SECONDS)
