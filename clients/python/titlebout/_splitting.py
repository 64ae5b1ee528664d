"""Sends a long request in pieces, which shrink until the server takes them."""

import re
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
