"""Mutates bytes, texts, and the trees that JSON and TOML hold."""

from collections.abc import Iterator
from copy import deepcopy
from random import Random
from typing import Any

import atheris  # type: ignore[import-untyped]

NUMBERS = [0, 1, 2, 3, 9, 10, 11, 20, 21, 79, 80, 81, 100, 255, 256, 999, 1000, 9999, -1, -10, -21]
HUGE = [2**15, 2**20, 2**31 - 1, 2**32 - 1, 2**32, 2**63, 2**64, -(2**63), 10**400]
TEXTS = [
    *("", " ", "-", "n/a", "NaN", "inf", "true", "Total", "7.0", "7,5", "1,000", "1e99", "+ 7"),
    *("'7", '="7"', "=1+1", "#DIV/0!", "a;b|c", "a\nb", '"', "\\", "\0", "\x1b[2J", "\x85"),
    *("\u2212", "\u0667", "\xb2", "\ufeff", "\u200b", "\u0301", "\u2028", "\u202e", "\ufdfa"),
    *("\xdf", "\u0130", "\U0001f94a", "\ud800", "{0}", "%s", "x" * 41, "\xe9" * 201, ";a" * 51),
]
_OTHERS: list[Any] = [None, True, False, 1.0, 1.5, float("nan"), [], {}, [[]], [{}], [None], [1]]
_ROOM_TO_GROW = 64

Node = dict[str, Any] | list[Any]


def mutated_bytes(content: bytes) -> bytes:
    """One of libFuzzer's own mutations, which draw on the dictionary."""
    return bytes(atheris.Mutate(content, len(content) + _ROOM_TO_GROW))


def mutated_text(text: str, random: Random) -> str:
    at = random.randint(0, len(text))
    match random.randrange(6):
        case 0:
            return random.choice(TEXTS)
        case 1:
            return text[:at] + random.choice(TEXTS) + text[at:]
        case 2:
            return str(random.choice(NUMBERS + HUGE))
        case 3:
            return str(random.randint(1, 9))
        case 4:
            return text[:at] + "".join(random.sample(TEXTS, 4)) + text[at:]
    return mutated_bytes(text.encode(errors="replace")).decode(errors="replace")


def mutate_tree(tree: Node, random: Random) -> None:
    """Replaces, removes, renames, copies or wraps one value, at any depth."""
    if not (places := list(_places(tree))):
        return
    # Among so many numbers, the texts and the values near the root would seldom be picked.
    texts = [(node, key) for node, key in places if isinstance(node[key], str)]
    node, key = random.choice(random.choices([places, texts or places, places[:3]], [5, 4, 1])[0])
    other_node, other_key = random.choice(places)
    match random.randrange(11):
        case 0:
            del node[key]
        case 1 if isinstance(node, dict):
            node[mutated_text(key, random)] = node.pop(key)
        case 1:
            node.append(deepcopy(node[key]))
        case 2:
            node[key] = deepcopy(other_node[other_key])
        case 3:
            node[key] = random.choice([[node[key]], {str(other_key): node[key]}])
        case 4:
            node[key] = deepcopy(random.choice(_OTHERS))
        case 5:
            node[key] = random.choice(NUMBERS + HUGE)
        case _:
            node[key] = mutated_text(str(node[key])[:_ROOM_TO_GROW], random)


def _places(node: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from _places(node[key])
