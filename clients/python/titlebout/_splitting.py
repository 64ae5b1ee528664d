"""Sends a long request in pieces, which shrink until the server takes them."""

from collections.abc import Callable
from typing import TypeVar

from titlebout._errors import TitleBoutError
from titlebout._plans import Plan

T = TypeVar("T")

_DEFAULT_MESSAGE_BYTES = 4 * 1024 * 1024
_COUNT_LIMITS = ("max_batch", "max_lookups")
_SIZE_LIMITS = ("max_message_bytes", "max_reply_bytes")


def is_too_large(error: TitleBoutError) -> bool:
    """Whether a shorter request could pass. gRPC's own refusal of a message has no reason."""
    named = error.metadata.get("limit") in _COUNT_LIMITS + _SIZE_LIMITS
    return error.code == "RESOURCE_EXHAUSTED" and (named or error.reason == error.code)


def in_pieces(
    total: int,
    most: int,
    size: Callable[[slice], int],
    send: Callable[[slice], Plan[T]],
) -> Plan[list[T]]:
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
            limit, allowed = error.metadata.get("limit"), error.metadata.get("allowed", "")
            if limit in _COUNT_LIMITS and allowed.isdecimal() and 0 < int(allowed) < count:
                most = int(allowed)
            elif limit in (None, "max_message_bytes"):
                most_bytes = size(piece) // 2
            else:
                most = count // 2
    return replies
