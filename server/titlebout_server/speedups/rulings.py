"""Keeps what checks ask, and their rulings as templates, each within a budget of bytes.

Templates are the leaves of the engine's `Memo`, whose labels are what fills the templates' gaps.
One template serves all the faces of a band.
"""

import threading
from functools import lru_cache
from typing import Any, TypeVar

from titlebout.v1 import adjudication_pb2 as pb
from titlebout_engine import Ruling
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.memo import Memo, Turn
from titlebout_server.speedups.equivalence import Inputs
from titlebout_server.speedups.templates import Filled, Template, make_template
from titlebout_server.speedups.wire import header

T = TypeVar("T")

_MOST_BYTES = 4_000_000
_MOST_QUESTION_BYTES = 1_500_000
_MOST_NOTED = 2_048

# What CPython takes at most, beyond any text, for each thing that is kept.
_POINTER_BYTES = 8
_VALUE_BYTES = 40
_ITEM_BYTES = 130
_ENTRY_BYTES = 130
_LEAF_BYTES = 64
_PART_BYTES = 100


class _Noted(set[int]):
    """Much never comes again, so the first time is only noted."""

    def comes_again(self, what: object) -> bool:
        if (mark := hash(what)) in self:
            return True
        if len(self) >= _MOST_NOTED:
            self.clear()
        self.add(mark)
        return False


class Questions(dict[bytes, T]):
    """What was read from each encoded check, since callers ask the same again with a new seed."""

    def __init__(self) -> None:
        self._noted, self._bytes = _Noted(), 0

    def keep(self, encoded: bytes, question: T, inputs: Inputs) -> None:
        if self._noted.comes_again(encoded):
            self[encoded] = question
            self._bytes += len(encoded) + _LEAF_BYTES + _size_of(inputs)
            if self._bytes > _MOST_QUESTION_BYTES:
                self._bytes = 0
                self.clear()


class Budget:
    """The bytes that several caches share."""

    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self.room = most_bytes
        self.caches: list[RulingCache] = []
        self.noted = _Noted()
        self.lock = threading.Lock()


class RulingCache(Memo[Template]):
    """The rulings on one kind of check in one pack, encoded without their seeds.

    Finding takes no lock.
    """

    def __init__(self, pack: Pack, kind: str, budget: Budget) -> None:
        super().__init__()
        self._pack, self._kind, self._budget = pack, kind, budget
        self._parts: dict[Any, Any] = {}
        self._bytes = 0
        budget.caches.append(self)

    def add(self, inputs: Inputs, ruling: Ruling[Any]) -> tuple[Template, Filled]:
        """Gives the ruling's template, and what fills its gaps."""
        template, turns, filled = make_template(self._pack, self._kind, ruling)
        budget = self._budget
        # Scorecards and runs of points seldom recur.
        if not turns and not budget.noted.comes_again((self, inputs)):
            return template, filled
        with budget.lock:
            self._spend(self._store(inputs, turns, template))
            while budget.room < 0:
                # Its inputs are the most varied, so it is the least likely to be missed.
                max(budget.caches, key=lambda cache: len(cache.trees))._empty()
        return template, filled

    def _store(self, inputs: Inputs, turns: list[Turn], template: Template) -> int:
        """Gives the bytes that it took. Rulings have many parts in common, which they share."""
        parts = self._parts
        size = _LEAF_BYTES + sum([_PART_BYTES + len(new) for new in template if new not in parts])
        size += 0 if inputs in self.trees else _size_of(inputs)
        leaf: Any = tuple(map(parts.setdefault, template, template))
        for branches in self.keep(inputs, turns, leaf):
            size += _ENTRY_BYTES + _POINTER_BYTES * branches
        return size

    def _spend(self, size: int) -> None:
        self._bytes += size
        self._budget.room -= size

    def _empty(self) -> None:
        self._spend(-self._bytes)
        self.trees, self._parts = {}, {}


@lru_cache(maxsize=8192)
def result_header(ruling_length: int) -> bytes:
    """What precedes an encoded ruling to make it one of a batch's results."""
    inner = header(pb.CheckResult.RULING_FIELD_NUMBER, ruling_length)
    return header(pb.ResolveBatchResponse.RESULTS_FIELD_NUMBER, len(inner) + ruling_length) + inner


def _size_of(inputs: Inputs) -> int:
    size = _ENTRY_BYTES
    for value in inputs:
        size += _VALUE_BYTES + _ITEM_BYTES * len(value) if type(value) is tuple else _VALUE_BYTES
    return size
