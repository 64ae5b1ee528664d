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
from titlebout_server.speedups.equivalence import Inputs, equivalent_faces
from titlebout_server.speedups.templates import Template, fill, fillings, make_template, number_on
from titlebout_server.speedups.wire import header

_MOST_BYTES = 4_000_000

# What CPython takes at most, beyond any text, for each thing that is kept.
_POINTER_BYTES = 8
_VALUE_BYTES = 40
_ITEM_BYTES = 130
_ENTRY_BYTES = 130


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
        self._leaves: dict[Template, Template] = {}
        self._bytes = 0
        budget.caches.append(self)

    def add(self, inputs: Inputs, asked: Any, ruling: Ruling[Any]) -> bytes:
        """Gives the ruling, encoded. `asked` is the message from which `inputs` were read."""
        template, budget = make_template(self._kind, ruling), self._budget
        encoded, follow_ups = template
        turns: list[Turn] = []
        filled = []
        for step in ruling.steps:
            if step.card:
                number, face = number_on(step.card)
                labels = fillings(number.name, step.modifiers)
                turns.append((number, equivalent_faces(self._pack, step, number, face), labels))
                filled.append(labels[face])
        with budget.lock:
            if inputs not in self.trees:
                self._spend(_size_of(inputs))
            # Different inputs often come to the same ruling, of which one copy is enough.
            if (leaf := self._leaves.setdefault(template, template)) is template:
                self._spend(_ENTRY_BYTES + len(encoded) + _VALUE_BYTES * (1 + len(follow_ups)))
            for branches in self.keep(inputs, turns, leaf):
                self._spend(_ENTRY_BYTES + _POINTER_BYTES * branches)
            while budget.room < 0:
                # Its inputs are the most varied, so it is the least likely to be missed.
                max(budget.caches, key=lambda cache: len(cache.trees))._empty()
        return fill(template, filled, asked)

    def _spend(self, size: int) -> None:
        self._bytes += size
        self._budget.room -= size

    def _empty(self) -> None:
        self._spend(-self._bytes)
        self.trees, self._leaves = {}, {}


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
