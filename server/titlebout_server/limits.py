"""Refusals for requests that are too large."""

from collections.abc import Iterator

from titlebout.v1.ring_pb2 import Fighter
from titlebout_engine import Fault, Reason, Refusal
from titlebout_engine.faults import past_limit
from titlebout_engine.ring.fighters import MAX_TRAITS
from titlebout_server.settings import MAX_REPLY_BYTES

# How long a connection is kept after its unread stream has been ended.
SECONDS_TO_READ_A_REFUSAL = 10


def enforce(limit: str, allowed: int, asked: int, field: str, unit: str) -> None:
    if asked > allowed:
        raise past_limit(limit, allowed, field, f"{asked} {unit}")


def enforce_reply_size(size: int) -> None:
    enforce("max_reply_bytes", MAX_REPLY_BYTES - 1, size, "", "reply bytes")


def body_too_slow(seconds: float) -> Refusal:
    return past_limit("max_body_seconds", seconds, "", "the time that the request took to arrive")


def has_too_much_text(fighter: Fighter, max_text: int) -> bool:
    """A quick test for whether `text_faults` would find any."""
    if max(len(fighter.name), len(fighter.nickname), len(fighter.short_name)) > max_text:
        return True
    traits = fighter.traits[: MAX_TRAITS + 1]
    for trait in traits:
        if len(trait) > max_text:
            return True
    return len(traits) > MAX_TRAITS


def text_faults(fighter: Fighter, path: str, max_text: int) -> Iterator[Fault]:
    texts = {"name": fighter.name, "nickname": fighter.nickname, "short_name": fighter.short_name}
    if len(fighter.traits) > MAX_TRAITS:
        message = f"has {len(fighter.traits)}; must have 0-{MAX_TRAITS} items"
        yield Fault(Reason.WRONG_LENGTH, f"{path}.traits", message)
    else:
        texts |= {f"traits[{index}]": trait for index, trait in enumerate(fighter.traits)}
    for field, text in texts.items():
        if len(text) > max_text:
            yield too_long(f"{path}.{field}", text, max_text)


def too_long(field: str, text: str, max_text: int) -> Fault:
    message = f"has {len(text)} characters, past the limit max_text of {max_text}"
    return Fault(Reason.TEXT_TOO_LONG, field, message)
