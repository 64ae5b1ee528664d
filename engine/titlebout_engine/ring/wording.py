"""Small pieces of the sentences that describe outcomes."""

from collections.abc import Sequence
from typing import Any


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(parts: Sequence[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else "".join(parts)


def clock_face(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


def names_apart(red: Any, blue: Any) -> tuple[str, str]:
    """Two cards' names, with a nickname or a corner added if they are the same."""
    names = red.name or "Red", blue.name or "Blue"
    if names[0] != names[1]:
        return names
    nicknames = red.nickname, blue.nickname
    tags = nicknames if all(nicknames) and len(set(nicknames)) > 1 else ("red", "blue")
    return f"{names[0]} ({tags[0]})", f"{names[1]} ({tags[1]})"
