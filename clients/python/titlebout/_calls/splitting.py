"""Sends a long request in pieces, which shrink until the server takes them."""

import re
from collections.abc import Callable, Iterable
from typing import TypeVar

from titlebout._calls.plans import Call, CallPlan
from titlebout._calls.retries import is_message_refused
from titlebout._errors import TitleBoutError
from titlebout.v1.errors_pb2 import Error

T = TypeVar("T")

# The server's default limits. A server with lower ones says so, and the pieces shrink.
_DEFAULT_BATCH = 1_000
_DEFAULT_MESSAGE_BYTES = 4 * 1024 * 1024
_COUNT_LIMITS = ("max_batch", "max_lookups", "max_bouts")
_SIZE_LIMITS = ("max_message_bytes", "max_reply_bytes")


def is_too_large(error: TitleBoutError) -> bool:
    """Whether a shorter request could pass."""
    named = error.metadata.get("limit") in _COUNT_LIMITS + _SIZE_LIMITS
    return (error.code == "RESOURCE_EXHAUSTED" and named) or is_message_refused(error)


def in_batches(
    total: int, call: Callable[[slice], Call], result: Callable[..., T]
) -> CallPlan[list[T]]:
    """The results of a batch RPC for `total` items. `result` is their message type."""

    def send(piece: slice) -> CallPlan[Iterable[T]]:
        try:
            results: Iterable[T] = (yield call(piece)).results
        except TitleBoutError as error:
            if piece.stop - piece.start > 1 or not is_too_large(error):
                raise
            # An item that is too large by itself fails alone, like any other faulty one.
            alone = Error(reason="LIMIT_EXCEEDED", message=str(error), metadata=error.metadata)
            return [result(error=alone)]
        return results

    pieces = yield from in_pieces(
        total, _DEFAULT_BATCH, lambda piece: call(piece).request.ByteSize(), send
    )
    return [item for results in pieces for item in results]


def in_pieces(
    total: int,
    most: int,
    size: Callable[[slice], int],
    send: Callable[[slice], CallPlan[T]],
) -> CallPlan[list[T]]:
    """Sends `total` items, at most `most` at a time. `size` gives a piece's bytes."""
    replies = []
    start, most_bytes = 0, _DEFAULT_MESSAGE_BYTES
    while start < total:
        count = min(most, total - start)
        while count > 1 and size(slice(start, start + count)) > most_bytes:
            count //= 2
        piece = slice(start, start + count)
        try:
            replies.append((yield from send(piece)))
            start += count
        except TitleBoutError as error:
            if count == 1 or not is_too_large(error):
                raise
            limit, allowed = _limit(error, size(piece))
            if limit in _COUNT_LIMITS and 0 < allowed < count:
                most = allowed
            elif limit == "max_message_bytes" and 0 < allowed < size(piece):
                most_bytes = allowed
            else:
                most = count // 2
    return replies


def _limit(error: TitleBoutError, sent_bytes: int) -> tuple[str, int]:
    """The name and size of the limit that was passed, as far as the error tells."""
    # gRPC refuses a message in words alone, and slowly, so guessing by halves would be costly.
    if found := re.search(rf"\({sent_bytes} vs\. (\d+)\)", str(error)):
        return "max_message_bytes", int(found[1])
    allowed = error.metadata.get("allowed", "")
    return error.metadata.get("limit", ""), int(allowed) if allowed.isdecimal() else 0
