"""Small pieces of the sentences that describe outcomes."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(parts: Sequence[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else "".join(parts)


def clock_face(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
