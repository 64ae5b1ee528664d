"""Pairs one Swiss round by maximum-weight matching.

This file imports nothing of the engine and also runs as a script, on lines of JSON, so that a
server can have a child process do the work: the matching holds the interpreter lock.
"""

import json
import sys
from collections.abc import Iterator
from functools import lru_cache

import rustworkx

Pair = tuple[int, int]

_SPARE_NEIGHBOURS = 12
_LOT_MODULUS = 2**32 - 5
_LOT_EXPONENT = 257


def pair_up(levels: list[int], met: list[list[int]]) -> list[Pair]:
    """Pairs of positions, for an even field in pairing order.

    `levels` numbers the score groups, and `met` lists whom each has met. The fewest pairs meet
    again, then scores are closest, then positions, and last a fixed lot decides.
    """
    size = len(levels)
    # Distant positions are seldom paired, and leaving them out is far quicker.
    reach = 2 * len(met[0]) + _SPARE_NEIGHBOURS
    while True:
        pairs = _match(size, list(_edges(levels, met, reach)))
        if reach >= size or not any(second in met[first] for first, second in pairs):
            return pairs
        reach *= 4


def _edges(levels: list[int], met: list[list[int]], reach: int) -> Iterator[tuple[int, int, int]]:
    size = len(levels)
    # Each cost outweighs all that the lesser ones can add up to.
    distance_cost = size * _LOT_MODULUS
    level_cost = distance_cost * size**3
    repeat_cost = level_cost * (size**3 + 1)
    for first, opponents in enumerate(met):
        for second in range(first + 1, min(size, first + reach + 1)):
            cost = _lot(first, second) + distance_cost * (second - first) ** 2
            cost += level_cost * (levels[second] - levels[first]) ** 2
            yield first, second, cost + repeat_cost * opponents.count(second)


@lru_cache(maxsize=4096)
def _lot(first: int, second: int) -> int:
    """Leaves one best matching, since versions of rustworkx choose differently among equals."""
    # Neighbours need none, as the other pairs settle theirs, and equal costs are matched quickest.
    if second == first + 1:
        return 0
    return pow(first << 16 | second, _LOT_EXPONENT, _LOT_MODULUS)


def _match(size: int, edges: list[tuple[int, int, int]]) -> list[Pair]:
    ceiling = max(cost for _, _, cost in edges) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(size))
    graph.add_edges_from(edges)
    pairs = rustworkx.max_weight_matching(graph, True, lambda cost: ceiling - cost)
    return sorted((min(pair), max(pair)) for pair in pairs)


if __name__ == "__main__":
    for question in sys.stdin:
        print(json.dumps(pair_up(*json.loads(question))), flush=True)
