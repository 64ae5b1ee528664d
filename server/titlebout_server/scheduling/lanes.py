"""Says of a handler where it must run."""

from collections.abc import Callable
from enum import IntEnum, auto
from typing import Any, NamedTuple, TypeVar

from titlebout_server.scheduling.admission import Limit

F = TypeVar("F", bound=Callable[..., Any])

GAME_THREADS = 6


class Lane(IntEnum):
    """From the quickest to the slowest."""

    # On the event loop. Such a handler takes no job.
    INLINE = auto()
    # Many checks, which could hold the event loop for too long.
    CHECKS = auto()
    # Milliseconds of work, which must not wait behind a long simulation.
    QUICK = auto()
    # Hosted games, whose threads wait for a database and must not keep other calls waiting.
    GAMES = auto()
    LONG = auto()
    # A file or a large JSON body. Its parser may keep the interpreter for seconds without making
    # way, so it takes no simulation's slot, and only one runs at a time.
    READING = auto()


class Needs(NamedTuple):
    lane: Lane = Lane.INLINE
    # Whether it waits for the compiled kernel. Single bouts are interpreted meanwhile.
    needs_kernel: bool = False
    # For a request that may be larger than the usual limit.
    least_message_bytes: int = 0
    # Its requests and replies are usually too small to be worth counting.
    is_small: bool = False
    # It is tried on the event loop, and begun again in its lane if it takes long. That is seldom,
    # and a thread would cost a batch a tenth of its speed, and a round of a bout far more.
    usually_brief: bool = False
    # A stream that mostly waits. Its handler is asynchronous, and has no place in the lane.
    waits_idle: bool = False
    # How many calls one caller may have in the lane, if not as many as a key.
    per_caller: Limit | None = None


def rpc(lane: Lane, **needs: Any) -> Callable[[F], F]:
    def mark(handler: F) -> F:
        vars(handler)["needs"] = Needs(lane, **needs)
        return handler

    return mark


def needs_of(handler: Callable[..., Any]) -> Needs:
    return getattr(handler, "needs", Needs())
