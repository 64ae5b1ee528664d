"""What makes a refusal clear."""

import re
from collections.abc import Iterable

from titlebout_engine import Reason, Refusal

_LONGEST_MESSAGE = 4_000
_QUOTED = re.compile(r"""'(?:[^'\\]|\\.)*(?:'|$)|"(?:[^"\\]|\\.)*(?:"|$)""")
# What a library or Python says when we have not put the cause in our own words.
_LEAKED = re.compile(r"Traceback|object at 0x|Input should|Value error|errors\.pydantic")


def check_refusal(refusal: Refusal, *reasons: Reason) -> None:
    assert refusal.faults, "a refusal without a fault"
    assert {fault.reason for fault in refusal.faults} <= set(reasons), refusal
    check_messages((fault.field, fault.message) for fault in refusal.faults)


def check_messages(faults: Iterable[tuple[str, str]]) -> None:
    """Each is a place, which may be empty, and the cause in words, on one printable line."""
    for place, cause in faults:
        line = f"{place}: {cause}"
        assert len(cause.split()) > 1, f"no cause: {line!r}"
        assert line.isprintable() and len(line) < _LONGEST_MESSAGE, f"not one line: {line!r}"
        assert not _LEAKED.search(_QUOTED.sub("", cause)), f"not our words: {line!r}"
