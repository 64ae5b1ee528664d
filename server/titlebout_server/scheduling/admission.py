"""Gives a few running slots to calls in turn, whichever thread or event loop they are on."""

import threading
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import Future
from enum import Enum, auto
from time import monotonic
from typing import NamedTuple

from titlebout_engine import Reason, Refusal

_SLICE_SECONDS = 0.05


class State(Enum):
    WAITING = auto()
    RUNNING = auto()
    # A stream that waits for its reader.
    ASIDE = auto()


class Limit(NamedTuple):
    name: str
    allowed: int

    def reached(self) -> Refusal:
        name, allowed = self
        message = f"the server is busy, and its limit {name} of {allowed} is reached; try again"
        return Refusal.of(Reason.OVERLOADED, "", message, limit=name, allowed=str(allowed))


class Place:
    """One call's."""

    def __init__(self, key: bytes | None) -> None:
        self.key = key
        self.running_since = 0.0
        self.state: State | None = None
        self.turn: Future[None] = promise()
        # Done once the stream must end, to make room for another slow reader.
        self.dismissal: Future[None] = promise()


class Admission:
    """A stream that has once stood aside counts against `slow_readers` alone from then on.

    `on_change` is told when a state gains (1) or loses (-1) a call.
    """

    def __init__(
        self,
        slots: int,
        waiting: Limit,
        slow_readers: Limit,
        on_change: Callable[[State, int], None] = lambda state, change: None,
        per_key: Limit | None = None,
    ) -> None:
        self._per_key, self._by_key = per_key, Counter[bytes | None]()
        self.slow_readers = slow_readers
        self._slots, self._waiting, self._on_change = slots, waiting, on_change
        # Reentrant, since the collector may close a dropped stream at any moment.
        self._lock = threading.RLock()
        self._counts = Counter[State]()
        self._line = deque[Place]()
        self._admitted = set[Place]()
        # In the order in which they last stood aside.
        self._slow: dict[Place, None] = {}

    def join(self, key: bytes | None = None, per_key: Limit | None = None) -> Place:
        """Raises `Refusal` if there is no room, or none for this API key. A place must be left."""
        per_key = per_key or self._per_key
        with self._lock:
            if key and per_key and self._by_key[key] >= per_key.allowed:
                raise per_key.reached()
            if len(self._admitted) >= self._slots + self._waiting.allowed:
                raise self._waiting.reached()
            self._admitted.add(place := Place(key))
            self._by_key[key] += 1
            self._move(place, State.WAITING)
            return place

    def line_up(self, place: Place) -> Future[None]:
        """Done once the place has a slot. Raises `Refusal` if it has been dismissed."""
        with self._lock:
            if place.dismissal.done():
                raise self.slow_readers.reached()
            if place.state is not State.RUNNING and place not in self._line:
                self._move(place, State.WAITING)
                self._line.append(place)
                self._fill_slots()
            return place.turn

    def share(self, place: Place) -> Future[None] | None:
        """Go to the back of the line after a slice of time. Gives the turn to wait for, if any."""
        with self._lock:
            is_due = self._line and monotonic() - place.running_since >= _SLICE_SECONDS
            if place.state is State.RUNNING and is_due:
                place.turn = promise()
                self._move(place, State.WAITING)
                self._line.append(place)
                self._fill_slots()
            return place.turn if place.state is State.WAITING else None

    def stand_aside(self, place: Place) -> None:
        """Give up the slot. If too many readers are slow, the one longest aside is dismissed."""
        with self._lock:
            self._vacate(place, State.ASIDE)
            place.turn = promise()
            self._slow[place] = None
            if len(self._slow) > self.slow_readers.allowed:
                longest = next(each for each in self._slow if each.state is State.ASIDE)
                del self._slow[longest]
                longest.dismissal.set_result(None)

    def leave(self, place: Place) -> None:
        with self._lock:
            self._by_key[place.key] -= 1
            if not self._by_key[place.key]:
                del self._by_key[place.key]
            self._vacate(place, None)

    def _vacate(self, place: Place, state: State | None) -> None:
        if place in self._line:
            self._line.remove(place)
        self._admitted.discard(place)
        self._slow.pop(place, None)
        self._move(place, state)
        self._fill_slots()

    def _fill_slots(self) -> None:
        while self._line and self._counts[State.RUNNING] < self._slots:
            place = self._line.popleft()
            self._move(place, State.RUNNING)
            place.running_since = monotonic()
            place.turn.set_result(None)

    def _move(self, place: Place, state: State | None) -> None:
        for each, change in ((place.state, -1), (state, 1)):
            if each:
                self._counts[each] += change
                self._on_change(each, change)
        place.state = state


def promise() -> Future[None]:
    """A future that its waiter cannot cancel."""
    future = Future[None]()
    future.set_running_or_notify_cancel()
    return future
