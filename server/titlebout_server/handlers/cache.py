"""Keeps rulings as templates, within a budget of bytes.

A check is a pure function of its inputs and of the bands that its rolls fall in. For each set of
inputs the cache has a tree that forks on each card, and whose leaves are templates. Only what was
ruled on in full is kept, so a hit needs no validation.
"""

import threading
from typing import Any

from titlebout_engine import Ruling
from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.equivalence import Inputs, equivalent_faces
from titlebout_engine.ring.cards import Number
from titlebout_engine.ring.generator import pick
from titlebout_server.codec.templates import Template, fill, fillings, make_template, number_on

_MOST_BYTES = 4_000_000

# What CPython takes at most, beyond any text, for each thing that is kept.
_POINTER_BYTES = 8
_VALUE_BYTES = 40
_ITEM_BYTES = 130
_ENTRY_BYTES = 130


class _Fork:
    __slots__ = ("branches", "faces", "fillings", "name")

    def __init__(self, number: Number, modifiers: Any) -> None:
        self.name, self.faces = number
        self.fillings = fillings(number.name, modifiers)
        self.branches: list[Any] = [None] * (number.faces[-1] + 1)


class Budget:
    """The bytes that several caches share."""

    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self.room = most_bytes
        self.caches: list[RulingCache] = []
        self.lock = threading.Lock()


class RulingCache:
    """The rulings on one kind of check in one pack, encoded without their seeds.

    `asked` is the message from which `inputs` were read. Finding takes no lock.
    """

    def __init__(self, pack: Pack, kind: str, budget: Budget) -> None:
        self._pack, self._kind, self._budget = pack, kind, budget
        self._trees: dict[Inputs, Any] = {}
        self._leaves: dict[Template, Template] = {}
        self._bytes = 0
        budget.caches.append(self)

    def find(self, inputs: Inputs, asked: Any, cards: Any, seed: int | None) -> bytes | None:
        node = self._trees.get(inputs)
        filled: tuple[bytes, ...] = ()
        while type(node) is _Fork:
            position = len(filled)
            if cards and position < len(cards):
                face = getattr(cards[position], node.name)
                if not 0 < face < len(node.branches):
                    return None
            elif seed is None:
                return None
            else:
                face = pick(node.faces, seed, position)
            filled += (node.fillings[face],)
            node = node.branches[face]
        return None if node is None else fill(node, filled, asked)

    def keep(self, inputs: Inputs, asked: Any, ruling: Ruling[Any]) -> bytes:
        """Also gives what `find` now would."""
        template, budget = make_template(self._kind, ruling), self._budget
        encoded, follow_ups = template
        filled: tuple[bytes, ...] = ()
        with budget.lock:
            if inputs not in self._trees:
                self._trees[inputs] = None
                self._spend(_size_of(inputs))
            branches: Any = self._trees
            places: Any = (inputs,)
            for step in ruling.steps:
                if step.card:
                    number, face = number_on(step.card)
                    fork = branches[places[0]] or self._fork(number, step.modifiers)
                    for place in places:
                        branches[place] = fork
                    branches, places = (
                        fork.branches,
                        equivalent_faces(self._pack, step, number, face),
                    )
                    filled += (fork.fillings[face],)
            # Different inputs often come to the same ruling, of which one copy is enough.
            if (leaf := self._leaves.setdefault(template, template)) is template:
                self._spend(_ENTRY_BYTES + len(encoded) + _VALUE_BYTES * (1 + len(follow_ups)))
            for place in places:
                branches[place] = leaf
            while budget.room < 0:
                # Its inputs are the most varied, so it is the least likely to be missed.
                max(budget.caches, key=lambda cache: len(cache._trees))._empty()
        return fill(template, filled, asked)

    def _fork(self, number: Number, modifiers: Any) -> _Fork:
        fork = _Fork(number, modifiers)
        self._spend(_ENTRY_BYTES + _POINTER_BYTES * len(fork.branches))
        return fork

    def _spend(self, size: int) -> None:
        self._bytes += size
        self._budget.room -= size

    def _empty(self) -> None:
        self._spend(-self._bytes)
        self._trees, self._leaves = {}, {}


def _size_of(inputs: Inputs) -> int:
    size = _ENTRY_BYTES
    for value in inputs:
        size += _VALUE_BYTES + _ITEM_BYTES * len(value) if type(value) is tuple else _VALUE_BYTES
    return size
