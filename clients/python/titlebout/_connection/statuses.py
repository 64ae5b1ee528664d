"""Reads a failed gRPC call into a `TitleBoutError`."""

import re
from contextlib import suppress
from typing import Any

from google.protobuf.message import DecodeError
from google.rpc import error_details_pb2 as details  # type: ignore[import-untyped, unused-ignore]
from grpc_status import rpc_status

from titlebout._errors import Fault, TitleBoutError

# When its server dies, a proxy resets the stream or ends it without a status. gRPC calls that
# INTERNAL or UNKNOWN, and only its words tell it from a fault in the server.
_CUT_OFF = re.compile("Stream removed|RST_STREAM")


def error_from(failure: Any, address: str) -> TitleBoutError:
    """`failure` is the `RpcError` of a blocking or an asyncio call."""
    info, bad_request, retry = details.ErrorInfo(), details.BadRequest(), details.RetryInfo()
    # A proxy may rewrite a status, whose code and text are then all that there is to go on.
    with suppress(ValueError, DecodeError):
        status = rpc_status.from_call(failure)
        for detail in status.details if status else ():
            detail.Unpack(info)
            detail.Unpack(bad_request)
            detail.Unpack(retry)
    code, message = failure.code().name, failure.details()
    trailers = dict(tuple(failure.trailing_metadata() or ()))
    request_id = trailers.get("x-request-id")
    if code in ("INTERNAL", "UNKNOWN") and not request_id and _CUT_OFF.search(message or ""):
        code = "UNAVAILABLE"
    return TitleBoutError(
        message if info.reason else f"{code} from {address}: {message}",
        code=code,
        reason=info.reason,
        faults=[Fault(v.field, v.description, v.reason) for v in bad_request.field_violations],
        metadata=info.metadata,
        request_id=request_id,
        retry_after=retry.retry_delay.ToNanoseconds() / 1e9 if retry.ListFields() else None,
    )
