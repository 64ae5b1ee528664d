"""Bounds the bytes of requests and replies that a worker holds, over all its transports."""

import asyncio
import threading
from collections import Counter
from concurrent.futures import Future
from enum import Enum, auto
from typing import Self

from titlebout_server.scheduling.admission import Limit, promise

# How much of a request a transport takes in before the request is admitted.
UNADMITTED_BYTES = 64 * 1024
WAITING = Limit("max_waiting_requests", 512)
# A caller that holds more than this can use only half of the room, which leaves some for others.
_LIGHT_BYTES = 256 * 1024
_PAUSE_SECONDS = 0.5


class _Use(Enum):
    REQUEST = auto()
    # One that is large, and is kept for as long as its call waits and runs.
    KEPT_REQUEST = auto()
    REPLY = auto()


class Transfers:
    def __init__(self, most_bytes: int) -> None:
        self.limit = Limit("max_bytes_in_flight", most_bytes)
        self._lock = threading.RLock()
        self._by_caller, self._by_use = Counter[str](), Counter[_Use]()
        self._waiting: dict[Hold, tuple[int, Future[None]]] = {}

    def require_room_for_replies(self) -> None:
        """A reply is counted only once it is made, so none is begun while too many are unread."""
        if self._by_use[_Use.REPLY] > self.limit.allowed:
            raise self.limit.reached()

    def keeps_a_caller_out(self) -> bool:
        """Whether one that holds next to nothing has to wait."""
        with self._lock:
            return any(self._by_caller[hold.caller] <= _LIGHT_BYTES for hold in self._waiting)

    def _fits(self, caller: str, size: int, total: int) -> bool:
        most = self.limit.allowed // (1 if self._by_caller[caller] <= _LIGHT_BYTES else 2)
        return total + size <= most or not total

    def _reserve(self, hold: "Hold", size: int) -> Future[None] | None:
        # However the limits are set, no request needs the whole worker to itself.
        size = min(size, self.limit.allowed // 4 + 1)
        with self._lock:
            if self._fits(hold.caller, size, self._by_use.total()):
                self._set(hold, size, _Use.REQUEST)
                return None
            if len(self._waiting) >= WAITING.allowed:
                raise WAITING.reached()
            self._waiting[hold] = size, (turn := promise())
            return turn

    def _keep(self, hold: "Hold", size: int) -> bool:
        with self._lock:
            is_large, kept = size > _LIGHT_BYTES, self._by_use[_Use.KEPT_REQUEST]
            if is_large and kept and kept + size > self.limit.allowed // 3:
                return False
            self._set(hold, size, _Use.KEPT_REQUEST if is_large else _Use.REQUEST)
            return True

    def _set(self, hold: "Hold", size: int, use: _Use) -> None:
        with self._lock:
            self._waiting.pop(hold, None)
            self._by_use[hold.use] -= hold.size
            self._by_use[use] += size
            self._by_caller[hold.caller] += size - hold.size
            if not self._by_caller[hold.caller]:
                del self._by_caller[hold.caller]
            has_shrunk, hold.size, hold.use = size < hold.size, size, use
            if has_shrunk and self._waiting:
                self._admit_those_that_fit()

    def _admit_those_that_fit(self) -> None:
        total = self._by_use.total()
        for hold, (size, turn) in [*self._waiting.items()]:
            if self._fits(hold.caller, size, total):
                self._set(hold, size, _Use.REQUEST)
                total += size
                turn.set_result(None)


class Hold:
    """The bytes of one call, which are given back when its block is left."""

    def __init__(self, transfers: Transfers, caller: str) -> None:
        self._transfers, self.caller = transfers, caller
        self.size, self.use = 0, _Use.REQUEST

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.count_reply(0)

    async def reserve(self, size: int) -> None:
        """Wait for room to read a request. Raises `Refusal` if too many are waiting."""
        if turn := self._transfers._reserve(self, size):
            await asyncio.wrap_future(turn)

    async def keep(self, size: int) -> None:
        """For a request that has been read. Large ones past a third of the room are refused."""
        if not self._transfers._keep(self, size):
            # Or the event loop would do nothing but read such requests and drop them.
            await asyncio.sleep(_PAUSE_SECONDS)
            raise self._transfers.limit.reached()

    def count_reply(self, size: int) -> None:
        """In place of what was held, and whether or not it fits."""
        self._transfers._set(self, size, _Use.REPLY)
