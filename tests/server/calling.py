"""Calls that are expected to fail, and what their errors carry."""

from typing import NamedTuple

import grpc
import pytest
from google.rpc import error_details_pb2
from grpc_status import rpc_status

SERVICE = "titlebout.v1.AdjudicationService"
PATIENCE_SECONDS = 20
INVALID = grpc.StatusCode.INVALID_ARGUMENT
EXHAUSTED = grpc.StatusCode.RESOURCE_EXHAUSTED


class Refused(NamedTuple):
    code: grpc.StatusCode
    message: str
    info: error_details_pb2.ErrorInfo
    violations: list
    request_id: str
    size: int

    @property
    def faults(self):
        return {violation.field: violation.reason for violation in self.violations}


def unpack(error):
    status = rpc_status.from_call(error)
    assert status, f"no details came with {error.code()}: {error.details()}"
    info, bad_request = error_details_pb2.ErrorInfo(), error_details_pb2.BadRequest()
    for detail in status.details:
        assert detail.Unpack(info) or detail.Unpack(bad_request)
    assert info.domain == "titlebout"
    assert info.reason
    assert status.message
    trailers = dict(error.trailing_metadata())
    return Refused(
        error.code(),
        status.message,
        info,
        list(bad_request.field_violations),
        trailers["x-request-id"],
        encoded_size(status.message, trailers),
    )


def encoded_size(message, trailers):
    """What HTTP/2 counts: a percent-encoded message, base64 details and 32 bytes a header."""
    size = sum(1 if 32 <= byte < 127 and byte != ord("%") else 3 for byte in message.encode())
    for name, value in trailers.items():
        size += 32 + len(name) + len(value) * (4 if name.endswith("-bin") else 3) // 3
    return size + len("grpc-message") + len("grpc-status") + 2 * 32 + 2


def refusal(method, request, **options):
    with pytest.raises(grpc.RpcError) as caught:
        method(request, timeout=PATIENCE_SECONDS, **options)
    return unpack(caught.value)


def raw(channel, name):
    """An RPC that takes and gives bytes."""
    return channel.unary_unary(f"/{SERVICE}/{name}")
