"""What the threaded and asyncio gRPC transports share."""

from collections.abc import Iterable
from typing import Any

import grpc
from google.rpc import status_pb2
from grpc_status import rpc_status

from titlebout_server.handlers.registry import RpcMethod
from titlebout_server.scheduling.transfers import UNADMITTED_BYTES
from titlebout_server.settings import Limits
from titlebout_server.telemetry.observer import REQUEST_ID

_LEAST_PING_INTERVAL_MS = 10_000
# A peer that has vanished is noticed within the sum of these.
_PING_AFTER_MS = 30_000
_PING_ANSWER_MS = 20_000
_INT32_MAX = 2**31 - 1


def server_options(methods: Iterable[RpcMethod], limits: Limits) -> list[tuple[str, int]]:
    largest = max(method.max_body_bytes for method in methods)
    return [
        ("grpc.max_receive_message_length", min(largest, _INT32_MAX)),
        ("grpc.max_allowed_incoming_connections", min(limits.max_connections, _INT32_MAX)),
        ("grpc.max_concurrent_streams", min(limits.max_streams, _INT32_MAX)),
        # It would refuse a call that is sent as soon as another has ended.
        ("grpc.http.overload_protection", 0),
        # Left to itself, gRPC takes in megabytes of each request that has not been admitted.
        ("grpc.http2.bdp_probe", 0),
        ("grpc.http2.lookahead_bytes", UNADMITTED_BYTES),
        ("grpc.keepalive_permit_without_calls", 1),
        # Halved, so that jitter cannot make a punctual client look early.
        ("grpc.http2.min_ping_interval_without_data_ms", _LEAST_PING_INTERVAL_MS // 2),
        ("grpc.keepalive_time_ms", _PING_AFTER_MS),
        ("grpc.keepalive_timeout_ms", _PING_ANSWER_MS),
        ("grpc.http2.ping_timeout_ms", _PING_ANSWER_MS),
        # A long simulation sends no data, and must not stop the pings.
        ("grpc.http2.max_pings_without_data", 0),
    ]


def add_service(server: Any, service: str, methods: dict[str, Any]) -> None:
    # A registered method has a queue of its own, so a burst of one kind delays no other.
    server.add_registered_method_handlers(service, methods)


def ending(status: status_pb2.Status, request_id: str = "") -> tuple[grpc.StatusCode, str, Any]:
    """The code, message and trailers with which a failed call ends."""
    rich = rpc_status.to_status(status)
    named = [(REQUEST_ID, request_id)] if request_id else []
    return rich.code, rich.details, (*rich.trailing_metadata, *named)
