"""Keeps rulings as templates, within a budget of bytes.

They are the leaves of the engine's `Memo`, whose labels are what fills the templates' gaps. One
template serves all the faces of a band.
"""

import threading
from functools import lru_cache
from typing import Any

from titlebout.v1 import adjudication_pb2 as pb
from titlebout_engine import Ruling
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.memo import Memo, Turn
from titlebout_server.speedups.equivalence import Inputs
from titlebout_server.speedups.templates import Filled, Template, make_template
from titlebout_server.speedups.wire import header

_MOST_BYTES = 4_000_000

# What CPython takes at most, beyond any text, for each thing that is kept.
_POINTER_BYTES = 8
_VALUE_BYTES = 40
_ITEM_BYTES = 130
_ENTRY_BYTES = 130
_LEAF_BYTES = 64
_PART_BYTES = 100


class Budget:
    """The bytes that several caches share."""

    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self.room = most_bytes
        self.caches: list[RulingCache] = []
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
        with budget.lock:
            # Most scorecards and runs of points never come again, so the first time is only noted.
            if not turns and (mark := hash(inputs)) not in self.trees:
                self.trees[mark] = None
                self._spend(_PART_BYTES)
            else:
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
