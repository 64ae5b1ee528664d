"""Remembers rulings as templates, within a budget of bytes.

A check is a pure function of its inputs and of the bands that its rolls fall in. For each set of
inputs a shelf has a tree that forks on each card, and whose leaves are templates. Only what was
ruled on in full is kept, so a hit needs no validation.
"""

import threading
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from titlebout_engine.charts.pack import Pack
from titlebout_engine.checks.equivalence import faces_alike
from titlebout_engine.checks.table import Reading
from titlebout_engine.ring.cards import Number
from titlebout_engine.ring.generator import pick
from titlebout_server.codec.inputs import KINDS, Kind
from titlebout_server.handlers.cache.steps import fillings
from titlebout_server.handlers.cache.templates import Template, fill

T = TypeVar("T")

MOST_BYTES = 5_000_000

# What CPython takes at most, beyond any text, for each thing that is kept.
_POINTER_BYTES = 8
_VALUE_BYTES = 40
_ITEM_BYTES = 130
_ENTRY_BYTES = 130


class _Fork:
    __slots__ = ("branches", "faces", "fillings", "name")

    def __init__(self, number: Number, by_face: tuple[bytes, ...]) -> None:
        self.name, self.faces = number
        self.fillings = by_face
        self.branches: list[Any] = [None] * len(by_face)


class Shelf:
    """The rulings on one kind of check in one pack."""

    __slots__ = ("_shared", "kind", "labels", "pack", "size", "trees")

    def __init__(self, pack: Pack, kind: Kind) -> None:
        self.pack, self.kind = pack, kind
        self.labels = pack.id, kind.name
        self.empty()

    def empty(self) -> None:
        self.trees: dict[object, Any] = {}
        self._shared: dict[Any, Any] = {}
        self.size = 0

    def find(self, inputs: object, message: Any, cards: Any, seed: int | None) -> bytes | None:
        """The encoded ruling without its seed, if it is known."""
        node = self.trees.get(inputs)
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
        return None if node is None else fill(node, filled, message)

    def add(self, inputs: tuple[Any, ...], readings: Iterable[Reading], leaf: Template) -> None:
        if inputs not in self.trees:
            self.trees[inputs] = None
            self.size += _size_of(inputs)
        branches: Any = self.trees
        places: Any = (inputs,)
        for reading in readings:
            if draw := reading.draw:
                fork = branches[places[0]] or self._fork(draw.number, fillings(reading))
                for place in places:
                    branches[place] = fork
                branches, places = fork.branches, faces_alike(reading, draw)
        encoded, follow_ups = leaf
        leaf = self._share(leaf, len(encoded) + _VALUE_BYTES * (1 + len(follow_ups)))
        for place in places:
            branches[place] = leaf

    def _fork(self, number: Number, by_face: tuple[bytes, ...]) -> _Fork:
        self.size += _ENTRY_BYTES + _POINTER_BYTES * len(by_face)
        return _Fork(number, self._share(by_face, len(by_face) * (len(by_face[-1]) + _VALUE_BYTES)))

    def _share(self, value: T, size: int) -> T:
        """The one copy of this value. Different inputs often come to the same ruling."""
        shared: T = self._shared.get(value)  # type: ignore[assignment]
        if shared is None:
            shared = self._shared[value] = value
            self.size += _ENTRY_BYTES + size
        return shared


def _size_of(inputs: tuple[Any, ...]) -> int:
    size = _ENTRY_BYTES
    for value in inputs:
        size += _VALUE_BYTES + _ITEM_BYTES * len(value) if type(value) is tuple else _VALUE_BYTES
    return size


class Memo:
    """A shelf for each edition and kind. Finding takes no lock."""

    def __init__(self, packs: Mapping[str, Pack], most_bytes: int = MOST_BYTES) -> None:
        by_pack = {
            pack: {name: Shelf(pack, kind) for name, kind in KINDS.items()}
            for pack in packs.values()
        }
        self.shelves = {edition: by_pack[pack] for edition, pack in packs.items()}
        self._all = [shelf for by_kind in by_pack.values() for shelf in by_kind.values()]
        self._room = most_bytes
        self._lock = threading.Lock()

    def keep(
        self, shelf: Shelf, inputs: tuple[Any, ...], readings: Iterable[Reading], leaf: Template
    ) -> None:
        with self._lock:
            self._room += shelf.size
            shelf.add(inputs, readings, leaf)
            self._room -= shelf.size
            while self._room < 0:
                # Its inputs are the most varied, so it is the least likely to be missed.
                fullest = max(self._all, key=lambda each: len(each.trees))
                self._room += fullest.size
                fullest.empty()
