"""Refusals as the API reports them."""

from datetime import timedelta

from google.protobuf.any_pb2 import Any as AnyMessage
from google.protobuf.message import Message
from google.rpc import code_pb2, error_details_pb2, status_pb2

from titlebout.v1 import errors_pb2
from titlebout_engine import Reason, Refusal
from titlebout_engine.faults import FAULTS_SHOWN

DOMAIN = "titlebout"

# Clients may drop trailers past 8 KiB. The status travels in base64, and its message a second
# time with percent escapes.
_TRAILER_BUDGET = 7_000
_FAULTS_IN_MESSAGE = 5
_FAULT_BYTES = 1_000

_RETRY_AFTER = timedelta(milliseconds=250)

_CODES = {
    Reason.API_KEY_MISSING: code_pb2.UNAUTHENTICATED,
    Reason.API_KEY_INVALID: code_pb2.UNAUTHENTICATED,
    Reason.LIMIT_EXCEEDED: code_pb2.RESOURCE_EXHAUSTED,
    Reason.OVERLOADED: code_pb2.RESOURCE_EXHAUSTED,
    Reason.FINGERPRINT_MISMATCH: code_pb2.FAILED_PRECONDITION,
    Reason.CLUSTER_FAILED: code_pb2.UNAVAILABLE,
    Reason.SERVER_TROUBLE: code_pb2.UNAVAILABLE,
    Reason.INVALID_PACK: code_pb2.FAILED_PRECONDITION,
    Reason.TOKEN_INVALID: code_pb2.UNAUTHENTICATED,
    Reason.NOT_ALLOWED: code_pb2.PERMISSION_DENIED,
    Reason.GAME_NOT_FOUND: code_pb2.NOT_FOUND,
    Reason.OUT_OF_TURN: code_pb2.FAILED_PRECONDITION,
    Reason.DATABASE_DOWN: code_pb2.UNAVAILABLE,
    Reason.KEY_SET_DOWN: code_pb2.UNAVAILABLE,
    Reason.STOPPING: code_pb2.UNAVAILABLE,
}


def code_of(refusal: Refusal) -> int:
    return int(_CODES.get(refusal.reason, code_pb2.INVALID_ARGUMENT))


def is_server_trouble(error: Exception) -> bool:
    """Whether the machine failed us, as when descriptors, memory or threads run out."""
    no_thread = isinstance(error, RuntimeError) and "can't start new thread" in str(error)
    # A library that cannot be opened or mapped gives an `ImportError`.
    return no_thread or isinstance(error, OSError | MemoryError | ImportError)


def _clipped(refusal: Refusal) -> Refusal:
    """No single fault may fill the budget, whatever names it quotes."""

    def clip(text: str) -> str:
        head = text.encode()[:_FAULT_BYTES].decode(errors="ignore")
        return text if head == text else head + "..."

    faults = [
        fault._replace(message=clip(fault.message)) for fault in refusal.faults[:FAULTS_SHOWN]
    ]
    return Refusal([*faults, *refusal.faults[FAULTS_SHOWN:]], refusal.metadata)


def item_error(refusal: Refusal) -> errors_pb2.Error:
    refusal = _clipped(refusal)
    return errors_pb2.Error(
        reason=refusal.reason,
        field=refusal.faults[0].field,
        message=refusal.summary(_FAULTS_IN_MESSAGE),
        violations=[
            errors_pb2.Violation(field=fault.field, description=fault.message, reason=fault.reason)
            for fault in refusal.faults[:FAULTS_SHOWN]
        ],
        metadata=_metadata(refusal, FAULTS_SHOWN),
    )


def call_status(refusal: Refusal) -> status_pb2.Status:
    """The status of a refused call, with as many of its faults as fit."""
    refusal = _clipped(refusal)
    for shown in range(min(FAULTS_SHOWN, len(refusal.faults)), 0, -1):
        status = _status(refusal, shown)
        escaped = sum(
            1 if 32 <= byte < 127 and byte != 37 else 3 for byte in status.message.encode()
        )
        if status.ByteSize() * 4 // 3 + escaped <= _TRAILER_BUDGET:
            break
    return status


def _status(refusal: Refusal, shown: int) -> status_pb2.Status:
    info = error_details_pb2.ErrorInfo(
        reason=refusal.reason, domain=DOMAIN, metadata=_metadata(refusal, shown)
    )
    violations = [
        error_details_pb2.BadRequest.FieldViolation(
            field=fault.field, description=fault.message, reason=fault.reason
        )
        for fault in refusal.faults[:shown]
    ]
    if refusal.reason is Reason.OVERLOADED:
        detail = error_details_pb2.RetryInfo(retry_delay=_RETRY_AFTER)
    else:
        detail = error_details_pb2.BadRequest(field_violations=violations)
    return status_pb2.Status(
        code=code_of(refusal),
        message=refusal.summary(min(shown, _FAULTS_IN_MESSAGE)),
        details=[_packed(info), _packed(detail)],
    )


def _metadata(refusal: Refusal, shown: int) -> dict[str, str]:
    omitted = len(refusal.faults) - shown
    return refusal.metadata | ({"omitted_faults": str(omitted)} if omitted > 0 else {})


def _packed(message: Message) -> AnyMessage:
    packed = AnyMessage()
    packed.Pack(message)
    return packed
