"""Remembers the ruling of each chart cell that has been reached.

A check is a pure function of its inputs and of the faces that its rolls show. For each set of
inputs the memo keeps a tree that forks on those faces, and whose leaves are rulings in any form.
"""

from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeVar

from titlebout_engine.ring.cards import Number
from titlebout_engine.ring.generator import pick

LeafT = TypeVar("LeafT")
# The number that a card was turned for, the faces that lead the same way, and each face's label.
Turn = tuple[Number, Sequence[int], Any]


class Fork:
    __slots__ = ("branches", "faces", "labels", "name", "stop")

    def __init__(self, number: Number, labels: Any) -> None:
        self.name, self.faces = number
        self.labels, self.stop = labels, number.faces[-1] + 1
        self.branches: list[Any] = [None] * self.stop


class Memo(Generic[LeafT]):
    """Holds only what was ruled on in full, so a hit needs no validation. Its owner bounds it."""

    def __init__(self) -> None:
        self.trees: dict[object, Any] = {}

    def find(
        self, inputs: object, cards: Sequence[Any], seed: int | None, labels: Any = None
    ) -> LeafT | None:
        """Given a list as `labels`, it adds the label of each face on the way."""
        node = self.trees.get(inputs)
        position = 0
        while type(node) is Fork:
            if cards and position < len(cards):
                face = getattr(cards[position], node.name)
                if not 0 < face < node.stop:
                    return None
            elif seed is None:
                return None
            else:
                face = pick(node.faces, seed, position)
            if labels is not None:
                labels.append(node.labels[face])
            node = node.branches[face]
            position += 1
        return node

    def keep(self, inputs: object, turns: Iterable[Turn], leaf: LeafT) -> list[int]:
        """Gives the number of branches of each fork that it had to make."""
        branches: Any = self.trees
        places: Any = (inputs,)
        made = []
        branches.setdefault(inputs)
        for number, faces, labels in turns:
            if (fork := branches[places[0]]) is None:
                fork = Fork(number, labels)
                made.append(fork.stop)
            for place in places:
                branches[place] = fork
            branches, places = fork.branches, faces
        for place in places:
            branches[place] = leaf
        return made
