"""Remembers the ruling of each chart cell that has been reached.

A check is a pure function of its inputs and of the faces that its rolls show. For each set of
inputs the memo keeps a tree that forks on those faces, and whose leaves are finished rulings.
"""

from collections.abc import Sequence
from typing import Any, Generic, TypeVar

from titlebout_engine.checks.table import Draw
from titlebout_engine.ring.cards import Number
from titlebout_engine.ring.generator import pick

LeafT = TypeVar("LeafT")


class _Fork(dict[int, Any]):
    __slots__ = ("faces", "name")

    def __init__(self, number: Number) -> None:
        self.name, self.faces = number


class Memo(Generic[LeafT]):
    """Holds only what was ruled on in full, so a hit needs no validation. Empties when full."""

    def __init__(self, most_leaves: int = 8_192) -> None:
        self._most_leaves = most_leaves
        self._leaves = 0
        self._trees: dict[object, Any] = {}

    def find(self, inputs: object, cards: Sequence[Any], seed: int | None) -> LeafT | None:
        node = self._trees.get(inputs)
        position, turned = 0, len(cards)
        while type(node) is _Fork:
            if position < turned:
                node = node.get(getattr(cards[position], node.name))
            elif seed is None:
                return None
            else:
                node = node.get(pick(node.faces, seed, position))
            position += 1
        return node

    def keep(self, inputs: object, draws: Sequence[Draw], leaf: LeafT) -> None:
        if self._leaves >= self._most_leaves:
            self._trees, self._leaves = {}, 0
        branches: dict[Any, Any] = self._trees
        key = inputs
        for number, face in draws:
            branches, key = branches.setdefault(key, _Fork(number)), face
        branches[key] = leaf
        self._leaves += 1
