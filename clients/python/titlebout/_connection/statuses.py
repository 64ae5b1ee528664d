"""Reads a failed gRPC call into a `TitleBoutError`."""

import re
from contextlib import suppress
from typing import Any

from google.protobuf.message import DecodeError
from google.rpc import error_details_pb2 as details  # type: ignore[import-untyped, unused-ignore]
from grpc_status import rpc_status

from titlebout._connection.tls import Tls
from titlebout._errors import Fault, TitleBoutError
from titlebout.v1.errors_pb2 import Error

# When its server dies, a proxy resets the stream or ends it without a status. gRPC calls that
# INTERNAL or UNKNOWN, and only its words tell it from a fault in the server.
_CUT_OFF = re.compile("Stream removed|RST_STREAM")
# gRPC reports every failed handshake as UNAVAILABLE, with no details but these words.
_CERTAIN = {
    r"CERTIFICATE_VERIFY_FAILED(: [^:]+)?": ("tls.ca", "its certificate is not trusted"),
    r"Hostname Verification": ("tls.server_name", "its certificate is for another name"),
    r"WRONG_VERSION_NUMBER": ("tls", "it does not speak TLS"),
    r"ALERT_\w*(CERTIFICATE|UNKNOWN_CA)": ("tls.cert", "it wants a client certificate it trusts"),
    r"Failed to create security handshaker": ("tls.key", "the client's key cannot be used"),
}
_HUNG_UP = re.compile(r"failed to connect.*(Socket closed|reset by peer|Broken pipe)")
# A stream's reply has no status, so these give the code that `Resolve` would have had.
_CODES = {
    "LIMIT_EXCEEDED": "RESOURCE_EXHAUSTED",
    "OVERLOADED": "RESOURCE_EXHAUSTED",
    "FINGERPRINT_MISMATCH": "FAILED_PRECONDITION",
}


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


def error_from_item(error: Error) -> TitleBoutError:
    return TitleBoutError(
        error.message,
        code=_CODES.get(error.reason, "INVALID_ARGUMENT"),
        reason=error.reason,
        faults=[Fault(v.field, v.description, v.reason) for v in error.violations],
        metadata=error.metadata,
    )


def explained(error: TitleBoutError, address: str, tls: Tls | None) -> TitleBoutError:
    """The error in plainer words. A failure that is sure to recur gets a code that ends retries."""
    if error.reason != "UNAVAILABLE":
        return error
    if _HUNG_UP.search(str(error)):
        # Only a guess, since a server that is stopping does the same.
        argument, cause = _likely_cause(tls)
        guess = f"it hung up at once, as it would if it {cause}"
        error.metadata |= {"argument": argument, "guess": guess}
        error.args = (f"{error}; {guess} (see {argument})",)
        return error
    for pattern, (argument, cause) in _CERTAIN.items():
        if found := re.search(pattern, str(error)):
            detail = "".join(found[0].partition(": ")[1:])
            message = f"the TLS handshake with {address} failed: {cause}{detail}"
            failure = TitleBoutError._at(argument, message, "TLS_FAILED")
            failure.code = "FAILED_PRECONDITION"
            return failure
    return error


def _likely_cause(tls: Tls | None) -> tuple[str, str]:
    if tls is None:
        return "tls", "needs TLS"
    verb = "needs a" if tls.cert is None else "does not trust the"
    return "tls.cert", f"{verb} client certificate"
